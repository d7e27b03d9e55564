#include "judge/flip.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "judge/flip_filters.hpp"
#include "judge/transfer.hpp"
#include "number/scalar.hpp"

namespace assay {
namespace {

using Triple = std::array<float, 3>;
using ColorMatrix = std::array<Triple, 3>;

constexpr int flip_tile_side = 128;

// Between linear sRGB and CIE XYZ, with X and Z divided by those of D65 white.
constexpr float white_x = 0.950428545F;
constexpr float white_z = 1.088900371F;
constexpr ColorMatrix xyz_from_rgb = {
    {{0.412386563F / white_x, 0.357591491F / white_x, 0.180450491F / white_x},
     {0.212636822F, 0.715182982F, 0.072180196F},
     {0.019330620F / white_z, 0.119197164F / white_z, 0.950372587F / white_z}}};
constexpr ColorMatrix rgb_from_xyz = {{{3.241003233F * white_x, -1.537398969F, -0.498615882F * white_z},
                                       {-0.969224252F * white_x, 1.875929984F, 0.041554226F * white_z},
                                       {0.055639420F * white_x, -0.204011206F, 1.057148977F * white_z}}};

Triple transformed(const ColorMatrix& matrix, const Triple& color) {
  const auto dot = [&](const Triple& row) {
    return row[0] * color[0] + row[1] * color[1] + row[2] * color[2];
  };
  return {dot(matrix[0]), dot(matrix[1]), dot(matrix[2])};
}

/// L*a*b*, with chroma scaled by lightness for the Hunt effect.
Triple hunt_lab(const Triple& rgb) {
  constexpr float knee = 6.0F / 29;
  Triple xyz = transformed(xyz_from_rgb, rgb);
  for (float& t : xyz) t = t > knee * knee * knee ? std::cbrt(t) : t / (3 * knee * knee) + 4.0F / 29;
  const float lightness = 116 * xyz[1] - 16;
  return {lightness, 5 * lightness * (xyz[0] - xyz[1]), 2 * lightness * (xyz[1] - xyz[2])};
}

float planar_length(float x, float y) { return std::sqrt(x * x + y * y); }

/// The HyAB distance, compressed.
float color_distance(const Triple& a, const Triple& b) {
  return std::pow(std::fabs(a[0] - b[0]) + planar_length(a[1] - b[1], a[2] - b[2]), 0.7F);
}

/// Distances up to 40% of the largest, which is from green to blue, take 95% of the range.
float color_error(const Triple& a, const Triple& b) {
  static const float largest = color_distance(hunt_lab({0, 1, 0}), hunt_lab({0, 0, 1}));
  const float share = color_distance(a, b) / largest;
  return share < 0.4F ? share * (0.95F / 0.4F) : 0.95F + (share - 0.4F) * (0.05F / 0.6F);
}

struct Percept {
  Triple lab;
  float edge;
  float point;
};

/// The opponent channels Y, X - Y and Y - Z of a tile and its margin, where the image's border repeats.
/// Only marked pixels come from `side`, so that ignored ones do not spread an error to their neighbours.
std::array<FlipPlane, 3> opponent_planes(const ImagePair& pair, const PixelMarks& marks, Side side,
                                         Region tile, int margin) {
  const FlipPlane blank(tile.width, tile.height, margin);
  std::array<FlipPlane, 3> planes = {blank, blank, blank};
  for (int j = -margin; j < tile.height + margin; ++j) {
    const int y = std::clamp(tile.y + j, 0, pair.size().height - 1);
    for (int i = -margin; i < tile.width + margin; ++i) {
      const int x = std::clamp(tile.x + i, 0, pair.size().width - 1);
      const Color color = pair.at(marks.at(x, y) == Mark::equal ? Side::reference : side, x, y);
      const Triple xyz =
          transformed(xyz_from_rgb, {srgb_decoded(color[0]), srgb_decoded(color[1]), srgb_decoded(color[2])});
      planes[0].row(j)[i] = xyz[1];
      planes[1].row(j)[i] = xyz[0] - xyz[1];
      planes[2].row(j)[i] = xyz[1] - xyz[2];
    }
  }
  return planes;
}

std::vector<Percept> perceive(const std::array<FlipPlane, 3>& opponent, const FlipFilters& filters) {
  const auto blurred = [](const FlipPlane& plane, const FlipKernel& kernel) {
    return plane.filtered(kernel, kernel).values;
  };
  const std::vector<float> luminance = blurred(opponent[0], filters.achromatic);
  const std::vector<float> red_green = blurred(opponent[1], filters.red_green);
  const std::vector<float> blue_wide = blurred(opponent[2], filters.blue_yellow_wide);
  const std::vector<float> blue_narrow = blurred(opponent[2], filters.blue_yellow_narrow);
  const std::vector<float> edge_x = opponent[0].filtered(filters.edge, filters.smooth).values;
  const std::vector<float> edge_y = opponent[0].filtered(filters.smooth, filters.edge).values;
  const std::vector<float> point_x = opponent[0].filtered(filters.point, filters.smooth).values;
  const std::vector<float> point_y = opponent[0].filtered(filters.smooth, filters.point).values;
  std::vector<Percept> percepts(luminance.size());
  for (std::size_t i = 0; i < percepts.size(); ++i) {
    const float y = luminance[i];
    Triple rgb = transformed(rgb_from_xyz, {y + red_green[i], y, y - blue_wide[i] - blue_narrow[i]});
    for (float& channel : rgb) channel = saturate(channel);
    percepts[i] = {hunt_lab(rgb), planar_length(edge_x[i], edge_y[i]), planar_length(point_x[i], point_y[i])};
  }
  return percepts;
}

float flip_error(const Percept& a, const Percept& b) {
  const float color = color_error(a.lab, b.lab);
  const float feature = std::max(std::fabs(a.edge - b.edge), std::fabs(a.point - b.point));
  return std::pow(color, 1 - std::sqrt(feature / std::sqrt(2.0F)));
}

bool any_mark_near(const PixelMarks& marks, Size size, Region tile, int margin) {
  for (int y = std::max(tile.y - margin, 0); y < std::min(tile.y + tile.height + margin, size.height); ++y) {
    if (marks.row_is_equal(y)) continue;
    for (int x = std::max(tile.x - margin, 0); x < std::min(tile.x + tile.width + margin, size.width); ++x) {
      if (marks.at(x, y) != Mark::equal) return true;
    }
  }
  return false;
}

}  // namespace

Image flip_error_map(const ImagePair& pair, const PixelMarks& marks, double pixels_per_degree, int threads) {
  if (std::clamp(pixels_per_degree, 10.0, 1000.0) != pixels_per_degree)
    fail("FLIP takes 10 to 1000 pixels per degree");
  const FlipFilters filters(pixels_per_degree);
  const Size size = pair.size();
  Image errors(size, Format::r32f);
  const int across = (size.width + flip_tile_side - 1) / flip_tile_side;
  const int down = (size.height + flip_tile_side - 1) / flip_tile_side;
  parallel_for(across * down, threads, [&](int index, int) {
    Region tile = {index % across * flip_tile_side, index / across * flip_tile_side};
    tile.width = std::min(flip_tile_side, size.width - tile.x);
    tile.height = std::min(flip_tile_side, size.height - tile.y);
    if (!any_mark_near(marks, size, tile, filters.radius)) return;
    const auto percepts = [&](Side side) {
      return perceive(opponent_planes(pair, marks, side, tile, filters.radius), filters);
    };
    const std::vector<Percept> reference = percepts(Side::reference);
    const std::vector<Percept> candidate = percepts(Side::candidate);
    for (int y = tile.y, i = 0; y < tile.y + tile.height; ++y) {
      for (int x = tile.x; x < tile.x + tile.width; ++x, ++i) {
        if (pair.selection().includes(x, y))
          errors.row(y)[x] = to_bits(flip_error(reference[i], candidate[i]));
      }
    }
  });
  return errors;
}

FlipScore pool_flip_errors(const Image& errors, std::int64_t judged_pixels) {
  FlipScore score;
  for (int y = 0; y < errors.height(); ++y) {
    for (int x = 0; x < errors.width(); ++x) {
      const double error = from_bits(errors.row(y)[x]);
      score.mean += error;
      score.peak = std::max(score.peak, error);
    }
  }
  score.mean /= static_cast<double>(judged_pixels);
  return score;
}

}  // namespace assay
