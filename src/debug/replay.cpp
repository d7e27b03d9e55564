#include "debug/replay.hpp"

#include <cmath>

#include "debug/footprint.hpp"
#include "number/evaluate.hpp"
#include "number/interval.hpp"

namespace assay {
namespace binary64 {

/// `double` as a number type. It is for reading only, so it may use the C library's functions.
struct Shadow {
  double value;

  Shadow(double x) : value(x) {}
  friend auto operator<=>(Shadow a, Shadow b) = default;
  friend Shadow operator+(Shadow a, Shadow b) { return a.value + b.value; }
  friend Shadow operator-(Shadow a, Shadow b) { return a.value - b.value; }
  friend Shadow operator*(Shadow a, Shadow b) { return a.value * b.value; }
  friend Shadow operator/(Shadow a, Shadow b) { return a.value / b.value; }
  friend Shadow operator-(Shadow a) { return -a.value; }
};

#define ASSAY_FROM_LIBM(name) \
  inline Shadow name(Shadow x) { return std::name(x.value); }
// clang-format off
ASSAY_FROM_LIBM(abs) ASSAY_FROM_LIBM(floor) ASSAY_FROM_LIBM(ceil) ASSAY_FROM_LIBM(trunc) ASSAY_FROM_LIBM(sqrt)
ASSAY_FROM_LIBM(exp) ASSAY_FROM_LIBM(exp2) ASSAY_FROM_LIBM(log) ASSAY_FROM_LIBM(log2)
ASSAY_FROM_LIBM(sin) ASSAY_FROM_LIBM(cos) ASSAY_FROM_LIBM(tan)
ASSAY_FROM_LIBM(asin) ASSAY_FROM_LIBM(acos) ASSAY_FROM_LIBM(atan)
ASSAY_FROM_LIBM(sinh) ASSAY_FROM_LIBM(cosh) ASSAY_FROM_LIBM(tanh)
ASSAY_FROM_LIBM(asinh) ASSAY_FROM_LIBM(acosh) ASSAY_FROM_LIBM(atanh)
#undef ASSAY_FROM_LIBM

inline Shadow round_even(Shadow x) { return std::nearbyint(x.value); }
// clang-format on
inline Shadow min(Shadow a, Shadow b) { return std::fmin(a.value, b.value); }
inline Shadow max(Shadow a, Shadow b) { return std::fmax(a.value, b.value); }
inline Shadow saturate(Shadow x) { return min(max(x, 0.0), 1.0); }
inline Shadow pow(Shadow x, Shadow y) { return x.value < 0 ? canonical_nan : std::pow(x.value, y.value); }
inline Shadow atan2(Shadow y, Shadow x) { return std::atan2(y.value, x.value); }
inline Shadow fma(Shadow a, Shadow b, Shadow c) { return std::fma(a.value, b.value, c.value); }
inline Shadow select(bool mask, Shadow yes, Shadow no) { return mask ? yes : no; }

}  // namespace binary64

template <>
struct NumberTraits<binary64::Shadow> : NumberTraits<float> {
  static constexpr bool exact = false;
};

namespace debug {
namespace {

/// A value over intervals, in every type that it can be read as.
struct Legal {
  Interval real = 0.0F;
  IntervalWord word = 0U;
  IntervalMask truth{false};

  static Legal of(const Interval& x) { return {x, to_bits(x), IntervalMask(false)}; }
  static Legal of(const IntervalWord& x) { return {from_bits(x), x, IntervalMask(false)}; }
  static Legal of(const IntervalMask& x) { return {0.0F, 0U, x}; }
  static Legal exactly(std::uint32_t bits) { return {from_bits(bits), bits, IntervalMask(bits != 0)}; }
};

class Replay {
 public:
  Replay(const Tape& tape, const DrawJob& job, FloatPrecision precision) : tape_(tape), job_(job) {
    for (const TapeStep& step : tape.steps) {
      shadows_.push_back(shadow_of(step));
      legal_.push_back(legal_of(step, precision == FloatPrecision::half && step.where.file != nullptr));
    }
  }

  [[nodiscard]] Replayed at(std::size_t step) const {
    return {shadows_[step], legal_[step].real.low, legal_[step].real.high};
  }

