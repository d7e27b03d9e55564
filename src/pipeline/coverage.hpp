// Which pixel centres of a tile snapped triangles cover, by Direct3D's top-left rule, in exact integers.
#pragma once

#include "number/permute.hpp"
#include "pipeline/hit_list.hpp"
#include "pipeline/triangles.hpp"

namespace assay {

/// Not negative for the pixels on the inner side of an edge: at_origin + per_x·dx + per_y·dy.
template <Exact F>
struct EdgeFunction {
  Word<F> at_origin;  // all three are two's complement
  Word<F> per_x;
  Word<F> per_y;

  /// The triangle lies to the right of from → to. Valid for a tile's worth of pixels from (x, y).
  ASSAY_INLINE static EdgeFunction of(const GridPoint<F>& from, const GridPoint<F>& to, std::uint32_t x,
                                      std::uint32_t y) {
    const auto whole_pixels = [](Word<F> length) ASSAY_INLINE_LAMBDA {
      return signed_shift_right(length, Word<F>(std::uint32_t{subpixel_bits}));
    };
    const auto to_centre = [](Word<F> place)
                               ASSAY_INLINE_LAMBDA { return subpixels / 2U - (place & (subpixels - 1U)); };
    const Word<F> a = from.y - to.y;
    const Word<F> b = to.x - from.x;
    // A centre exactly on the edge is inside only if it is a left edge, or a horizontal top one.
    const Word<F> tie = select(signed_less(Word<F>(0U), select(a == 0U, b, a)), Word<F>(0U), Word<F>(1U));
    // First to the centre of from's own pixel. Centres are whole pixels apart, so the low bits never change
    // the sign.
    const Word<F> nearby = whole_pixels(a * to_centre(from.x) + b * to_centre(from.y) - tie);
    const Word<F> dx = x - whole_pixels(from.x);
    const Word<F> dy = y - whole_pixels(from.y);
    // Where a word could overflow, the sign is the same all over the tile.
    const F rough = from_int(a) * from_int(dx) + from_int(b) * from_int(dy);
    const Word<F> far = (to_bits(rough) & 0x80000000U) | 0x40000000U;
    return {select(abs(rough) > 0x1.fcp29F, far, nearby + a * dx + b * dy), a, b};
  }

  [[nodiscard]] ASSAY_INLINE Word<F> at(Word<F> dx, Word<F> dy) const {
    return at_origin + per_x * dx + per_y * dy;
  }
};

/// Works in two steps, each on full vectors: a list of the blocks that each triangle may reach, then their
/// pixels.
template <Exact F>
class TileCoverage {
 public:
  void begin(int tile_x, int tile_y, const Rect& scissor) {
    left_ = tile_x * tile_side;
    top_ = tile_y * tile_side;
    rect_ = {std::max(left_, scissor.left), std::max(top_, scissor.top),
             std::min(left_ + tile_side, scissor.right), std::min(top_ + tile_side, scissor.bottom)};
  }

  /// Appends the hits of the `chosen` lanes, whose bounds reach the tile. Lane 0 is triangle `first` of the
  /// list.
  void find(const Triangles<F>& triangles, std::uint32_t chosen, std::uint32_t first, HitList<F>& hits) {
    const auto& [p, q, r] = triangles.corners;
    edges_ = {Edge::of(p, q, left_, top_), Edge::of(q, r, left_, top_), Edge::of(r, p, left_, top_)};
    const Vec2<F> to_tile{static_cast<float>(left_) - from_int(p.x) * (1.0F / subpixels),
                          static_cast<float>(top_) - from_int(p.y) * (1.0F / subpixels)};
    const std::size_t count = list_blocks(triangles.bounds(rect_), chosen);
    for (std::size_t n = 0; n < count; n += lanes<F>) {
      const Word<F> listed = Access::load(&listed_[n]);
      const Word<F> lane = (listed >> 8) & (lanes<F> - 1U);
      const Word<F> x = (listed << 2) & 60U;
      const Word<F> y = (listed >> 2) & 60U;
      const Edges edges = each_edge(
          [&](Word<F> word) ASSAY_INLINE_LAMBDA { return to_bits(permute(from_bits(word), lane)); });
      hits.append(Access::lane_index() < static_cast<std::uint32_t>(count - n),
                  covered_pixels(edges, x, y) | (listed & 255U) << 16, lane + first,
                  {permute(to_tile.x, lane) + from_int(x), permute(to_tile.y, lane) + from_int(y)});
    }
  }

