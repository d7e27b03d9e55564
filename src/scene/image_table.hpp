// The images of a scene that is being loaded, held to the memory limit before any is allocated.
#pragma once

#include "scene/scene.hpp"

namespace assay {

class ImageTable {
 public:
  /// Gives `scene` its declared images and its passes' targets, and then reads or generates their pixels.
  ImageTable(Scene& scene, const Value& root, std::span<const Stage> stages, const LoadOptions& options);

  [[nodiscard]] ImageId find(const Value& name) const;
  /// Whether LoadOptions::inputs gave its pixels.
  [[nodiscard]] bool is_replaced(ImageId image) const {
    return options_.inputs.contains(scene_.images[image].name);
  }

  ImageId add(ImageInfo info, const ImageUse& use, const Value& cause);
  /// These make the image when it is first asked for.
  ImageId depth_of(ImageId target, const Value& cause);
  ImageId previous_of(ImageId target, const Value& cause);

  void reserve_bytes(std::uint64_t bytes, const Value& cause);

 private:
  void declare(const Value& image, const Stage* first_stage);
  void declare_file(const Value& image);
  void declare_target(const Value& name, const Stage& stage);
  void replace(const std::string& name, std::shared_ptr<const Image> pixels);

  Scene& scene_;
  const LoadOptions& options_;
  std::map<std::string, ImageId> named_;
  std::map<ImageId, ImageId> depths_;
  std::uint64_t bytes_ = 0;
};

/// The stage that a pass's table names.
const Stage& stage_of(const Value& pass, std::span<const Stage> stages);

}  // namespace assay
