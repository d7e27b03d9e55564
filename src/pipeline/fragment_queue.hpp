// Holds a batch of blocks while it is filled, then shades them and writes them in order.
#pragma once

#include <array>
#include <vector>

#include "pipeline/output.hpp"

namespace assay {

inline BlockShape block_shape(const DrawJob& job) {
  const bool square = job.draw.mesh || job.draw.needs_quads() || job.draw.shader->branches;
  return square ? BlockShape::square : BlockShape::row;
}

template <Exact F>
class FragmentQueue {
 public:
  using Layout = BlockLayout<F>;

  void begin(const DrawJob& job, Program<F>& program) {
    const Shader& shader = *job.draw.shader;
    job_ = &job;
    program_ = &program;
    write_ = fragment_writer<F>(job.target.format(), job.draw.blend, job.profile);
    shape_ = block_shape(job);
    tests_depth_ = job.depth != nullptr && job.draw.tests_depth_late();
    const std::size_t needed = job.draw.mesh ? fragments_.size() * shader.varyings.size() : 0;
    if (varyings_.size() < needed) varyings_.resize(needed);
    const Size size = job.target.size();
    inverse_size_ = {1.0F / static_cast<float>(size.width), 1.0F / static_cast<float>(size.height)};
  }

  [[nodiscard]] BlockShape shape() const { return shape_; }
  /// Whether the depth test has to wait for the shader, and so is made here.
  [[nodiscard]] bool tests_depth() const { return tests_depth_; }

  ASSAY_INLINE void set(int slot, Block block) {
    blocks_[slot] = block;
    ASSAY_UNROLL
    for (int element = 0; element < Layout::elements; ++element)
      fragment(slot, element).live = Layout::lanes_of(block.covered, element);
  }
  /// `shape` is the queue's, which the caller knows as a constant.
  ASSAY_INLINE void set_coords(int slot, BlockShape shape, int x, int y) {
    ASSAY_UNROLL
    for (int element = 0; element < Layout::elements; ++element) {
      const Vec2<F> centre = Layout::centre(shape, element);
      fragment(slot, element).coord = {from_int(Word<F>(static_cast<std::uint32_t>(x))) + centre.x,
                                       from_int(Word<F>(static_cast<std::uint32_t>(y))) + centre.y};
    }
  }
  ASSAY_INLINE Fragment<F>& fragment(int slot, int element) {
    return fragments_[slot * Layout::elements + element];
  }
  /// As FragmentBatch has them.
  ASSAY_INLINE F* varyings() { return varyings_.data(); }

  /// The first `count` slots.
  void shade_and_write(int count) {
    program_->shade(FragmentBatch<F>{shape_, std::span(fragments_.data(), count * Layout::elements),
                                     varyings_.data(), inverse_size_});
    if (tests_depth_) test_late(count);
    write_(*job_, shape_, std::span(blocks_.data(), count), fragments_.data());
  }

 private:
  void test_late(int count) {
    const std::ptrdiff_t stride = job_->depth->stride();
    const bool writes = job_->draw.depth_write;
    for (int slot = 0; slot < count; ++slot) {
      for (int element = 0; element < Layout::elements; ++element) {
        Fragment<F>& shaded = fragment(slot, element);
        if (!any(shaded.live)) continue;
        std::uint32_t* const corner = job_->depth->row(blocks_[slot].y) + blocks_[slot].x;
        F stored = from_bits(Layout::load(corner, stride, shape_, element));
        shaded.live = test_depth(saturate(shaded.depth), shaded.live, writes, stored);
        if (writes) Layout::store(to_bits(stored), corner, stride, shape_, element);
      }
    }
  }

  std::array<Fragment<F>, batch_blocks * Layout::elements> fragments_{};
  std::array<Block, batch_blocks> blocks_;
  std::vector<F> varyings_;
  const DrawJob* job_ = nullptr;
  Program<F>* program_ = nullptr;
  WriteFragments<F> write_ = nullptr;
  BlockShape shape_ = BlockShape::row;
  bool tests_depth_ = false;
  Vec2<float> inverse_size_{};
};

}  // namespace assay
