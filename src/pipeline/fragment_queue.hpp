// Collects blocks of fragments until there is a batch, then shades and writes them in order.
#pragma once

#include <array>
#include <vector>

#include "pipeline/output.hpp"

namespace assay {

template <Exact F>
class FragmentQueue {
 public:
  using Layout = BlockLayout<F>;

  void begin(const DrawJob& job, Program<F>& program) {
    const Shader& shader = *job.draw.shader;
    job_ = &job;
    program_ = &program;
    write_ = fragment_writer<F>(job.target.format(), job.draw.blend);
    const bool square = job.draw.mesh || job.draw.needs_quads() || shader.branches;
    shape_ = square ? BlockShape::square : BlockShape::row;
    tests_depth_ = job.depth != nullptr && (!job.draw.mesh || shader.discards || shader.writes_depth);
    varying_count_ = job.draw.mesh ? static_cast<int>(shader.varyings.size()) : 0;
    varyings_.resize(fragments_.size() * varying_count_);
    size_ = 0;
  }

  [[nodiscard]] BlockShape shape() const { return shape_; }
  /// Whether the depth test has to wait for the shader, and so is made here.
  [[nodiscard]] bool tests_depth() const { return tests_depth_; }
  [[nodiscard]] int size() const { return size_; }

  /// Gives the new block's slot. There must be fewer than batch_blocks.
  ASSAY_INLINE int push(const Block& block) {
    blocks_[size_] = block;
    return size_++;
  }
  ASSAY_INLINE Block& block(int slot) { return blocks_[slot]; }
  ASSAY_INLINE Fragment<F>& fragment(int slot, int element) {
    return fragments_[slot * Layout::elements + element];
  }
  ASSAY_INLINE F* varyings(int slot) { return varyings_.data() + slot * Layout::elements * varying_count_; }

  void flush() {
    if (size_ == 0) return;
    const std::span<const Block> blocks(blocks_.data(), size_);
    for (int element = 0; element < Layout::elements; ++element) {
      const Vec2<F> centre = Layout::centre(shape_, element);
      Fragment<F>* next = &fragment(0, element);
      for (const Block& at : blocks) {
        next->coord = {from_int(Word<F>(static_cast<std::uint32_t>(at.x))) + centre.x,
                       from_int(Word<F>(static_cast<std::uint32_t>(at.y))) + centre.y};
        next->live = Layout::lanes_of(at.covered, element);
        next += Layout::elements;
      }
    }
    const Size size = job_->target.size();
    program_->shade(
        FragmentBatch<F>{shape_,
                         std::span(fragments_.data(), size_ * Layout::elements),
                         varyings_.data(),
                         {1.0F / static_cast<float>(size.width), 1.0F / static_cast<float>(size.height)}});
    if (tests_depth_) test_depth();
    write_(*job_, shape_, blocks, fragments_.data());
    size_ = 0;
  }

 private:
  void test_depth() {
    const DepthBuffer buffer(*job_->depth, job_->draw.depth_write);
    for (int slot = 0; slot < size_; ++slot) {
      for (int element = 0; element < Layout::elements; ++element) {
        Fragment<F>& shaded = fragment(slot, element);
        shaded.live = buffer.test(blocks_[slot], shape_, element, saturate(shaded.depth), shaded.live);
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
  int varying_count_ = 0;
  int size_ = 0;
};

}  // namespace assay
