// Ranges of 32-bit integers. They are nearly always single values, and then every operation is exact.
#pragma once

#include "number/interval_arithmetic.hpp"

namespace assay {

/// The values from `first` to `first + span`, wrapping, so that one form serves signed and unsigned.
struct IntervalWord {
  using Bits = Word<Native>;
  Bits first, span;

  IntervalWord() = default;
  ASSAY_INLINE IntervalWord(Bits from, Bits further) : first(from), span(further) {}
  ASSAY_INLINE IntervalWord(std::same_as<std::uint32_t> auto word) : first(word), span(0U) {}
  ASSAY_INLINE static IntervalWord point(Bits word) { return {word, 0U}; }
  ASSAY_INLINE static IntervalWord between(Bits from, Bits to) { return {from, to - from}; }
  ASSAY_INLINE static IntervalWord unbounded() { return {0U, ~0U}; }

  [[nodiscard]] ASSAY_INLINE Mask<Native> is_point() const { return span == 0U; }
  /// The least and the greatest, as unsigned numbers and as signed ones.
  [[nodiscard]] ASSAY_INLINE Bits low() const { return select(wraps(0), Bits(0U), first); }
  [[nodiscard]] ASSAY_INLINE Bits high() const { return select(wraps(0), Bits(~0U), first + span); }
  [[nodiscard]] ASSAY_INLINE Bits signed_low() const {
    return select(wraps(sign_bit), Bits(sign_bit), first);
  }
  [[nodiscard]] ASSAY_INLINE Bits signed_high() const {
    return select(wraps(sign_bit), Bits(~sign_bit), first + span);
  }

