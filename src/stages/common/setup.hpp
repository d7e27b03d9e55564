// Small steps that the stages' host sides share.
#pragma once

#include "scene/stage.hpp"
#include "stages/common/geometry.hpp"

namespace assay {

inline Vec2<float> to_vec(const Float2& v) { return {v[0], v[1]}; }
inline Vec3<float> to_vec(const Float3& v) { return {v[0], v[1], v[2]}; }
inline Vec4<float> to_vec(const Float4& v) { return {v[0], v[1], v[2], v[3]}; }
Projection to_projection(const Matrix& matrix);

/// `rate * time`, wrapped to [0, period] before it is rounded, so that shaders never see a large phase.
float phase_at(float time, float rate, float period = 1);

/// Whether a blend takes the source's colour as it is, so that a shader must apply alpha itself.
bool wants_premultiplied(const Blend& blend);

/// Binds a pass's optional textures. A GPU needs something in every slot, so one left out is a white texel.
class OptionalTextures {
 public:
  explicit OptionalTextures(PassSetup& setup) : setup_(setup) {}
  TextureBinding bind(const Value& texture) { return texture.given() ? setup_.texture(texture) : white(); }
  TextureBinding white();

 private:
  PassSetup& setup_;
  std::optional<ImageId> white_;
};

/// A pass that covers its target and reads the key `source` in slot 0.
class ScreenPass : public Pass {
 protected:
  explicit ScreenPass(PassSetup& setup);

  /// `displaced` says whether any pixel reads away from its own centre. If none does and the sizes agree,
  /// the draw takes the nearest texel, so that rounding in the coordinate cannot blur a float image.
  [[nodiscard]] Draw screen_draw(bool displaced) const;

  Value keys_;
  Draw draw_;
  Vec2<float> inverse_size_{};
  float aspect_ = 1;

 private:
  bool same_size_ = false;
};

}  // namespace assay
