// A shader after decoding: a flat list of operations on scalars, with no calls and no jumps.
// Branches are nested regions, each with a mask of the lanes inside it. Operations may compute lanes outside
// the mask too; where paths join, a select keeps the value of the path that each lane took.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/execute/primitives.hpp"

namespace assay::spirv {

enum class Kind : std::uint8_t { real, word, mask };

// clang-format off
/// The operations that are not primitives. Each comment gives operands; `immediate`; `detail`.
#define ASSAY_OTHER_OPERATIONS(X)                                                                      \
  X(constant)       /* ; the bits */                                                                   \
  X(uniform)        /* ; a byte offset into Draw::uniforms */                                          \
  X(unset)          /* ; the text of a variable that was never written. Gives the word 0 */            \
  X(pick)           /* index, choices...: the index is signed, and clamped */                          \
  X(level_count)    /* ; texture */                                                                    \
  X(level_size)     /* level; texture */                                                               \
  X(gradient_level) /* du/dx, dv/dx, du/dy, dv/dy; texture */                                          \
  X(sample)         /* u, v, level, and perhaps an offset in x and y; texture */                       \
  X(fetch)          /* x, y, level; texture */                                                         \
  X(gather)         /* u, v, offset x, offset y; texture; channel */                                   \
  X(implicit_level) /* u, v; texture; Difference bits */                                               \
  X(difference)     /* value; ; Difference bits */                                                     \
  X(input)          /* ; Port; index */                                                                \
  X(output)         /* value; Port; index */                                                           \
  X(name)           /* value; text; component + 1 */                                                   \
  X(enter)          /* mask; the truth value that lanes need to come in */                             \
  X(loop)           /* enters a region with all lanes */                                               \
  X(repeat)         /* the lanes in this region go round the innermost loop again */                   \
  X(leave)          /* ends the innermost region */                                                    \
  X(keep)           /* value, and perhaps the mask of earlier exits: writes only this region's lanes */ \
  X(mark)           /* adds this region's lanes to its result */                                        \
  X(begin_path)     /* no choice has been made yet */                                                  \
  X(split)          /* a whole number, or a mask and what it compared, in place; those to narrow */           \
  X(share)          /* a / (a + b), in place; then a and b */                                          \
  X(mean)           /* a weighted mean, in place; then each value and its weight */                    \
  X(confine)        /* value, a measure of its size, a limit on that; whether the measure squares */   \
  X(renew)          /* a loop's values, in place; how many get symbols; whether they always do */      \
  X(symbol)         /* values, in place; the symbol that the widest gets, counted from the last */
// clang-format on

enum class Opcode : std::uint8_t {
#define ASSAY_ENUMERATOR(name, ...) name,
  ASSAY_PRIMITIVES(ASSAY_ENUMERATOR) ASSAY_OTHER_OPERATIONS(ASSAY_ENUMERATOR)
#undef ASSAY_ENUMERATOR
};

std::string_view name_of(Opcode code);
/// Its results depend on its operands and the draw alone.
constexpr bool is_pure(Opcode code) { return code < Opcode::implicit_level; }
/// Apart from the hyperbolic functions, which shaders seldom use.
constexpr bool is_transcendental(Opcode code) { return code >= Opcode::exp && code <= Opcode::atan2; }

/// What a stage reads and writes. An index counts floats.
enum class Port : std::uint8_t {
  attribute,
  vertex_index,
  instance_index,
  position,
  varying,
  coord,  // x, y, depth, 1/w
  target_uv,
  front_facing,
  helper,
  color,
  depth,
  discarded,
};

/// How a derivative is taken.
struct Difference {
  static constexpr std::uint32_t along_y = 1;
  static constexpr std::uint32_t coarse = 2;     // from the quad's first row or column
  static constexpr std::uint32_t any_pair = 4;   // a GPU may use either row or column
  static constexpr std::uint32_t in_region = 8;  // lanes outside the region hold nothing, and give 0
};

/// An index into Code::slots. Only the variables of loops are written more than once.
using Value = std::uint32_t;
using Values = std::vector<Value>;

/// A line of the user's source. `file` indexes Code::texts.
struct Place {
  std::uint32_t file = 0;
  int line = 0;
};

/// The `detail` of a primitive that is a link of a chain.
struct Chained {
  static constexpr std::uint32_t link = 1;
  static constexpr std::uint32_t loads = 2;   // the accumulator does not hold its operand yet
  static constexpr std::uint32_t stores = 4;  // more than the next link needs its result
};

/// The operand that a link takes from the accumulator, or -1. Nothing if it cannot be a link.
constexpr std::optional<int> held_operand(Opcode code) {
  std::optional<int> held;
#define ASSAY_HELD(name, operand) \
  if (code == Opcode::name) held = operand;
  ASSAY_CHAINED_PRIMITIVES(ASSAY_HELD)
#undef ASSAY_HELD
  return held;
}

struct Operation {
  Opcode code = Opcode::constant;
  Values results;
  Values operands;
  std::uint32_t immediate = 0;
  std::uint32_t detail = 0;
  Place place;

  [[nodiscard]] bool is_link() const { return code < Opcode::constant && detail != 0; }
};

/// Where a value lives. Values whose lives do not overlap share an index.
struct Slot {
  Kind kind = Kind::real;
  bool varying = false;  // else all lanes hold the same, and one block of them is stored
  std::uint32_t index = 0;
};

struct Code {
  std::vector<Operation> prologue;  // once a draw
  std::vector<Operation> body;
  std::vector<Slot> slots;
  std::array<std::array<std::uint32_t, 3>, 2> slot_counts{};  // by `varying`, then by kind
  std::vector<std::string> texts;                             // names of files and variables
  /// Set by add_refinements: the most variables of one loop that reach its next turn by more than one way.
  std::uint32_t feedback = 0;
};

/// One operation a line.
std::string dump(const Code& code);

struct Stages {
  Code vertex;  // empty if the draw covers its target
  Code fragment;
};

struct Executable {
  /// For the exact number types.
  Stages fast;
  /// The same arithmetic in source order, and with the names of variables. Decoded on first use.
  std::function<const Stages&()> faithful;
  /// The faithful stages with the operations from `begin_path` on, for the envelope. Decoded on first use.
  std::function<const Stages&()> refined;
};

}  // namespace assay::spirv
