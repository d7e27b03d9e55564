#include "image/srgb.hpp"

#include <algorithm>
#include <bit>

namespace assay {
namespace {

constexpr double srgb_code_to_linear(double code) {
  const double encoded = code / 255;
  if (encoded <= 0.04045) return encoded / 12.92;
  // x^2.4 is x² times the fifth root of x².
  const double base = (encoded + 0.055) / 1.055;
  const double square = base * base;
  double root = 1;
  for (int i = 0; i < 16; ++i) root = (4 * root + square / (root * root * root * root)) / 5;
  return square * root;
}

/// The bits of the least float that rounds to a code above `code`.
constexpr std::uint32_t first_bits_above(std::uint32_t code) {
  const double threshold = srgb_code_to_linear(code + 0.5);
  const auto nearest = static_cast<float>(threshold);
  return std::bit_cast<std::uint32_t>(nearest) + (nearest < threshold ? 1 : 0);
}

}  // namespace

constinit const std::array<float, 256> srgb_to_linear = [] {
  std::array<float, 256> table{};
  for (int code = 0; code < 256; ++code) table[code] = static_cast<float>(srgb_code_to_linear(code));
  return table;
}();

constinit const LinearToSrgb linear_to_srgb = [] {
  LinearToSrgb table{};
  std::uint32_t code = 0;
  std::uint32_t threshold = first_bits_above(0);
  auto start = std::bit_cast<std::uint32_t>(srgb_table_start);
  for (std::uint32_t& entry : table) {
    if (threshold <= start) threshold = first_bits_above(++code);
    entry = ((code + 1) << 16) - std::min(threshold - start, 1U << 16);
    start += 1U << 16;
  }
  return table;
}();

}  // namespace assay
