#include "base/limits.hpp"
#include "stages/beams/beams_shader.hpp"
#include "stages/beams/path.hpp"
#include "stages/beams/round_line.hpp"
#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"

namespace assay {
namespace {

/// A beam at one moment.
struct Beam {
  BeamPath path;
  /// It found no target, so it tapers and fades out.
  bool stray = false;
};

Beam read_beam(const Value& keys, float time) {
  Beam beam{.path = {.start = keys["start"].vec3(time), .tangents = keys["tangents"].choice<Tangents>()}};
  BeamPath& path = beam.path;
  if (const Value forward = keys["forward"]; forward.given()) {
    path.forward = normalize_or(forward.vec3(time), {0, 0, 0});
    if (path.forward == Float3{0, 0, 0}) forward.fail("a beam's \"forward\" must not be zero");
  }
  if (const Value wave = keys["wave"]; wave.given()) {
    path.wave = {wave["amplitude"].number(time), wave["frequency"].number(time),
                 phase_at(time, wave["speed"].number(time))};
  }
  if (const Value end = keys["end"]; end.given()) {
    path.end = end.vec3(time);
    return beam;
  }
  std::vector<Float3> targets;
  for (const Value& target : keys["targets"].items()) targets.push_back(target.vec3(time));
  const float range = keys["range"].number(time);
  const std::optional<Float3> hit = aim(path.start, path.forward, targets, range, keys["cone"].number(time));
  path.end = hit.value_or(path.start + path.forward * range);
  beam.stray = !hit;
  return beam;
}

constexpr std::size_t segment_floats = 19;

/// Appends one instance for each segment, as BeamsShader::vertex reads them.
void add_segments(const Value& keys, BeamStyle style, std::size_t index, float time,
                  std::vector<float>& out) {
  const Beam beam = read_beam(keys, time);
  const float radius = keys["radius"].number(time);
  const Color color = keys["color"].color(time);
  if (radius < 1e-12F) return;

  // Plasma counts along the whole beam, from a start that keeps two beams from looking alike.
  const bool continuous = style == BeamStyle::plasma;
  const float along_scale = continuous ? 1 / radius : 1;
  float along = continuous ? static_cast<float>(index % 8 * 23) : 0;

  const int segments = keys["segments"].integer(time);
  const std::vector<Float3> points = beam.path.points(segments);
  const auto faded_at = [&](int i) {
    return beam.stray ? ease(static_cast<float>(i) / static_cast<float>(segments)) : 0;
  };
  for (int i = 0; i < segments; ++i) {
    const Float3& a = points[i];
    const Float3& b = points[i + 1];
    const Float3 heading = normalize_or({b[0] - a[0], 0, b[2] - a[2]}, {1, 0, 0});
    const float next = along + length(b - a) * along_scale;
    const Float2 faded{faded_at(i), faded_at(i + 1)};
    const std::array<float, segment_floats> instance = {
        a[0],       a[1],       a[2],       radius * (1 - 0.75F * faded[0]),  //
        b[0],       b[1],       b[2],       radius * (1 - 0.75F * faded[1]),  //
        heading[0], heading[2], along,      next,                             //
        color[0],   color[1],   color[2],   color[3],                         //
        faded[0],   faded[1],   along_scale};
    out.insert(out.end(), instance.begin(), instance.end());
    if (continuous) along = next;
  }
}

Vec4<float> style_phase(BeamStyle style, float time) {
  if (style != BeamStyle::plasma)
    return {phase_at(time, style == BeamStyle::animated_linear ? 2 : 0.5F), 0, 0, 0};
  const auto scroll = [&](float cells_a_second) { return phase_at(time, cells_a_second, noise_period); };
  return {scroll(5), scroll(2), scroll(22), scroll(7) + 64};
}

class BeamsPass final : public Pass {
 public:
  explicit BeamsPass(PassSetup& setup) : keys_(setup.keys()), draw_(setup.draw()) {
    draw_.mesh = round_line_mesh();
    draw_.instances.layout = {4, 4, 4, 4, 3};
    draw_.depth_write = false;
    if (keys_["depth_test"].flag()) draw_.depth = setup.depth();

    for (const Value& beam : keys_["beam"].items()) {
      if (beam["end"].given() == beam["targets"].given()) {
        beam.fail("a beam needs either \"end\" or \"targets\"");
      }
      if (beam["targets"].given() && !beam["forward"].given()) {
        beam.fail("a beam with \"targets\" needs \"forward\", the axis of its cone");
      }
      const Value segments = beam["segments"];
      const std::uint64_t count = segments.integer(0);
      setup.reserve(segments, count * draw_.mesh->triangle_count(), count * segment_floats * sizeof(float));

      const auto style = beam["style"].choice<BeamStyle>();
      if (runs_.empty() || runs_.back().style != style) runs_.push_back({style});
      runs_.back().beams.push_back(beam);
      runs_.back().segments += count;
      runs_.back().lengthwise |=
          style == BeamStyle::animated_linear || style == BeamStyle::plasma || beam["targets"].given();
    }
  }

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    const float blur_width = 1 - keys_["blur_threshold"].number(now.time);
    std::size_t index = 0;
    for (const Run& run : runs_) {
      const BeamUniforms uniforms{.projection = to_projection(now.camera.view_projection),
                                  .phase = style_phase(run.style, now.time),
                                  .style = run.style,
                                  .inverse_blur_width = 1 / max(blur_width, 1e-6F),
                                  .premultiplies = wants_premultiplied(draw_.blend) ? 1 : 0};
      Draw draw = run.lengthwise ? with_shader<BeamsShader<true>>(draw_, uniforms)
                                 : with_shader<BeamsShader<false>>(draw_, uniforms);
      draw.instances.values.reserve(run.segments * segment_floats);
      for (const Value& beam : run.beams)
        add_segments(beam, run.style, index++, now.time, draw.instances.values);
      draw.instance_count = draw.instances.size();
      if (draw.instance_count > 0) draws.push_back(std::move(draw));
    }
  }

