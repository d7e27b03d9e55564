// What a traced value holds, and the switches that say what to do with it.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "number/native.hpp"
#include "number/tape.hpp"

namespace assay::tracing {

using Bits = Word<Native>;
using Flags = Mask<Native>;

inline std::array<std::uint32_t, lanes<Native>> each_lane(Bits words) {
  std::array<std::uint32_t, lanes<Native>> result{};
  LaneAccess<Native>::store(words, result.data());
  return result;
}

/// Floats, integers and booleans alike, so that a bit cast loses nothing.
struct Cell {
  Bits bits;
  /// A signed estimate of how far off a float is from what exact arithmetic, or another GPU, would give.
  Native error;
  /// While a tape runs, the step that made the value. Otherwise a bit for each hazard that led to it.
  Bits tag;

  Cell() = default;
  ASSAY_INLINE Cell(Bits value_bits, Native value_error, Bits value_tag)
      : bits(value_bits), error(value_error), tag(value_tag) {}
  // GCC's own copies move 16 bytes at a time, which stalls the wide loads that follow.
  ASSAY_INLINE Cell(const Cell& other) : Cell(other.bits, other.error, other.tag) {}
  ASSAY_INLINE Cell& operator=(const Cell& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    bits = other.bits;
    error = other.error;
    tag = other.tag;
    return *this;
  }

  [[nodiscard]] ASSAY_INLINE Native value() const { return from_bits(bits); }
  [[nodiscard]] ASSAY_INLINE Flags truth() const { return bits != 0U; }
};

/// Hands out the bits of a tag. Where there are more sites than bits, they take turns: the caller runs
/// the shader again for as long as next_turn says so.
class HazardBits {
 public:
  /// Marks a NaN or an infinity whose origin is known, be it here or in an earlier stage.
  static constexpr std::uint32_t explained = 1U << 31;

  /// 0 if it is not this site's turn.
  std::uint32_t bit_of(const HazardSite& site) {
    const auto index = static_cast<std::size_t>(std::ranges::find(sites_, site) - sites_.begin());
    if (index == sites_.size()) sites_.push_back(site);
    return index - first_ < bits ? 1U << (index - first_) : 0;
  }
  [[nodiscard]] const HazardSite& site_of(std::size_t bit) const { return sites_[first_ + bit]; }

  bool next_turn() {
    first_ += bits;
    if (first_ < sites_.size()) return true;
    first_ = 0;
    sites_.clear();
    return false;
  }

 private:
  static constexpr std::size_t bits = 31;

  std::vector<HazardSite> sites_;
  std::size_t first_ = 0;  // the site that has bit 0
};

struct Context {
  /// Round operands and results to binary16.
  bool half = false;
  /// Write down what happens in one lane.
  Tape* tape = nullptr;
  int lane = 0;
  /// Called for each named value, with the lanes in which it is assigned.
  std::function<void(const TapeName&, const Cell&, Flags)> on_name;

  bool plain = !half && tape == nullptr;
  HazardBits hazards;
  /// The shader's line, for operations that do not know it themselves.
  SourceLine place;

  [[nodiscard]] ASSAY_INLINE SourceLine resolve(SourceLine where) const { return where.file ? where : place; }

  [[nodiscard]] std::uint32_t in_lane(Bits words) const { return each_lane(words)[lane]; }
  [[nodiscard]] bool holds(Flags flags) const { return (mask_bits(flags) >> lane & 1) != 0; }
  [[nodiscard]] TapeValue taped(const Cell& cell) const { return {in_lane(cell.tag), in_lane(cell.bits)}; }
};

/// Must be set while this thread computes with Traced.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local Context* current = nullptr;

/// Where a call was written, or nowhere if that is in the code that runs shaders.
struct Caller : SourceLine {
  ASSAY_INLINE Caller(const char* path = __builtin_FILE(), int number = __builtin_LINE())
      : SourceLine{inside(path, "src/number/") || inside(path, "src/pipeline/") ||
                           inside(path, "src/spirv/") || inside(path, "src/debug/")
                       ? nullptr
                       : path,
                   number} {}

 private:
  // On literals, the compiler works this out.
  ASSAY_INLINE static bool inside(const char* path, const char* folder) {
    return __builtin_strstr(path, folder) != nullptr;
  }
};

}  // namespace assay::tracing