 private:
  static constexpr std::uint32_t sign_bit = 0x80000000U;
  [[nodiscard]] ASSAY_INLINE Mask<Native> wraps(std::uint32_t least) const { return span > ~(first - least); }
};

ASSAY_INLINE IntervalWord pick(Mask<Native> mask, const IntervalWord& yes, const IntervalWord& no) {
  return {select(mask, yes.first, no.first), select(mask, yes.span, no.span)};
}

ASSAY_INLINE bool all_points(const IntervalWord& a, const IntervalWord& b) {
  return all((a.span | b.span) == 0U);
}

/// The shorter of the two ways round.
[[gnu::noinline]] inline IntervalWord hull(const IntervalWord& a, const IntervalWord& b) {
  const auto from_start_of = [](const IntervalWord& start, const IntervalWord& other) {
    const IntervalWord::Bits reach = IntervalWord{other.first - start.first, other.span}.high();
    return IntervalWord{start.first, select(reach < start.span, start.span, reach)};
  };
  const IntervalWord from_a = from_start_of(a, b);
  const IntervalWord from_b = from_start_of(b, a);
  return pick(from_a.span <= from_b.span, from_a, from_b);
}

inline IntervalWord select(IntervalMask mask, const IntervalWord& yes, const IntervalWord& no) {
  const IntervalWord known = pick(mask.sure, yes, no);
  const Mask<Native> either = mask.maybe && !mask.sure;
  return any(either) ? pick(either, hull(yes, no), known) : known;
}

inline IntervalMask operator<(const IntervalWord& a, const IntervalWord& b) {
  return {a.high() < b.low(), a.low() < b.high()};
}
inline IntervalMask signed_less(const IntervalWord& a, const IntervalWord& b) {
  return {signed_less(a.signed_high(), b.signed_low()), signed_less(a.signed_low(), b.signed_high())};
}
ASSAY_INLINE IntervalMask operator==(const IntervalWord& a, const IntervalWord& b) {
  return {a.is_point() && b.is_point() && a.first == b.first,
          b.first - a.first <= a.span || a.first - b.first <= b.span};
}
ASSAY_INLINE IntervalMask operator!=(const IntervalWord& a, const IntervalWord& b) { return !(a == b); }
ASSAY_INLINE IntervalMask operator>(const IntervalWord& a, const IntervalWord& b) { return b < a; }
ASSAY_INLINE IntervalMask operator<=(const IntervalWord& a, const IntervalWord& b) { return !(b < a); }
ASSAY_INLINE IntervalMask operator>=(const IntervalWord& a, const IntervalWord& b) { return !(a < b); }

// Conversions.

inline IntervalWord to_int(const Interval& x) {
  if (all(x.low > -0x1p30F && x.high < 0x1p30F))
    return IntervalWord::between(round_to_int(trunc(x.low)), round_to_int(trunc(x.high)));
  return pick(is_finite(x), IntervalWord::between(to_int(x.low), to_int(x.high)), IntervalWord::unbounded());
}
/// GPUs differ on negative values.
inline IntervalWord to_uint(const Interval& x) {
  return pick(is_finite(x) && x.low > -1.0F, IntervalWord::between(to_uint(x.low), to_uint(x.high)),
              IntervalWord::unbounded());
}
/// An integer of more than 24 bits may round either way.
inline Interval converted_integers(const Interval& x) {
  return pick(magnitude(x) < 0x1p24F, x, widen_relative(x, ulp));
}
ASSAY_INLINE Interval from_int(const IntervalWord& word) {
  if (all((word.span | (word.first + 0x800000U) >> 24) == 0U)) return Interval::point(from_int(word.first));
  return converted_integers({from_int(word.signed_low()), from_int(word.signed_high())});
}
inline Interval from_uint(const IntervalWord& word) {
  if (all((word.span | word.first >> 24) == 0U)) return Interval::point(from_int(word.first));
  return converted_integers({from_uint(word.low()), from_uint(word.high())});
}

inline IntervalWord to_bits(const Interval& x) {
  const IntervalWord ends = hull(IntervalWord::point(to_bits(x.low)), IntervalWord::point(to_bits(x.high)));
  return pick(x.low == x.high || x.low > 0.0F || x.high < 0.0F, ends, IntervalWord::unbounded());
}
inline Interval from_bits(const IntervalWord& bits) {
  const Mask<Native> one_sign = (bits.low() ^ bits.high()) < 0x80000000U;
  return unbounded_where(
      !one_sign, hull(Interval::point(from_bits(bits.low())), Interval::point(from_bits(bits.high()))));
}

// Arithmetic.

ASSAY_INLINE IntervalWord operator~(const IntervalWord& a) { return {~(a.first + a.span), a.span}; }
ASSAY_INLINE IntervalWord operator+(const IntervalWord& a, const IntervalWord& b) {
  if (all_points(a, b)) return IntervalWord::point(a.first + b.first);
  return {a.first + b.first, IntervalWord{a.span, b.span}.high()};
}
ASSAY_INLINE IntervalWord operator-(const IntervalWord& a, const IntervalWord& b) { return a + ~b + 1U; }

namespace ranges_of_words {

[[gnu::noinline]] inline IntervalWord product(IntervalWord a, IntervalWord b) {
  const Interval product = from_int(a) * from_int(b);
  return pick(a.is_point() && b.is_point(), IntervalWord::point(a.first * b.first),
              pick(magnitude(product) < 0x1p31F, to_int(product), IntervalWord::unbounded()));
}

/// The bits in which the range's values may differ.
inline IntervalWord::Bits unknown_bits(const IntervalWord& a) {
  IntervalWord::Bits bits = a.low() ^ a.high();
  for (int shift = 1; shift < 32; shift *= 2) bits = bits | bits >> shift;
  return bits;
}

[[gnu::noinline]] inline IntervalWord both(IntervalWord a, IntervalWord b) {
  const IntervalWord::Bits in_a = unknown_bits(a);
  const IntervalWord::Bits in_b = unknown_bits(b);
  return IntervalWord::between(a.first & b.first & ~(in_a | in_b), (a.first | in_a) & (b.first | in_b));
}

[[gnu::noinline]] inline IntervalWord one_of(IntervalWord a, IntervalWord b) {
  const IntervalWord::Bits unknown = unknown_bits(a) | unknown_bits(b);
  return {(a.first ^ b.first) & ~unknown, unknown};
}

}  // namespace ranges_of_words

ASSAY_INLINE IntervalWord operator*(const IntervalWord& a, const IntervalWord& b) {
  return all_points(a, b) ? IntervalWord::point(a.first * b.first) : ranges_of_words::product(a, b);
}
ASSAY_INLINE IntervalWord operator&(const IntervalWord& a, const IntervalWord& b) {
  return all_points(a, b) ? IntervalWord::point(a.first & b.first) : ranges_of_words::both(a, b);
}
ASSAY_INLINE IntervalWord operator^(const IntervalWord& a, const IntervalWord& b) {
  return all_points(a, b) ? IntervalWord::point(a.first ^ b.first) : ranges_of_words::one_of(a, b);
}
ASSAY_INLINE IntervalWord operator|(const IntervalWord& a, const IntervalWord& b) { return ~(~a & ~b); }

inline IntervalWord operator<<(const IntervalWord& a, const IntervalWord& count) {
  const IntervalWord::Bits by = count.first & 31U;
  const Mask<Native> fits = count.is_point() && ((a.span << by) >> by) == a.span;
  return pick(fits, {a.first << by, a.span << by}, IntervalWord::unbounded());
}
inline IntervalWord operator>>(const IntervalWord& a, const IntervalWord& count) {
  const IntervalWord::Bits by = count.first & 31U;
  if (all_points(a, count)) return IntervalWord::point(a.first >> by);
  return pick(count.is_point(), IntervalWord::between(a.low() >> by, a.high() >> by), {0U, a.high()});
}
inline IntervalWord signed_shift_right(const IntervalWord& a, const IntervalWord& count) {
  const IntervalWord::Bits by = count.first & 31U;
  return pick(
      count.is_point(),
      IntervalWord::between(signed_shift_right(a.signed_low(), by), signed_shift_right(a.signed_high(), by)),
      IntervalWord::unbounded());
}
ASSAY_INLINE IntervalWord operator<<(const IntervalWord& a, int count) {
  return a << IntervalWord(static_cast<std::uint32_t>(count));
}
ASSAY_INLINE IntervalWord operator>>(const IntervalWord& a, int count) {
  if (all(a.is_point())) return IntervalWord::point(a.first >> count);
  return IntervalWord::between(a.low() >> count, a.high() >> count);
}

/// The hash of more than one value is anything.
ASSAY_INLINE IntervalWord hash(const IntervalWord& a) {
  return pick(a.is_point(), IntervalWord::point(hash(a.first)), IntervalWord::unbounded());
}

}  // namespace assay
