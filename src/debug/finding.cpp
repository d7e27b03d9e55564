#include "debug/finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "number/scalar.hpp"

namespace assay::debug {
namespace {

std::string operation_noun(Operation operation) {
  switch (operation) {
    case Operation::add: return "this sum";
    case Operation::subtract: return "this difference";
    case Operation::multiply: return "this product";
    case Operation::divide: return "this division";
    default: return std::string(info_of(operation).spelling);
  }
}

std::string nan_message(const Step& step, float a, float b) {
  const std::string noun = operation_noun(step.operation);
  if (std::isnan(a) || std::isnan(b)) return noun + " is given a constant that is NaN";
  if (step.operation == Operation::divide && b == 0) return "zero divided by zero is NaN";
  if (step.operation == Operation::multiply) return "zero times infinity is NaN";
  if (std::isinf(a) || std::isinf(b)) return noun + " turns infinity into NaN";
  switch (step.operation) {
    case Operation::pow: return "pow of a negative base is NaN";
    case Operation::mod:
    case Operation::fmod: return noun + " by zero is NaN";
    case Operation::asin:
    case Operation::acos:
    case Operation::atanh: return noun + " of a number outside -1 to 1 is NaN";
    default: return noun + (a < 0 ? " of a negative number is NaN" : " gives NaN");
  }
}

std::string infinity_message(const Step& step, float a, float b) {
  const std::string noun = operation_noun(step.operation);
  if (std::isinf(a) || std::isinf(b)) return noun + " is given a constant that is infinite";
  if (step.operation == Operation::divide && b == 0) return "division by zero gives infinity";
  if (step.operation == Operation::inversesqrt && a == 0)
    return "inversesqrt of zero, as in normalize of a zero vector, is infinite";
  if (step.operands.size() == 1 && a == 0) return noun + " of zero is infinite";
  return noun + " overflows to infinity";
}

std::string undefined_message(const Step& step) {
  switch (step.operation) {
    case Operation::pow: return "pow of zero is undefined unless the exponent is positive";
    case Operation::atan2: return "atan(0, 0) is undefined";
    case Operation::clamp: return "clamp is undefined when its lower limit is above its upper";
    case Operation::word_divide: return "integer division by zero is undefined";
    case Operation::smoothstep: return "smoothstep is undefined when its edges are equal";
    default:
      return fmt::format("converting to {} is undefined outside its range", info_of(step.operation).spelling);
  }
}

}  // namespace

std::string hazard_message(Hazard hazard, const Step& step) {
  const auto operand = [&](std::size_t i) {
    return i < step.operands.size() && step.operands[i].type == ValueType::real
               ? from_bits(step.operands[i].bits)
               : 1.0F;
  };
  const std::string noun = operation_noun(step.operation);
  switch (hazard) {
    case Hazard::uninitialized:
      return fmt::format("'{}' is used before it is set; Assay reads 0, and a GPU may read anything",
                         step.result.name);
    case Hazard::nan: return nan_message(step, operand(0), operand(1));
    case Hazard::infinite: return infinity_message(step, operand(0), operand(1));
    case Hazard::undefined: return undefined_message(step);
    case Hazard::not_portable:
      return "no two GPUs will agree: the argument of " + noun + " is uncertain by much of a period";
    case Hazard::cancellation:
      return noun + " cancels nearly all of its operands, leaving mostly rounding error";
    case Hazard::reversed_edges:
      return "smoothstep has reversed edges; its formula works, but GLSL leaves the result undefined";
    default: return noun + " is too large for the target";
  }
}

const Step* find_culprit(const Invocation& invocation, Hazard hazard, const SourcePlace& place,
                         float largest) {
  if (!place.file.empty()) {
    const auto found = std::ranges::find_if(
        invocation.steps, [&](const Step& step) { return step.hazard == hazard && step.place == place; });
    return found == invocation.steps.end() ? nullptr : &*found;
  }
  const auto too_large = [&](const Quantity& value) {
    return value.step != 0 && value.type == ValueType::real && std::abs(from_bits(value.bits)) > largest;
  };
  const Step* culprit = nullptr;
  const std::vector<Quantity>* candidates = &invocation.outputs.front().components;
  for (auto next = std::ranges::find_if(*candidates, too_large); next != candidates->end();
       next = std::ranges::find_if(*candidates, too_large)) {
    culprit = &invocation.steps[next->step - 1];
    candidates = &culprit->operands;
  }
  return culprit;
}

SourcePlace place_of_constant(const Invocation& invocation, float largest) {
  for (const NamedValue& value : invocation.values) {
    for (const Quantity& component : value.components) {
      const float size = std::abs(from_bits(component.bits));
      if (component.type == ValueType::real && (size > largest || !std::isfinite(size))) return value.place;
    }
  }
  return {};
}

}  // namespace assay::debug
