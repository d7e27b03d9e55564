// Values, steps and places as people read them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "debug/trace_draw.hpp"

namespace assay::debug {

/// The fewest digits that name the float. Every NaN is "nan", since its sign differs between CPUs.
std::string float_text(float value);
std::string value_text(const Quantity& value);
/// Eight hex digits, with NaN made canonical.
std::string bits_text(const Quantity& value);
/// "(1, 0.5, 0)", to six digits. One number has no brackets.
std::string tuple_text(std::span<const float> values);

/// "pow(x, 5)", with each operand's text given.
std::string expression_text(Operation operation, const std::vector<std::string>& operands);
/// "pow(-0.5, 5) = nan"
std::string worked_text(const Step& step);

/// "file:line"
std::string place_text(const SourcePlace& place);
/// The line of a user's shader, as a compiler quotes it; empty if it cannot be read.
std::string quoted_source(const SourcePlace& place);

std::string_view name_of(Fate fate);
std::string sampler_text(const Fetch& fetch);
/// The equation of the colour channels, such as "source * source_alpha + target".
std::string blend_text(const BlendEquation& equation);

/// "1 pixel", "1,024 pixels"
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = "");

/// Left-aligned columns, two spaces apart. A row of one cell stands outside the columns.
std::string table_text(const std::vector<std::vector<std::string>>& rows, std::string_view indent);

}  // namespace assay::debug