 private:
  [[nodiscard]] double shadow(TapeValue value) const {
    return value.step == 0 ? from_bits(value.bits) : shadows_[value.step];
  }
  [[nodiscard]] Legal legal(TapeValue value) const {
    return value.step == 0 ? Legal::exactly(value.bits) : legal_[value.step];
  }

  [[nodiscard]] double shadow_of(const TapeStep& step) const {
    const auto [a, b, c] = step.operands;
    const OperationInfo& info = info_of(step.operation);
    if (is_select(step.operation)) return shadow(a.bits != 0 ? b : c);
    if (step.operation == Operation::from_int) return static_cast<std::int32_t>(a.bits);
    if (step.operation == Operation::from_uint) return a.bits;
    if (info.arity == 0 || info.result != ValueType::real) return from_bits(step.bits);
    if (step.operation == Operation::fetch)
      return Footprint(job_, tape_.fetches[step.fetch]).exact(shadow(a), shadow(b), step.channel);
    return evaluate<binary64::Shadow>(step.operation, shadow(a), shadow(b), shadow(c)).value;
  }

  /// A GPU may or may not round a mediump value.
  static Interval perhaps_half(const Interval& x) {
    return unbounded_where(
        magnitude(x) > 65504.0F,
        widen(widen_relative(x, 0x1p-10F), magnitude(x) > 0 && abs(x).low < 0x1p-14F ? 0x1p-24F : 0.0F));
  }

  [[nodiscard]] Legal legal_of(const TapeStep& step, bool half) const {
    const Operation operation = step.operation;
    const Legal a = legal(step.operands[0]);
    const Legal b = legal(step.operands[1]);
    const Legal c = legal(step.operands[2]);
    const auto rounded = [&](const Interval& x) { return half ? perhaps_half(x) : x; };
    switch (operation) {
      case Operation::input:
      case Operation::neighbour: return Legal::exactly(step.bits);
      case Operation::unset: return {Interval::unbounded(), IntervalWord::unbounded(), {false, true}};
      case Operation::select: return Legal::of(select(a.truth, b.real, c.real));
      case Operation::word_select: return Legal::of(select(a.truth, b.word, c.word));
      case Operation::to_int: return Legal::of(to_int(rounded(a.real)));
      case Operation::to_uint: return Legal::of(to_uint(rounded(a.real)));
      case Operation::from_int: return Legal::of(rounded(from_int(a.word)));
      case Operation::from_uint: return Legal::of(rounded(from_uint(a.word)));
      case Operation::word_divide:
        return a.word.is_point() && b.word.is_point() && b.word.first != 0
                   ? Legal::exactly(step.bits)
                   : Legal::of(IntervalWord::unbounded());
      case Operation::both: return Legal::of(a.truth && b.truth);
      case Operation::either: return Legal::of(a.truth || b.truth);
      case Operation::differ: return Legal::of(a.truth != b.truth);
      case Operation::opposite: return Legal::of(!a.truth);
      case Operation::fetch: {
        const auto [low, high] =
            Footprint(job_, tape_.fetches[step.fetch])
                .range({a.real.low, a.real.high}, {b.real.low, b.real.high}, step.channel);
        return Legal::of(Interval(low, high));
      }
      default: break;
    }
    const OperationInfo& info = info_of(operation);
    const bool tests = info.result == ValueType::boolean;
    if (info.operands == ValueType::integer) {
      return tests ? Legal::of(evaluate_word_test(operation, a.word, b.word))
                   : Legal::of(evaluate_words(operation, a.word, b.word));
    }
    const Interval x = rounded(a.real);
    const Interval y = rounded(b.real);
    if (tests) return Legal::of(evaluate_test(operation, x, y));
    // Interval knows a square by its operands being one object.
    const bool same = step.operands[0].step != 0 && step.operands[0].step == step.operands[1].step;
    return Legal::of(rounded(evaluate(operation, x, same ? x : y, rounded(c.real))));
  }

  const Tape& tape_;
  const DrawJob& job_;
  std::vector<double> shadows_;
  std::vector<Legal> legal_;
};

}  // namespace

std::vector<Replayed> replay(const Tape& tape, const DrawJob& job, FloatPrecision precision) {
  const Replay again(tape, job, precision);
  std::vector<Replayed> results(tape.steps.size());
  for (std::size_t step = 0; step < results.size(); ++step) results[step] = again.at(step);
  return results;
}

}  // namespace debug
}  // namespace assay