 private:
  /// Neighbours of one style, which share a draw.
  struct Run {
    BeamStyle style;
    std::vector<Value> beams;
    std::size_t segments = 0;
    bool lengthwise = false;
  };

  Value keys_;
  Draw draw_;
  std::vector<Run> runs_;
};

}  // namespace

Stage beams_stage() {
  const std::vector<Parameter> wave = {
      param::number("amplitude", "How far the curve's three inner keys swing, in world units.").or_else(0.3),
      param::number("frequency", "Turns from the muzzle to the end.").or_else(1),
      param::number("speed", "Turns a second, towards the end.").or_else(1)};
  const std::vector<Parameter> beam = {
      param::vec3("start", "The muzzle."),
      param::vec3("end", "Where the beam ends.").optional(),
      param::vec3("forward", "The muzzle's direction. Default: towards the end, a straight beam.").optional(),
      param::list("targets", "Instead of an end: the beam takes the nearest within its range and cone.",
                  param::vec3("", "")),
      param::number("range", "How far it aims, and how far it runs with no target.").at_least(0).or_else(15),
      param::number("cone", "The half-angle about forward in which it aims, in degrees.")
          .within(0, 180)
          .or_else(45),
      param::number("radius", "Half the width.").at_least(0).or_else(0.3),
      param::integer("segments", "Straight pieces in the path.")
          .within(1, limits::beam_segments)
          .fixed()
          .or_else(30),
      param::color("color", "Values above 1 suit a float target.").or_else({0.2, 0.55, 1, 1}),
      param::choice("style", "How colour and alpha vary over the beam.",
                    {"standard", "no_blur", "glow", "tubular", "modern", "animated_linear", "animated_radial",
                     "smooth_glow", "plasma"})
          .or_else("smooth_glow"),
      param::choice("tangents", "Of the path's curve.", {"flat", "linear", "smooth"}).or_else("smooth"),
      param::table("wave", "Makes the path swing with time.", wave).optional()};
  return {
      .name = "beams",
      .help = "Draws curved, auto-aiming beams as instanced round line segments.",
      .parameters = {param::tables("beam", "The beams, drawn in order.", beam),
                     param::number("blur_threshold",
                                   "Where the soft edge of the sharp styles starts, in radii.")
                         .within(0, 1)
                         .or_else(0.97),
                     param::flag("depth_test", "Lets meshes and terrain in the same target hide the beams.")},
      .make = make_pass<BeamsPass>,
      .blend = "alpha",
  };
}

}  // namespace assay
