#include "stages/shader/shader_keys.hpp"

#include "scene/model.hpp"
#include "stages/shader/builtins.hpp"

namespace assay {
namespace {

/// As C would write it, so that 2.0 stays a float.
std::string literal_text(const Value& value, bool flag_as_word) {
  if (value.type() == Node::Type::text) {
    if (value.text().contains('\n')) value.fail("this text must be one line");
    return value.text();
  }
  if (value.type() == Node::Type::flag && flag_as_word) return value.flag() ? "true" : "false";
  if (value.type() == Node::Type::list || value.type() == Node::Type::table) {
    value.fail("expected a number, true, false or text, such as \"vec3(1, 0, 0)\"");
  }
  const std::string number = fmt::format("{}", value.numbers(0)[0]);
  return value.is_floating() && number.find_first_of(".e") == std::string::npos ? number + ".0" : number;
}

template <class Enum>
std::optional<Enum> optional_choice(const Value& value) {
  return value.given() ? std::optional(value.choice<Enum>()) : std::nullopt;
}

std::filesystem::path existing_file(const Value& value) {
  std::error_code error;
  std::filesystem::path path = value.path();
  if (!std::filesystem::exists(path, error)) value.fail("there is no file {}", path.generic_string());
  return path;
}

spirv::StageFile stage_file(const Value& path, const Value& entry) {
  return {existing_file(path), entry.given() ? entry.text() : ""};
}

}  // namespace

std::vector<Parameter> shader_parameters() {
  using namespace param;
  return with_transform({
      text("fragment",
           "The fragment shader's file: GLSL, HLSL, SPIR-V, Shadertoy, or an Unreal Custom node."),
      text("entry", "Its entry point, in HLSL or SPIR-V. Default: the technique's, `main`, or the only one.")
          .optional(),
      text("vertex", "The vertex shader's file. Without one, the pass covers its target.").optional(),
      text("vertex_entry", "The vertex shader's entry point.").optional(),
      choice("dialect", "What the files are written in. Default: what they look like.",
             {"glsl", "opengl", "vulkan", "shadertoy", "hlsl", "unreal", "spirv"})
          .optional(),
      choice("origin", "Where pixels and texture coordinates count from. Default: the dialect's.",
             {"top_left", "bottom_left"})
          .optional(),
      choice("clip_space", "Whose clip space the vertex shader writes. Default: the dialect's.",
             {"direct3d", "opengl", "vulkan"})
          .optional(),
      text("common", "A file to put before the shader, such as Shadertoy's Common tab.").optional(),
      list("include_folders", "Searched by #include, after the including file's folder.", text("", "")),
      map("defines", "Macros, by name. `true` is 1.", any("", "")),
      map("constants", "Specialisation constants, by name or by id.", any("", "")),
      map("uniforms", "Values by name: numbers, lists, curves, tables for structures, or builtins.",
          any("", "")),
      map("textures", "Images, by the shader's name for them.",
          texture("", "", "clamp", {flag("mipmaps", "Makes a chain of levels, each half the one before.")})),
      map("samplers", "Overrides for the textures read through a separate sampler, by its name.",
          table("", "",
                {choice("filter", "As a texture's.", {"nearest", "linear"}).optional(),
                 choice("wrap", "As a texture's.", {"clamp", "repeat", "mirror", "border"}).optional()})),
      any("output", "The name, semantic or location of the output that is drawn. Default: location 0.")
          .optional(),
      choice("output_type", "What a Custom node returns.", {"float", "float2", "float3", "float4"})
          .or_else("float3"),
      model("mesh", "What the vertex shader draws. Default: a quad from -1 to 1.").optional(),
      integer("vertices", "How many to draw, for a vertex shader that reads no mesh.")
          .fixed()
          .at_least(3)
          .or_else(3),
      map("attributes", "What feeds an input whose name or semantic does not say.",
          choice("", "", {"position", "normal", "uv", "color", "white"})),
      integer("instances", "How many times to draw the mesh.").fixed().at_least(0).or_else(1),
      list("instance", "One table an instance, with values for vertex inputs by name.",
           map("", "", any("", ""))),
      choice("cull", "Which faces to drop.", {"none", "back", "front"}).or_else("none"),
      choice("depth",
             "How the target's depth buffer is used. Default: `write` with a mesh or a depth output.",
             {"none", "test", "write"})
          .optional(),
  });
}

spirv::ProgramOptions read_program_options(const PassSetup& setup) {
  const Value keys = setup.keys();
  const ImageInfo target = setup.image(setup.draw().target);
  spirv::ProgramOptions options{
      .fragment = stage_file(keys["fragment"], keys["entry"]),
      .dialect = optional_choice<spirv::Dialect>(keys["dialect"]),
      .origin = optional_choice<spirv::Corner>(keys["origin"]),
      .clip_space = optional_choice<spirv::ClipSpace>(keys["clip_space"]),
      .output = keys["output"].given() ? literal_text(keys["output"], false) : "",
      .target_height = target.size.height,
      .float_target = is_float(target.format),
      .node_components = keys["output_type"].choice<int>() + 1,
  };
  if (keys["vertex"].given()) options.vertex = stage_file(keys["vertex"], keys["vertex_entry"]);
  for (const char* key :
       {"vertex_entry", "clip_space", "mesh", "vertices", "instances", "instance", "cull"}) {
    if (keys[key].given() && !options.vertex) keys[key].fail("`{}` needs a `vertex` shader", key);
  }
  if (keys["common"].given()) options.common = existing_file(keys["common"]);
  for (const Value& folder : keys["include_folders"].items())
    options.include_folders.push_back(folder.path());
  for (const Value& macro : keys["defines"].items())
    options.defines[macro.key()] = literal_text(macro, false);
  for (const Value& value : keys["constants"].items())
    options.constants[value.key()] = literal_text(value, true);
  for (const Value& input : keys["attributes"].items())
    options.attributes[input.key()] = input.choice<spirv::Attribute>();
  for (const Value& instance : keys["instance"].items()) {
    for (const Value& input : instance.items()) options.instance_inputs.insert(input.key());
  }
  for (const Value& uniform : keys["uniforms"].items()) options.given_uniforms.insert(uniform.key());
  for (const Value& texture : keys["textures"].items()) options.node_textures.push_back(texture.key());
  options.node_inputs = [uniforms = keys["uniforms"]] {
    std::vector<spirv::NodeInput> inputs;
    for (const Value& uniform : uniforms.items()) inputs.push_back(node_input(uniform));
    return inputs;
  };
  return options;
}

}  // namespace assay
