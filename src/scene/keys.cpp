#include "scene/keys.hpp"

#include "base/limits.hpp"
#include "scene/patterns.hpp"

namespace assay {
namespace {

Parameter size_parameter(std::string help) {
  Parameter size = param::integer("size", std::move(help)).within(1, limits::image_side).fixed();
  size.components = 2;
  return size;
}

Parameter image_parameter() {
  std::vector<std::string> formats;
  formats.reserve(format_table.size());
  for (const FormatInfo& format : format_table) formats.emplace_back(format.name);
  std::vector<Parameter> keys = {
      param::text("file", "A PNG, EXR or other image file. It keeps its own size and depth.").optional(),
      param::choice("format",
                    "A file is converted to it, and `rgba8_srgb` marks one as sRGB. By default a pattern is "
                    "`rgba8`, and a target has the format that its first pass needs.",
                    formats)
          .optional(),
      size_parameter("In pixels. The default is the scene's size.").optional(),
      param::number("scale", "Instead of `size`: a factor on the scene's size.").above(0).fixed().optional(),
      param::color("clear", "A target's colour at the start of each frame.").fixed().or_else({0, 0, 0, 1})};
  for (Parameter& pattern : pattern_parameters()) keys.push_back(std::move(pattern));
  return param::map("image",
                    "Images by name. Each is a file, a pattern or a target. A target need not be declared.",
                    param::table("", "", std::move(keys)));
}

Parameter blend_parameter(std::string_view fallback) {
  const std::vector<std::string> factors = {"zero",         "one",
                                            "source_color", "one_minus_source_color",
                                            "source_alpha", "one_minus_source_alpha",
                                            "target_color", "one_minus_target_color",
                                            "target_alpha", "one_minus_target_alpha"};
  const std::vector<std::string> operations = {"add", "subtract", "reverse_subtract", "min", "max"};
  return param::table(
             "blend", "How the pass's colour meets the target's.",
             {param::choice("mode", "A named blend, which the other keys adjust.",
                            {"replace", "alpha", "premultiplied", "add", "max"})
                  .or_else("replace"),
              param::choice("source", "The factor on the pass's colour.", factors).optional(),
              param::choice("target", "The factor on the target's colour.", factors).optional(),
              param::choice("operation", "`min` and `max` ignore the factors.", operations).optional(),
              param::choice("alpha_source", "For alpha, if it differs from `source`.", factors).optional(),
              param::choice("alpha_target", "For alpha, if it differs from `target`.", factors).optional(),
              param::choice("alpha_operation", "For alpha, if it differs from `operation`.", operations)
                  .optional()})
      .short_for("mode")
      .named_type("blend")
      .or_else(fallback);
}

Parameter pass_parameter(std::span<const Stage> stages) {
  Parameter pass{.kind = Parameter::Kind::variant, .selector = "stage"};
  for (const Stage& stage : stages) {
    std::vector<Parameter> keys = {
        param::choice("stage", "What the pass draws.", {stage.name}),
        param::text("name", "For `--set` and reports. The default is the stage's name.").optional(),
        param::text("target", "The image that it draws into.").or_else("frame"),
        blend_parameter(stage.blend)};
    keys.insert(keys.end(), stage.parameters.begin(), stage.parameters.end());
    pass.children.push_back(param::table(stage.name, stage.help, std::move(keys)));
  }
  return param::list("pass", "The passes, in the order that they run.", std::move(pass));
}

Parameter accept_parameter() {
  return param::tables(
      "accept", "Findings of `scan` that have been looked at, and no longer fail it.",
      {param::text("kind", "The finding's kind, as `scan` prints it."),
       param::text("pass", "Only in this pass.").or_else(""),
       param::text("file", "Only in a source file whose path ends so.").or_else(""),
       param::integer("line", "Only on this line; 0 means any.").at_least(0).fixed().or_else(0),
       param::text("reason", "Why it does no harm.").or_else("")});
}

void adjust_equation(BlendEquation& equation, const Value& blend, const std::string& prefix) {
  if (const Value key = blend[prefix + "source"]; key.given()) equation.source = key.choice<BlendFactor>();
  if (const Value key = blend[prefix + "target"]; key.given()) equation.target = key.choice<BlendFactor>();
  if (const Value key = blend[prefix + "operation"]; key.given())
    equation.operation = key.choice<BlendOperation>();
}

}  // namespace

Parameter scene_parameter(std::span<const Stage> stages) {
  Parameter scene = param::table(
      "the scene", "An Assay scene.",
      {size_parameter("The default size of images, in pixels.").or_else({1280, 720}),
       param::number("time", "The moment to render, in seconds.").fixed().or_else(0),
       param::number("rate", "Steps a second, for images that are read with `previous = true`.")
           .above(0)
           .fixed()
           .or_else(60),
       param::text("output", "The image to write. The default is the last pass's target.").optional()});
  // Moved in: braces would copy every stage's keys again, which takes longer than a small frame.
  scene.children.push_back(camera_parameter());
  scene.children.push_back(image_parameter());
  scene.children.push_back(pass_parameter(stages));
  scene.children.push_back(accept_parameter());
  return scene;
}

Parameter curve_parameter() {
  const std::vector<std::string> loops = {"constant", "cycle", "cycle_offset", "oscillate", "linear"};
  Parameter keys = param::list("keys", "Each is `[time, value]`, in order of time.", param::any("", ""));
  keys.required = true;
  return param::table(
             "curve", "A number, vector or colour that changes with time.",
             {std::move(keys),
              param::choice("tangents", "How the value moves between keys.",
                            {"flat", "linear", "smooth", "step"})
                  .or_else("linear"),
              param::choice("before", "What it does before the first key.", loops).or_else("constant"),
              param::choice("after", "What it does after the last key.", loops).or_else("constant")})
      .named_type("curve");
}

Parameter param::texture(std::string name, std::string help, std::string_view wrap,
                         std::vector<Parameter> more) {
  const std::vector<std::string> filters = {"nearest", "linear"};
  std::vector<Parameter> keys = {
      text("image", "The image's name."),
      choice("filter", "Between texels.", filters).or_else("linear"),
      choice("mip_filter", "Between mip levels, where there are any.", filters).or_else("linear"),
      choice("wrap", "Outside 0 to 1.", {"clamp", "repeat", "mirror", "border"}).or_else(wrap),
      choice("border", "The colour outside, with `wrap = \"border\"`.", {"transparent", "black", "white"})
          .or_else("transparent"),
      flag("previous", "Reads the image as the last step left it.")};
  keys.insert(keys.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  return table(std::move(name), std::move(help), std::move(keys)).short_for("image").named_type("texture");
}

Blend read_blend(const Value& blend) {
  Blend result = named_blends[blend["mode"].choice<std::size_t>()];
  adjust_equation(result.color, blend, "");
  adjust_equation(result.alpha, blend, "");
  adjust_equation(result.alpha, blend, "alpha_");
  return result;
}

Sampler read_sampler(const Value& texture) {
  constexpr std::array<Color, 3> borders = {{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 1}}};
  return {texture["filter"].choice<Filter>(), texture["mip_filter"].choice<Filter>(),
          texture["wrap"].choice<Wrap>(), borders[texture["border"].choice<std::size_t>()]};
}

}  // namespace assay
