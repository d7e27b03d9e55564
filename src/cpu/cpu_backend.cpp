#include "cpu/cpu_backend.hpp"

#include <utility>

#include "base/float_environment.hpp"
#include "cpu/job_backend.hpp"
#include "cpu/render_kernels.hpp"
#include "pipeline/nvidia/clear.hpp"
#include "pipeline/pending_clear.hpp"

namespace assay {
namespace {

/// Whether they can go through each tile together, so that what one hides of the other is never shaded.
bool go_together(const Draw& a, const Draw& b) {
  return !a.tests_depth_late() && !b.tests_depth_late() && a.target == b.target && a.blend == b.blend &&
         a.depth == b.depth && a.depth_write == b.depth_write;
}

class CpuBackend final : public JobBackend {
 public:
  explicit CpuBackend(const CpuOptions& options)
      : options_(options), runner_(render_kernels(options.simd)->make_runner()) {}

  void create(std::span<const ImageInfo> images) override {
    slots_.clear();
    for (const ImageInfo& info : images)
      slots_.push_back({info.content, info.content ? Image() : Image(info.size, info.format), info.depth});
  }

  void clear(ImageId id, const Color& color) override {
    const DefaultFloatEnvironment environment;
    Image& image = slots_.at(id).own;
    options_.profile == Profile::nvidia ? nvidia::store_clear_color(image, color)
                                        : image.set_pixel(0, 0, color);
    PendingClear& pending = slots_[id].clear;
    for (int plane = 0; plane < info_of(image.format()).words(); ++plane)
      pending.words[plane] = *image.row(0, plane);
    const std::size_t columns = PendingClear::tiles_along(image.width());
    pending.tiles.assign(columns * PendingClear::tiles_along(image.height()), ~Strips{0});
  }

  void draw(const Draw& draw) override { draw_all({&draw, 1}, DepthAfter::kept); }

  void draw_all(std::span<const Draw> draws, DepthAfter after) override {
    constexpr std::size_t most_together = 128;  // each thread holds a program for each
    const DefaultFloatEnvironment environment;
    std::vector<DrawJob> jobs;
    for (std::size_t next = 1; const Draw& draw : draws) {
      DrawJob& job = jobs.emplace_back(job_with_clears_pending(draw));
      job.keeps_depth = after == DepthAfter::kept || next < draws.size();
      leave_clears_to(job);
      if (next == draws.size() || jobs.size() == most_together || !go_together(draw, draws[next])) {
        runner_->draw(jobs);
        jobs.clear();
      }
      ++next;
    }
  }

  DrawJob job_for(const Draw& draw) override {
    finish_clear(slots_.at(draw.target));
    if (draw.depth) finish_clear(slots_.at(*draw.depth));
    return job_with_clears_pending(draw);
  }

  void run(const DrawJob& job) override {
    const DefaultFloatEnvironment environment;
    runner_->draw({&job, 1});
  }

  void swap(ImageId a, ImageId b) override { std::swap(slots_.at(a), slots_.at(b)); }
  void write(ImageId id, const Image& pixels) override {
    slots_.at(id) = {nullptr, pixels.clone(), slots_.at(id).depth};
  }
  const Image& read(ImageId id) override {
    finish_clear(slots_.at(id));
    return slots_[id].shared ? *slots_[id].shared : slots_[id].own;
  }
  void finish() override {
    for (Slot& slot : slots_) {
      if (!slot.depth) finish_clear(slot);
    }
  }

 private:
  /// A scene's constant images are shared with it, not copied.
  struct Slot {
    std::shared_ptr<const Image> shared;
    Image own;
    bool depth = false;
    PendingClear clear;
  };

  void finish_clear(Slot& slot) {
    if (!slot.clear.tiles.empty()) runner_->finish_clear(slot.own, slot.clear, options_.threads);
  }

  /// Those that it cannot do on its way are done now.
  void leave_clears_to(DrawJob& job) {
    const auto leave_if = [&](bool able, ImageId image) {
      if (!able) finish_clear(slots_[image]);
      return &slots_[image].clear;
    };
    job.target_clear = leave_if(job.draw.mesh != nullptr, job.draw.target);
    if (job.draw.depth) job.depth_clear = leave_if(!job.draw.tests_depth_late(), *job.draw.depth);
  }

  DrawJob job_with_clears_pending(const Draw& draw) {
    Image& target = slots_.at(draw.target).own;
    DrawJob job{draw,
                {},
                target,
                draw.depth ? &slots_.at(*draw.depth).own : nullptr,
                {0, 0, target.width(), target.height()},
                options_.profile,
                options_.threads};
    for (const TextureBinding& binding : draw.textures) {
      std::vector<const Image*>& levels = job.textures.emplace_back();
      for (const ImageId level : binding.levels) levels.push_back(&read(level));
    }
    return job;
  }

  CpuOptions options_;
  std::unique_ptr<DrawRunner> runner_;
  std::vector<Slot> slots_;
};

}  // namespace

std::unique_ptr<JobBackend> make_job_backend(const CpuOptions& options) {
  return std::make_unique<CpuBackend>(options);
}

std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options) { return make_job_backend(options); }

}  // namespace assay
