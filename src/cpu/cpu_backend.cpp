#include "cpu/cpu_backend.hpp"

#include <algorithm>

#include "base/float_environment.hpp"
#include "base/parallel.hpp"
#include "cpu/job_backend.hpp"
#include "cpu/render_kernels.hpp"
#include "pipeline/nvidia/clear.hpp"

namespace assay {
namespace {

class CpuBackend final : public JobBackend {
 public:
  explicit CpuBackend(const CpuOptions& options)
      : options_(options), runner_(render_kernels(options.simd)->make_runner()) {}

  void create(std::span<const ImageInfo> images) override {
    slots_.clear();
    for (const ImageInfo& info : images)
      slots_.push_back({info.content, info.content ? Image() : Image(info.size, info.format)});
  }

  void clear(ImageId id, const Color& color) override {
    constexpr int rows_at_once = 64;
    const DefaultFloatEnvironment environment;
    Image& image = slots_.at(id).own;
    options_.profile == Profile::nvidia ? nvidia::store_clear_color(image, color)
                                        : image.set_pixel(0, 0, color);
    std::array<std::uint32_t, 4> words{};
    const int planes = info_of(image.format()).words();
    for (int plane = 0; plane < planes; ++plane) words[plane] = *image.row(0, plane);
    parallel_for((image.height() + rows_at_once - 1) / rows_at_once, options_.threads, [&](int band, int) {
      const int top = band * rows_at_once;
      const int bottom = std::min(top + rows_at_once, image.height());
      for (int plane = 0; plane < planes; ++plane)
        std::fill(image.row(top, plane), image.row(bottom, plane), std::uint32_t{words[plane]});
    });
  }

  void draw(const Draw& draw) override { run(job_for(draw)); }

  DrawJob job_for(const Draw& draw) override {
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

  void run(const DrawJob& job) override {
    const DefaultFloatEnvironment environment;
    runner_->draw(job);
  }

  void swap(ImageId a, ImageId b) override { std::swap(slots_.at(a), slots_.at(b)); }
  void write(ImageId id, const Image& pixels) override { slots_.at(id) = {nullptr, pixels.clone()}; }
  const Image& read(ImageId id) override {
    return slots_.at(id).shared ? *slots_[id].shared : slots_[id].own;
  }
  void finish() override {}

 private:
  /// A scene's constant images are shared with it, not copied.
  struct Slot {
    std::shared_ptr<const Image> shared;
    Image own;
  };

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
