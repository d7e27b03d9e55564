// What shaders over Traced get from the pipeline: the renderer's own sampler, with its fetches noted.
#pragma once

#include <memory>

#include "frame/draw.hpp"
#include "number/traced.hpp"
#include "pipeline/nvidia/mip_unit.hpp"
#include "pipeline/program.hpp"
#include "pipeline/texture.hpp"

namespace assay {

/// Marks the lanes that an earlier stage made NaN or infinite, so that they are not reported again.
ASSAY_INLINE tracing::Bits tag_of_input(Native value) {
  return select(tracing::finite(value), tracing::Bits(0U), tracing::Bits(tracing::HazardBits::explained));
}

template <>
class Texture<Traced> {
 public:
  Texture(const Texture<Native>& native, int slot) : native_(&native), slot_(slot) {}

  [[gnu::noinline]] void sample(const Traced& u, const Traced& v, int channels, Vec4<Traced>& out,
                                int level = 0) const noexcept {
    Vec4<Native> color;
    native_->sample(u.value(), v.value(), channels, color, level);
    lift(color, u, v, channels, {slot_, level, true}, out);

    // GPUs place a sample to 1/256 of a texel, so a smaller error is lost there.
    const Size texels = size(level);
    const Native shift =
        abs(u.error) * static_cast<float>(texels.width) + abs(v.error) * static_cast<float>(texels.height);
    const tracing::Flags moves = shift > (sampler().filter == Filter::linear ? 0x1p-8F : 0.5F);
    if (!any(moves)) return;
    native_->sample(u.value() + u.error, v.value() + v.error, channels, color, level);
    for (int c = 0; c < channels; ++c) out[c].error = select(moves, color[c] - out[c].value(), Native(0.0F));
  }

  [[gnu::noinline]] void texel(const Traced& x, const Traced& y, int channels, Vec4<Traced>& out,
                               int level = 0) const noexcept {
    Vec4<Native> color;
    native_->texel(x.value(), y.value(), channels, color, level);
    lift(color, x, y, channels, {slot_, level, false}, out);
  }

  [[nodiscard]] Size size(int level = 0) const { return native_->size(level); }
  [[nodiscard]] int level_count() const { return native_->level_count(); }
  [[nodiscard]] const Sampler& sampler() const { return native_->sampler(); }
  [[nodiscard]] Profile profile() const { return native_->profile(); }

  /// The nvidia profile's sample of two levels, noted as one fetch.
  friend Vec4<Traced> trilinear(const Texture& texture, int level, const Vec2<Traced>& fine,
                                const Vec2<Traced>& coarse, const Traced& share, int channels) {
    Vec4<Traced> out{};
    lift(nvidia::trilinear(*texture.native_, level, {fine.x.value(), fine.y.value()},
                           {coarse.x.value(), coarse.y.value()}, share.value(), channels),
         fine.x, fine.y, channels, {texture.slot_, level, true}, out);
    return out;
  }

 private:
  ASSAY_INLINE static void lift(const Vec4<Native>& color, const Traced& u, const Traced& v, int channels,
                                const TapeFetch& fetch, Vec4<Traced>& out) {
    ASSAY_UNROLL
    for (int c = 0; c < 4; ++c) {
      if (c < channels)
        out[c] = tracing::Cell{to_bits(color[c]), 0.0F, u.tag | v.tag | tag_of_input(color[c])};
    }
    if (tracing::current->tape != nullptr) [[unlikely]]
      record(u, v, channels, fetch, out);
  }

  [[gnu::noinline]] static void record(const Traced& u, const Traced& v, int channels, const TapeFetch& fetch,
                                       Vec4<Traced>& out) {
    const tracing::Context& context = *tracing::current;
    Tape& tape = *context.tape;
    for (int c = 0; c < channels; ++c) {
      out[c].tag = tape.add({.operation = Operation::fetch,
                             .operands = {context.taped(u), context.taped(v)},
                             .bits = context.in_lane(out[c].bits),
                             .where = context.place,
                             .fetch = static_cast<std::uint32_t>(tape.fetches.size()),
                             .channel = c});
    }
    if (tape.fetches.size() < tape.steps.size()) tape.fetches.push_back(fetch);
  }

  const Texture<Native>* native_;
  int slot_;
};

/// A GPU interpolates it, so it is an input and is never rounded to half.
inline Vec2<Traced> target_uv(const Vec2<Traced>& coord, const Vec2<Traced>& inverse_size) {
  const SourceLine place = std::exchange(tracing::current->place, {});
  const Vec2<Traced> uv = coord * inverse_size;
  tracing::current->place = place;
  return uv;
}

std::unique_ptr<Program<Traced>> make_traced_program(const Draw& draw, const Texture<Traced>* textures);

}  // namespace assay