  /// Bounds keep whole blocks out of the scissor's way, which leaves those that it cuts.
  void cut(HitList<F>& hits) const {
    if ((rect_.left | rect_.top | rect_.right | rect_.bottom) % 4 == 0) return;
    for (std::uint32_t& pixels : std::span(hits.pixels.data(), hits.size)) {
      const Block at = TileOrigin{left_, top_}.block(pixels);
      pixels &= (square_columns_inside(at.x, rect_.left, rect_.right) &
                 square_rows_inside(at.y, rect_.top, rect_.bottom)) |
                ~0xffffU;
    }
    hits.drop_empty();
  }

 private:
  using Access = LaneAccess<F>;
  using Layout = BlockLayout<F>;
  using Edge = EdgeFunction<F>;
  using Edges = std::array<Edge, 3>;
  static constexpr BlockShape square = BlockShape::square;

  /// For each width less one, the first 16 blocks of a rectangle that wide.
  alignas(64) static constexpr auto rectangles = [] {
    std::array<std::array<std::uint32_t, block_pixels>, tile_blocks_across> blocks{};
    for (std::uint32_t width = 1; width <= tile_blocks_across; ++width) {
      for (std::uint32_t i = 0; i < block_pixels; ++i)
        blocks[width - 1][i] = i / width * tile_blocks_across + i % width;
    }
    return blocks;
  }();

  ASSAY_INLINE Edges each_edge(const auto& change) const {
    const auto changed = [&](const Edge& edge) ASSAY_INLINE_LAMBDA {
      return Edge{change(edge.at_origin), change(edge.per_x), change(edge.per_y)};
    };
    return {changed(edges_[0]), changed(edges_[1]), changed(edges_[2])};
  }

  /// A BlockMask in each lane, for the block at (x, y).
  ASSAY_INLINE static Word<F> covered_pixels(const Edges& edges, Word<F> x, Word<F> y) {
    std::array<Word<F>, 3> row{edges[0].at(x, y), edges[1].at(x, y), edges[2].at(x, y)};
    Word<F> outside = 0U;
    ASSAY_UNROLL
    for (int dy = 0; dy < 4; ++dy) {
      std::array<Word<F>, 3> value = row;
      ASSAY_UNROLL
      for (int dx = 0; dx < 4; ++dx) {
        outside = outside >> 1 | ((value[0] | value[1] | value[2]) & 0x80000000U);
        ASSAY_UNROLL
        for (int e = 0; e < 3; ++e) value[e] = value[e] + edges[e].per_x;
      }
      ASSAY_UNROLL
      for (int e = 0; e < 3; ++e) row[e] = row[e] + edges[e].per_y;
    }
    return ~outside >> 16;
  }

