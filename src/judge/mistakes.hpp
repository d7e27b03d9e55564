// Mistakes that change a whole image in a known way, and the search for one that explains a difference.
#pragma once

#include <optional>
#include <vector>

#include "judge/comparison.hpp"
#include "judge/image_pair.hpp"

namespace assay {

struct PixelAt {
  int x = 0;
  int y = 0;
};

/// Pixels drawn evenly from those that are wrong and from the other judged ones.
struct Evidence {
  std::vector<PixelAt> wrong;
  std::vector<PixelAt> right;
  /// How many pixels a sample of `right` stands for, over how many one of `wrong` does.
  double right_weight = 0;
};

/// The flip, shift or colour mistake that accounts for nearly all of the error, and would not have made
/// errors where there are none. A flip may come with a colour mistake. Empty if none does.
std::vector<Cause> find_mistakes(const ImagePair& pair, const Evidence& evidence);

/// For a candidate that lies this many half pixels to the right of the reference, and down.
Cause shift_cause(int half_x, int half_y);

}  // namespace assay
