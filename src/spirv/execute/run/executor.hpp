// A user's shader as a Program over any number type.
#pragma once

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "spirv/execute/make_executor.hpp"
#include "spirv/execute/run/link.hpp"

namespace assay::spirv {

/// One stage, with the memory that one thread runs it in.
template <class F>
class StageRunner {
 public:
  StageRunner(const Code& code, const Draw& draw, const Texture<F>* textures, bool is_vertex)
      : layout_(code,
                {sizeof(BlockOf<F>), block_vectors<F> * sizeof(Word<F>), block_vectors<F> * sizeof(Mask<F>)}),
        slab_(layout_.bytes / sizeof(Line)),
        regions_(layout_.region_masks.size()),
        quads_(!is_vertex && draw.needs_quads()) {
    Linker<F> linker(code, draw, is_vertex, layout_.addresses.data());
    prologue_ = linker.link(code.prologue);
    body_ = linker.link(code.body);
    machine.slab = reinterpret_cast<std::byte*>(slab_.data());
    machine.regions = regions_.data();
    machine.code = &code;
    machine.uniforms = draw.uniforms;
    machine.textures = textures;
    machine.varying_count = draw.shader->varyings.size();
    for (std::size_t depth = 0; depth < regions_.size(); ++depth) {
      regions_[depth].own_mask = Cursor<F, Mask<F>>::at(machine.slab, &layout_.region_masks[depth]);
    }
    regions_[0].blocks = Blocks::first(1);
    machine.lost = regions_[0].own_mask;
  }

  void run(const VertexBatch<F>& batch) {
    const std::size_t elements = batch.elements();
    machine.vertex_batch = &batch;
    run((elements + block_vectors<F> - 1) / block_vectors<F>,
        [&](std::size_t element) { return Mask<F>(element < elements); });
  }

  void run(const FragmentBatch<F>& batch) {
    machine.fragment_batch = &batch;
    run(batch.fragments.size() / block_vectors<F>,
        [&](std::size_t element) { return batch.fragments[element].live; });
  }

  Machine<F> machine;

 private:
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  /// is_live(element) gives the lanes to run.
  void run(std::size_t blocks, const auto& is_live) {
    // A watcher's record of one batch must hold the uniform work too.
    if (Watching<F> || !std::exchange(started_, true)) run_steps(prologue_, 0, 0);
    Region<F>& top = regions_[1];
    for (std::size_t first = 0; first < blocks; first += layout_.blocks) {
      machine.first_element = first * block_vectors<F>;
      top.gather(Blocks::first(std::min(layout_.blocks, blocks - first)),
                 [&](std::size_t lane, int k) ASSAY_INLINE_LAMBDA {
                   Mask<F> live = is_live(machine.first_element + lane / lanes<F> + k);
                   if constexpr (Uncertain<F>) {
                     return possibly(live);
                   } else {
                     return live;
                   }
                 });
      if (quads_) add_helper_lanes(top);
      if (!top.blocks.empty()) run_body(top);
    }
  }

  /// An endless loop reaches the limit far sooner in one block than in many. So when loops run longer than
  /// any has so far, the blocks start again, one by one.
  void run_body(Region<F>& top) {
    const Blocks blocks = top.blocks;
    if (blocks.has_several() && run_steps(body_, 1, patience_)) return;
    for (const std::size_t lane : blocks) {
      top.blocks = Blocks::at_lane(lane);
      if (!run_steps(body_, 1, limits::shader_loop_iterations)) {
        const Place& place = machine.stuck->operation->place;
        fail("{}:{}: a loop did not end within the limit of {} iterations for one {}",
             machine.code->texts[place.file], place.line, limits::shader_loop_iterations,
             machine.vertex_batch != nullptr ? "vertex" : "pixel");
      }
      const int turns = limits::shader_loop_iterations - machine.turns_left;
      patience_ = std::clamp(4 * turns, patience_, limits::shader_loop_iterations);
    }
  }

  /// False if the loops used up their turns.
  bool run_steps(const Routine<F>& routine, std::uint32_t depth, int turns) {
    machine.depth = depth;
    machine.turns_left = turns;
    if constexpr (Uncertain<F>)
      std::fill_n(machine.lost.first, layout_.blocks * block_vectors<F>, Mask<F>(false));
    for (const Step<F>* step = routine.steps.data(); step != nullptr; step = step->run(machine, step)) {
      if constexpr (Watching<F>) {
        if (const Operation* next = step->operation)
          F::at(machine.code->texts[next->place.file].c_str(), next->place.line);
      }
    }
    return machine.turns_left >= 0;
  }

  SlabLayout layout_;
  std::vector<Line> slab_;
  std::vector<Region<F>> regions_;
  Routine<F> prologue_;
  Routine<F> body_;
  bool quads_;
  bool started_ = false;
  int patience_ = 10'000;
};

template <class F>
class Executor final : public Program<F> {
 public:
  Executor(const Draw& draw, const Texture<F>* textures)
      : stages_(Exact<F> ? draw.shader->executable->fast : draw.shader->executable->faithful()),
        vertex_(stages_.vertex, draw, textures, true),
        fragment_(stages_.fragment, draw, textures, false) {}

  void shade(const VertexBatch<F>& batch) override { vertex_.run(batch); }
  void shade(const FragmentBatch<F>& batch) override { fragment_.run(batch); }

 private:
  const Stages& stages_;
  StageRunner<F> vertex_;
  StageRunner<F> fragment_;
};

template <class F>
std::unique_ptr<Program<F>> make_executor(const Draw& draw, const Texture<F>* textures) {
  return std::make_unique<Executor<F>>(draw, textures);
}

}  // namespace assay::spirv