  /// Fills listed_, and gives its length. A small triangle lists all the blocks of its bounds.
  ASSAY_INLINE std::size_t list_blocks(const Bounds<F>& bounds, std::uint32_t chosen) {
    const auto in_blocks = [](F pixel, int origin) ASSAY_INLINE_LAMBDA {
      return (round_to_int(pixel) - static_cast<std::uint32_t>(origin)) >> 2;
    };
    blocks_ = {in_blocks(bounds.left, left_), in_blocks(bounds.top, top_), in_blocks(bounds.right, left_),
               in_blocks(bounds.bottom, top_)};
    const Word<F> last_column = blocks_.right - blocks_.left;
    const Word<F> area = (last_column + 1U) * (blocks_.bottom - blocks_.top + 1U);
    const Word<F> first = Access::lane_index() << 8 | blocks_.top << 4 | blocks_.left;
    std::uint32_t* next = listed_.data();
    for (; chosen != 0; chosen &= chosen - 1) {
      const std::size_t lane = std::countr_zero(chosen);
      if (lane_of<std::uint32_t>(area, lane) > block_pixels) {
        next = list_large(lane, next);
        continue;
      }
      const std::uint32_t* blocks = rectangles[lane_of<std::uint32_t>(last_column, lane)].data();
      ASSAY_UNROLL
      for (int i = 0; i < block_pixels; i += lanes<F>)
        Access::store(Access::load(blocks + i) + lane_of<std::uint32_t>(first, lane), next + i);
      next += lane_of<std::uint32_t>(area, lane);
    }
    return next - listed_.data();
  }

  /// A tile is 4x4 patches, and a patch 4x4 blocks. Those that lie wholly outside an edge are left out.
  [[gnu::noinline]] std::uint32_t* list_large(std::size_t lane, std::uint32_t* next) const {
    const auto own = [&](const Word<F>& word)
                         ASSAY_INLINE_LAMBDA { return Word<F>(lane_of<std::uint32_t>(word, lane)); };
    const auto own_edge = [&](const Edge& edge) ASSAY_INLINE_LAMBDA {
      return Edge{own(edge.at_origin), own(edge.per_x), own(edge.per_y)};
    };
    const Edges edges{own_edge(edges_[0]), own_edge(edges_[1]), own_edge(edges_[2])};
    const Bounds<Word<F>> bounds{own(blocks_.left), own(blocks_.top), own(blocks_.right),
                                 own(blocks_.bottom)};
    // The squares of `side` blocks, from the given block, of which each edge has the innermost pixel inside
    // it.
    const auto reached = [&](Word<F> column, Word<F> row, std::uint32_t side) ASSAY_INLINE_LAMBDA {
      Word<F> signs = (bounds.right - column) | (bounds.bottom - row) | (column + (side - 1) - bounds.left) |
                      (row + (side - 1) - bounds.top);
      ASSAY_UNROLL
      for (const Edge& edge : edges) {
        const auto inward = [&](Word<F> step) ASSAY_INLINE_LAMBDA {
          return select(signed_less(step, Word<F>(0U)), Word<F>(0U), Word<F>(4 * side - 1));
        };
        signs = signs | edge.at((column << 2) + inward(edge.per_x), (row << 2) + inward(edge.per_y));
      }
      return signed_less(Word<F>(~0U), signs);
    };
    BlockMask patches = Layout::bits_where([&](int i) ASSAY_INLINE_LAMBDA {
      return reached(Layout::column(square, i) << 2, Layout::row(square, i) << 2, 4);
    });
    for (; patches != 0; patches &= patches - 1) {
      const auto patch = static_cast<std::uint32_t>(std::countr_zero(patches));
      for (int i = 0; i < Layout::elements; ++i) {
        const Word<F> column = Layout::column(square, i) + patch % 4 * 4;
        const Word<F> row = Layout::row(square, i) + patch / 4 * 4;
        const Mask<F> kept = reached(column, row, 1);
        Access::store(Access::compress(kept, row << 4 | column | static_cast<std::uint32_t>(lane << 8)),
                      next);
        next += std::popcount(mask_bits(kept));
      }
    }
    return next;
  }

  Edges edges_;
  Bounds<Word<F>> blocks_;  // of each triangle, within the tile
  /// Each is a lane times 256, plus a block's number.
  std::array<std::uint32_t, lanes<F> * tile_blocks + block_pixels> listed_{};
  Rect rect_;
  int left_ = 0;
  int top_ = 0;
};

}  // namespace assay
