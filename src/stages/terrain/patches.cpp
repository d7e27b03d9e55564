#include "stages/terrain/patches.hpp"

namespace assay {
namespace {

constexpr int largest_patch = 32;
static_assert(2 * largest_patch * largest_patch <= Mesh::part_triangles);

/// The side that overshoots the grid least.
int patch_side(int cells) {
  if (cells <= largest_patch) return cells;
  const auto overshoot = [&](int side) { return (side - cells % side) % side; };
  int best = largest_patch;
  for (int side = largest_patch; side >= largest_patch / 2; --side) {
    if (overshoot(side) < overshoot(best)) best = side;
  }
  return best;
}

AttributeBuffer lattice(int points, int spacing) {
  AttributeBuffer buffer{.layout = {2}};
  for (int z = 0; z < points; ++z) {
    for (int x = 0; x < points; ++x) {
      buffer.values.insert(buffer.values.end(),
                           {static_cast<float>(x * spacing), static_cast<float>(z * spacing)});
    }
  }
  return buffer;
}

}  // namespace

void cover_with_patches(Draw& draw, int cells) {
  const int side = patch_side(cells);
  const std::uint32_t row = side + 1;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t z = 0; z + 1 < row; ++z) {
    for (std::uint32_t at = z * row; at + 1 < (z + 1) * row; ++at) {
      indices.insert(indices.end(), {at, at + row, at + 1, at + 1, at + row, at + row + 1});
    }
  }
  draw.mesh = std::make_shared<const Mesh>(lattice(side + 1, 1), std::move(indices));
  draw.instances = lattice((cells + side - 1) / side, side);
  draw.instance_count = draw.instances.size();
}

}  // namespace assay
