#include "stages/shader/uniform_values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace assay {
namespace {

using spirv::Uniform;
using Kind = Uniform::Kind;

bool holds_structures(const Uniform& shape) {
  return shape.kind == Kind::structure || (shape.kind == Kind::array && holds_structures(shape.members[0]));
}

std::size_t number_count(const Uniform& shape) {
  return std::size_t{shape.rows} *
         (shape.kind == Kind::array ? number_count(shape.members[0]) : shape.columns);
}

std::string shape_text(const Uniform& shape) {
  if (shape.kind == Kind::array)
    return fmt::format("{} elements, each {}", shape.rows, shape_text(shape.members[0]));
  if (shape.rows > 1) return fmt::format("{} rows of {} numbers", shape.rows, shape.columns);
  return shape.columns == 1 ? "one number" : fmt::format("{} numbers", shape.columns);
}

std::uint32_t number_bits(const Uniform& shape, double x, const Value& blamed) {
  if (shape.kind == Kind::floats) return std::bit_cast<std::uint32_t>(static_cast<float>(x));
  if (blamed.varies()) x = std::round(x);
  const bool is_signed = shape.kind == Kind::ints;
  if (x != std::floor(x) || x < (is_signed ? -0x1p31 : 0) || x >= (is_signed ? 0x1p31 : 0x1p32)) {
    blamed.fail("`{}` is a 32-bit {} integer, and cannot be {}", shape.name,
                is_signed ? "signed" : "unsigned", x);
  }
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(x));
}

std::set<std::string> member_names(const Uniform& structure) {
  std::set<std::string> names;
  for (const Uniform& member : structure.members) names.insert(member.name);
  return names;
}

bool is_plain_table(const Value& value) {
  return value.type() == Node::Type::table && !value.is_curve() && !is_builtin(value);
}

/// A list of rows with the right total may still be the transpose.
void check_rows(const Uniform& shape, const Value& value) {
  const std::vector<Value> rows = value.type() == Node::Type::list ? value.items() : std::vector<Value>();
  if (shape.kind == Kind::array || shape.rows == 1 || rows.empty() || rows[0].type() != Node::Type::list)
    return;
  for (const Value& row : rows) {
    if (row.numbers(0).size() != shape.columns) row.fail("`{}` takes {}", shape.name, shape_text(shape));
  }
}

}  // namespace

void store_numbers(const Uniform& shape, std::span<const double> numbers, const Value& blamed,
                   std::byte* bytes) {
  const bool fills = numbers.size() == 1 && shape.rows == 1 && shape.kind != Kind::array;
  if (!fills && numbers.size() != number_count(shape)) {
    blamed.fail("`{}` takes {}, but {} given", shape.name, shape_text(shape),
                numbers.size() == 1 ? "one number is" : fmt::format("{} numbers are", numbers.size()));
  }
  const std::size_t per_row = numbers.size() / shape.rows;
  for (std::uint32_t r = 0; r < shape.rows; ++r, bytes += shape.row_stride) {
    const std::span<const double> row = numbers.subspan(r * per_row, per_row);
    if (shape.kind == Kind::array) {
      store_numbers(shape.members[0], row, blamed, bytes);
      continue;
    }
    for (std::uint32_t c = 0; c < shape.columns; ++c) {
      const std::uint32_t bits = number_bits(shape, row[fills ? 0 : c], blamed);
      std::memcpy(bytes + c * shape.column_stride, &bits, sizeof bits);
    }
  }
}

void require_known(const Value& table, const std::set<std::string>& names, std::string_view kind) {
  for (const Value& member : table.items()) {
    if (names.contains(member.key())) continue;
    const std::string known =
        names.empty() ? "it has none" : fmt::format("it has: {}", fmt::join(names, ", "));
    member.fail("the shader has no {} \"{}\"; {}", kind, member.key(), known);
  }
}

class UniformValues::Binder {
 public:
  Binder(const Value& uniforms, const Builtins& builtins, std::vector<Binding>& bindings)
      : uniforms_(uniforms), builtins_(builtins), bindings_(bindings) {}

  /// A member is known by its own name, and also inside a table named after the block's instance.
  void bind_block(const Uniform& block) {
    const std::set<std::string> members = member_names(block);
    const Value table = uniforms_[block.name];
    const bool qualified = table.given() && !members.contains(block.name) && is_plain_table(table);
    if (qualified) require_known(table, members, "uniform");
    for (const Uniform& member : block.members) {
      const Value& from = qualified && table[member.name].given() ? table : uniforms_;
      bind(member, block.offset + member.offset, from[member.name], member.name);
    }
  }

  void require_all() const {
    if (missing_.empty()) return;
    uniforms_.fail("the shader uses {} with no value; add to `uniforms`: {}",
                   missing_.size() == 1 ? "a uniform" : "uniforms", fmt::join(missing_, ", "));
  }

 private:
  void bind(const Uniform& shape, std::uint32_t offset, const Value& value, const std::string& path) {
    if (!value.given() && !shape.used) return;
    if (shape.kind == Kind::structure) {
      if (value.given() && !is_plain_table(value))
        value.fail("`{}` is a structure, so its value is a table", path);
      require_known(value, member_names(shape), "member");
      for (const Uniform& member : shape.members) {
        bind(member, offset + member.offset, value[member.name], path + "." + member.name);
      }
    } else if (!value.given()) {
      bind_automatic(shape, offset, path);
    } else if (holds_structures(shape)) {
      const std::vector<Value> elements = value.items();
      if (value.type() != Node::Type::list || elements.size() != shape.rows) {
        value.fail("`{}` takes a list of {} elements", path, shape.rows);
      }
      for (std::uint32_t e = 0; e < shape.rows; ++e) {
        bind(shape.members[0], offset + e * shape.row_stride, elements[e], fmt::format("{}[{}]", path, e));
      }
    } else if (is_builtin(value)) {
      bindings_.push_back({shape, offset, builtins_.read(value, shape), value});
    } else {
      if (is_plain_table(value))
        value.fail("a table here needs one of the keys: keys, builtin, size, texel_size");
      check_rows(shape, value);
      bindings_.push_back(
          {shape, offset, [value](const Moment& now) { return value.numbers(now.time); }, value});
    }
  }

  void bind_automatic(const Uniform& shape, std::uint32_t offset, const std::string& path) {
    if (NumberSource source = builtins_.automatic(path, shape)) {
      bindings_.push_back({shape, offset, std::move(source), uniforms_});
    } else {
      missing_.insert(holds_structures(shape) ? path : fmt::format("{} ({})", path, shape_text(shape)));
    }
  }

  Value uniforms_;
  const Builtins& builtins_;
  std::vector<Binding>& bindings_;
  std::set<std::string> missing_;
};

UniformValues::UniformValues(const Value& uniforms, const spirv::UserProgram& program,
                             const Builtins& builtins) {
  require_known(uniforms, program.declared_uniforms, "uniform");
  Binder binder(uniforms, builtins, bindings_);
  for (const Uniform& block : program.blocks) binder.bind_block(block);
  binder.require_all();
  if (!program.code.blocks.empty())
    size_ = program.code.blocks.back().offset + program.code.blocks.back().size;
  static_cast<void>(bytes({.rate = 1}));  // so that a wrong shape is found before any frame is drawn
}

std::vector<std::byte> UniformValues::bytes(const Moment& now) const {
  std::vector<std::byte> all(size_);
  for (const Binding& binding : bindings_) {
    store_numbers(binding.shape, binding.source(now), binding.blamed, all.data() + binding.offset);
  }
  return all;
}

}  // namespace assay
