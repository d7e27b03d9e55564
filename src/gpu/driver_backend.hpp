// The half of a GPU backend that is the same for every API: which objects exist, and when they are stale.
#pragma once

#include <map>
#include <utility>

#include "base/fail.hpp"
#include "gpu/driver.hpp"
#include "gpu/gpu_backend.hpp"

namespace assay::gpu {

template <class Driver>
class DriverBackend final : public GpuBackend {
 public:
  explicit DriverBackend(const Driver::Adapter& adapter) : device_(adapter.device), driver_(adapter) {}

  [[nodiscard]] const GpuDevice& device() const override { return device_; }

  void create(std::span<const ImageInfo> images) override {
    finish();
    chains_.clear();
    slots_.clear();
    for (const ImageInfo& image : images) {
      if (std::max(image.size.width, image.size.height) > device_.max_image_side) {
        fail("image '{}' is {}x{}, and {} allows {} pixels a side", image.name, image.size.width,
             image.size.height, device_.name, device_.max_image_side);
      }
      slots_.push_back({driver_.make_texture({image.size, image.format, image.depth, !image.content})});
      if (image.content) write(slots_.size() - 1, *image.content);
    }
  }

  void clear(ImageId image, const Color& color) override { driver_.clear(change(image), color); }

  void draw(const Draw& draw) override {
    if (draw.mesh && (draw.mesh->triangle_count() == 0 || draw.instance_count == 0)) return;
    try {
      driver_.draw(draw, objects_of(draw));
    } catch (const Error& error) {
      fail("pass '{}': {}", draw.pass, error.what());
    }
  }

  void swap(ImageId a, ImageId b) override { std::swap(change(a), change(b)); }

  void write(ImageId image, const Image& pixels) override {
    Texture& texture = change(image);
    if (pixels.size() != texture.info.size || pixels.format() != texture.info.format) {
      fail("the pixels written to an image must have its size and format");
    }
    driver_.upload(texture, pixels);
  }

  const Image& read(ImageId image) override {
    Slot& slot = slots_.at(image);
    if (slot.pixels_time < slot.change_time) {
      if (slot.pixels.width() == 0) slot.pixels = Image(slot.texture.info.size, slot.texture.info.format);
      driver_.download(slot.texture, slot.pixels);
      slot.pixels_time = clock_;
      finish();
    }
    return slot.pixels;
  }

  void finish() override {
    driver_.finish();
    const auto is_orphan = [](const auto& entry) { return entry.first.use_count() == 1; };
    std::erase_if(programs_, is_orphan);
    std::erase_if(meshes_, is_orphan);
  }

 private:
  using Texture = Driver::Texture;
  /// Counts changes to images. A copy is stale if it is older than its source's last change.
  using Time = std::uint64_t;

  struct Slot {
    Texture texture;
    Time change_time = 1;
    Image pixels;
    Time pixels_time = 0;
  };

  /// A mipmapped copy of several images.
  struct Chain {
    Texture texture;
    Time time = 0;
  };

  Texture& change(ImageId image) {
    slots_.at(image).change_time = ++clock_;
    return slots_[image].texture;
  }

  template <class Map, class Make>
  static auto& cached(Map& map, const Map::key_type& key, Make make) {
    auto found = map.find(key);
    if (found == map.end()) found = map.emplace(key, make()).first;
    return found->second;
  }

  Texture& texture_of(const std::vector<ImageId>& levels) {
    Texture& largest = slots_.at(levels.at(0)).texture;
    if (levels.size() == 1) return largest;
    const int count = static_cast<int>(levels.size());
    Chain& chain = cached(chains_, levels, [&] {
      return Chain{driver_.make_texture({largest.info.size, largest.info.format, false, false, count})};
    });
    for (int level = 0; level < count; ++level) {
      Slot& slot = slots_.at(levels[level]);
      if (chain.time < slot.change_time) driver_.copy_to_level(slot.texture, chain.texture, level);
    }
    chain.time = clock_;
    return chain.texture;
  }

  Geometry<Driver> make_geometry(const Mesh& mesh) {
    return {driver_.make_buffer(std::as_bytes(std::span(mesh.vertices().values))),
            driver_.make_buffer(std::as_bytes(mesh.indices()))};
  }

  DrawObjects<Driver> objects_of(const Draw& draw) {
    DrawObjects<Driver> objects;
    objects.program =
        &cached(programs_, draw.shader, [&] { return driver_.make_program(complete_code(*draw.shader)); });
    if (draw.mesh) {
      objects.geometry = &cached(meshes_, draw.mesh, [&] { return make_geometry(*draw.mesh); });
    }
    for (const TextureBinding& binding : draw.textures)
      objects.textures.push_back(&texture_of(binding.levels));
    objects.target = &change(draw.target);
    if (draw.depth) objects.depth = &change(*draw.depth);
    return objects;
  }

  GpuDevice device_;
  Driver driver_;
  Time clock_ = 1;
  std::vector<Slot> slots_;
  std::map<std::vector<ImageId>, Chain> chains_;
  // The keys keep their objects alive, so an address is never reused while it is in a map.
  std::map<std::shared_ptr<const Shader>, typename Driver::Program> programs_;
  std::map<std::shared_ptr<const Mesh>, Geometry<Driver>> meshes_;
};

}  // namespace assay::gpu
