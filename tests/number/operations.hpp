// Every operation of the exact number types, on each instruction set, over arrays.
#pragma once

#include <bit>
#include <random>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "number/simd.hpp"

namespace assay {

/// Equally long, and a multiple of 16. Words travel as the floats with their bits.
struct Operands {
  std::vector<float> a, b, c;
};

struct NamedOperation {
  std::string_view name;
  bool gives_float;
  void (*run)(const Operands& operands, float* results);
};

struct OperationTable {
  std::span<const NamedOperation> operations;
};

const OperationTable* operation_table(Simd simd);

inline std::vector<float> evaluate(Simd simd, std::string_view name, const Operands& operands) {
  std::vector<float> results(operands.a.size());
  for (const NamedOperation& operation : operation_table(simd)->operations) {
    if (operation.name != name) continue;
    operation.run(operands, results.data());
    return results;
  }
  throw std::invalid_argument("no such operation");
}

inline float any_float(std::mt19937& random) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(random()));
}

inline float float_between(std::mt19937& random, double low, double high) {
  return static_cast<float>(low + (high - low) * (static_cast<double>(random()) * 0x1p-32));
}

}  // namespace assay
