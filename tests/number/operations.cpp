#include "tests/number/operations.hpp"

#include "number/native.hpp"

namespace assay {
namespace {

using F = Native;
using Access = LaneAccess<F>;

F as_float(F value) { return value; }
F as_float(Word<F> word) { return from_bits(word); }
F as_float(Mask<F> mask) { return select(mask, F(1.0F), F(0.0F)); }

template <class Body>
constexpr NamedOperation operation(std::string_view name, Body /*body*/) {
  return {name, std::is_same_v<std::invoke_result_t<Body, F, F, F>, F>,
          [](const Operands& in, float* results) {
            for (std::size_t i = 0; i < in.a.size(); i += lanes<F>) {
              Access::store(
                  as_float(Body{}(Access::load(&in.a[i]), Access::load(&in.b[i]), Access::load(&in.c[i]))),
                  results + i);
            }
          }};
}

#define OPERATION(expression) \
  operation(#expression,      \
            []([[maybe_unused]] F a, [[maybe_unused]] F b, [[maybe_unused]] F c) { return expression; })

constexpr NamedOperation operations[] = {
    OPERATION(a + b),
    OPERATION(a - b),
    OPERATION(a* b + c),
    OPERATION(a / b),
    OPERATION(-a),
    OPERATION(fma(a, b, c)),
    OPERATION(a < b),
    OPERATION(a <= b),
    OPERATION(a > b),
    OPERATION(a >= b),
    OPERATION(a == b),
    OPERATION(a != b),
    OPERATION((a < b && !(b < c)) || a == c),
    OPERATION((a < b) == (b < c)),
    OPERATION(is_nan(a)),
    OPERATION(is_inf(a)),
    OPERATION(abs(a)),
    OPERATION(sqrt(a)),
    OPERATION(floor(a)),
    OPERATION(ceil(a)),
    OPERATION(trunc(a)),
    OPERATION(round_even(a)),
    OPERATION(min(a, b)),
    OPERATION(max(a, b)),
    OPERATION(saturate(a)),
    OPERATION(smaller(a, b)),
    OPERATION(larger(a, b)),
    OPERATION(to_int(a)),
    OPERATION(to_uint(a)),
    OPERATION(from_int(to_bits(a))),
    OPERATION(from_uint(to_bits(a))),
    OPERATION(to_half(a)),
    OPERATION(from_half(to_bits(a))),
    OPERATION(hash(to_bits(a) - to_bits(b))),
    OPERATION(to_bits(a) < to_bits(b)),
    OPERATION(to_bits(a) >= to_bits(b)),
    OPERATION(signed_less(to_bits(a), to_bits(b))),
    OPERATION(to_bits(a) << (to_bits(b) & 31U)),
    OPERATION(to_bits(a) >> (to_bits(b) & 31U)),
    OPERATION(signed_shift_right(to_bits(a), to_bits(b) & 31U)),
    OPERATION(byte_of(to_bits(a), 1) + byte_of(to_bits(b), 2) * byte_of(to_bits(c), 3)),
    OPERATION(mod(a, b)),
    OPERATION(fmod(a, b)),
    OPERATION(smoothstep(a, b, c)),
    OPERATION(inversesqrt(a)),
    OPERATION(exp(a)),
    OPERATION(exp2(a)),
    OPERATION(log(a)),
    OPERATION(log2(a)),
    OPERATION(pow(a, b)),
    OPERATION(sin(a)),
    OPERATION(cos(a)),
    OPERATION(tan(a)),
    OPERATION(asin(a)),
    OPERATION(acos(a)),
    OPERATION(atan(a)),
    OPERATION(atan2(a, b)),
    OPERATION(sinh(a)),
    OPERATION(cosh(a)),
    OPERATION(tanh(a)),
    OPERATION(asinh(a)),
    OPERATION(acosh(a)),
    OPERATION(atanh(a)),
};

}  // namespace

extern "C" const OperationTable* ASSAY_KERNEL_ENTRY() {
  static constexpr OperationTable table{operations};
  return &table;
}

}  // namespace assay
