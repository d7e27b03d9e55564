// A backend that passes everything on to another, with one bug planted in the draws.
#pragma once

#include <map>

#include "frame/backend.hpp"

namespace assay {

/// An entry of bugs.toml.
struct Bug {
  std::string name;
  std::string shader;
  /// File, old text and new text; or empty, and then `state` names the change.
  std::vector<std::string> edit;
  std::string state;

  /// Variants of a shader, such as "beams:lengthwise", count as that shader.
  [[nodiscard]] bool affects(const Draw& draw) const {
    return draw.shader->name.substr(0, draw.shader->name.find(':')) == shader;
  }
};

class PlantedBackend final : public Backend {
 public:
  /// Throws if the twin lacks the text that the bug replaces.
  PlantedBackend(Backend& honest, Bug bug);

  void create(std::span<const ImageInfo> images) override { honest_.create(images); }
  void clear(ImageId image, const Color& color) override { honest_.clear(image, color); }
  void draw(const Draw& draw) override;
  void swap(ImageId a, ImageId b) override { honest_.swap(a, b); }
  void write(ImageId image, const Image& pixels) override { honest_.write(image, pixels); }
  const Image& read(ImageId image) override { return honest_.read(image); }
  void finish() override { honest_.finish(); }

 private:
  std::shared_ptr<const Shader> edited_shader(const Draw& draw);

  Backend& honest_;
  Bug bug_;
  std::string edited_text_;
  std::map<std::string, std::shared_ptr<const Shader>> shaders_;
};

}  // namespace assay
