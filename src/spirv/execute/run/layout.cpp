#include "spirv/execute/run/layout.hpp"

#include <algorithm>

namespace assay::spirv {
namespace {

// Slots are reused last in, first out, so the ones in use at a time are far fewer than all.
constexpr std::size_t preferred_slab_bytes = 96 << 10;

std::size_t deepest_region(const Code& code) {
  std::size_t depth = 1;
  std::size_t deepest = 1;
  for (const Operation& operation : code.body) {
    if (operation.code == Opcode::enter || operation.code == Opcode::loop)
      deepest = std::max(deepest, ++depth);
    if (operation.code == Opcode::leave) --depth;
  }
  return deepest;
}

}  // namespace

SlabLayout::SlabLayout(const Code& code, const std::array<std::size_t, 3>& block_bytes) {
  std::size_t bytes_a_block = 0;
  for (std::size_t kind = 0; kind < 3; ++kind) bytes_a_block += code.slot_counts[1][kind] * block_bytes[kind];
  blocks = most_blocks * bytes_a_block > preferred_slab_bytes ? fewest_blocks : most_blocks;

  const auto reserve = [&](std::size_t size) {
    const std::size_t start = bytes;
    bytes += (size + 63) / 64 * 64;
    return start;
  };
  const auto slot_bytes = [&](bool varying, std::size_t kind) {
    // The spare block keeps the slots from all starting in the same few cache sets.
    return block_bytes[kind] * (varying ? blocks + 1 : 1);
  };
  std::array<std::array<std::size_t, 3>, 2> starts{};
  for (std::size_t varying = 0; varying < 2; ++varying) {
    for (std::size_t kind = 0; kind < 3; ++kind)
      starts[varying][kind] = reserve(code.slot_counts[varying][kind] * slot_bytes(varying != 0, kind));
  }
  region_masks.resize(deepest_region(code) + 1);
  for (Address& mask : region_masks)
    mask = {static_cast<std::uint32_t>(reserve(slot_bytes(true, static_cast<std::size_t>(Kind::mask)))), ~0U};

  const auto append = [&](const Values& values) {
    for (const Value value : values) {
      const Slot& slot = code.slots[value];
      const auto kind = static_cast<std::size_t>(slot.kind);
      const std::size_t offset =
          starts[slot.varying ? 1 : 0][kind] + slot.index * slot_bytes(slot.varying, kind);
      addresses.push_back({static_cast<std::uint32_t>(offset), slot.varying ? ~0U : 0U});
    }
  };
  for (const auto* list : {&code.prologue, &code.body}) {
    for (const Operation& operation : *list) {
      append(operation.results);
      append(operation.operands);
    }
  }
}

}  // namespace assay::spirv
