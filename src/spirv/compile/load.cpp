#include "spirv/compile/load.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "base/fail.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "spirv/compile/edit/tools.hpp"
#include "spirv/compile/glslang/glslang.hpp"
#include "spirv/compile/text/dialects.hpp"

namespace assay::spirv::front {
namespace {

void refuse_other_languages(const std::filesystem::path& path, TokenSpan tokens) {
  static const std::map<std::string, std::string_view> languages{
      {".gdshader", "Godot's shading language"}, {".slang", "Slang, or libretro's .slang,"},
      {".shader", "Unity's ShaderLab"},          {".shadergraph", "Unity's Shader Graph"},
      {".metal", "Metal's shading language"},    {".wgsl", "WGSL"}};
  auto found = languages.find(lowercase_extension(path));
  if (token_at(tokens, 0).text == "shader_type") found = languages.find(".gdshader");
  if (found == languages.end()) return;
  fail("{}: {} is not supported; give GLSL, HLSL, or the SPIR-V that its own compiler makes",
       path.generic_string(), found->second);
}

Dialect detect_dialect(const std::filesystem::path& path, const std::string& text, TokenSpan tokens) {
  const Token extension{lowercase_extension(path)};
  const bool main_image = mentions(tokens, {"mainImage"}) || text.contains("#define mainImage");
  if (main_image && !mentions(tokens, {"main"})) return Dialect::shadertoy;
  if (extension.is_one_of({".glsl", ".frag", ".vert"})) return Dialect::glsl;
  if (find_outer(tokens, {"return"}) < tokens.size()) return Dialect::unreal;
  const bool hlsl = extension.is_one_of({".hlsl", ".hlsli", ".fx", ".usf", ".ush"}) ||
                    (mentions(tokens, {"float4", "half4"}) && !mentions(tokens, {"vec4"}));
  return hlsl ? Dialect::hlsl : Dialect::glsl;
}

LoadedStage load_binary(const std::string& name, const std::string& bytes) {
  constexpr std::size_t header_bytes = 20;
  if (bytes.size() % 4 != 0 || bytes.size() < header_bytes)
    fail("{}: invalid SPIR-V: the file is cut short", name);
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  validate_input(words, name);
  LoadedStage loaded{Module(words), Dialect::spirv};
  for (Instruction& mode : loaded.module.modes) {
    if (mode.operands[1] != spv::ExecutionModeOriginLowerLeft) continue;
    mode.operands[1] = spv::ExecutionModeOriginUpperLeft;
    loaded.dialect = Dialect::opengl;
  }
  return loaded;
}

/// One stage's text on its way through the preprocessor, the rewrites and glslang.
class TextLoader {
 public:
  TextLoader(ShaderStage stage, const StageFile& file, const ProgramOptions& options, UserProgram& program)
      : stage_(stage), file_(file), options_(options), program_(program), sources_(options.include_folders) {}

  LoadedStage load(std::string bytes) {
    const std::string text = sources_.text(sources_.add(file_.path, std::move(bytes)));
    const Tokens written = tokenize(text);
    if (!options_.dialect) refuse_other_languages(file_.path, written);
    dialect_ = options_.dialect.value_or(detect_dialect(file_.path, text, written));
    if (written.empty() && !text.contains('#')) fail("{} holds no code", sources_.name(0));

    Tokens tokens = preprocessed(written);
    if (dialect_ == Dialect::glsl) dialect_ = detect_glsl_api(tokens, sources_.version());
    const bool from_top = mentions(tokens, {"origin_upper_left"});
    Module module = compiled(std::move(tokens));
    return {std::move(module), dialect_, from_top ? std::optional(Corner::top_left) : std::nullopt};
  }

 private:
  [[nodiscard]] bool is_hlsl() const { return dialect_ == Dialect::hlsl || dialect_ == Dialect::unreal; }

  [[nodiscard]] GlslVersion version() const {
    return sources_.version().value_or(dialect_ == Dialect::shadertoy ? GlslVersion{300, true}
                                                                      : GlslVersion{});
  }

  [[nodiscard]] std::string predefined_macros() const {
    if (is_hlsl()) return "";
    const bool vulkan = dialect_ == Dialect::vulkan || (dialect_ == Dialect::glsl && version().number >= 450);
    std::string macros = vulkan ? "" : "#undef VULKAN\n";
    if (version().es) {
      macros +=
          "#define GL_ES 1\n#define GL_OES_standard_derivatives 1\n#define GL_EXT_shader_texture_lod 1\n";
    }
    return macros;
  }

  Tokens preprocessed(TokenSpan written) {
    Wrapper wrapper;
    if (dialect_ == Dialect::shadertoy) wrapper = shadertoy_wrapper(written, options_);
    if (dialect_ == Dialect::unreal) wrapper = custom_node_wrapper(written, options_);
    if (options_.common) {
      const int common = sources_.add(*options_.common, read_file(*options_.common, limits::shader_bytes));
      wrapper.before.insert(dialect_ == Dialect::unreal ? 0 : wrapper.before.size(),
                            fmt::format("#include \"{}\"\n", common));
    }
    const Translation input{.stage = stage_,
                            .language = is_hlsl() ? Language::hlsl : Language::relaxed_glsl,
                            .source = {std::to_string(SourceLine::generated),
                                       wrapper.before + "#include \"0\"\n" + wrapper.after + '\n'},
                            .preamble = predefined_macros() + define_directives(options_.defines),
                            .find_include = [this](const std::string& name, const std::string& from) {
                              return sources_.include(name, from);
                            }};
    try {
      return tokenize(preprocess(input));
    } catch (const CompileError& error) {
      sources_.fail_at({leading_integer(error.file), error.line}, error.message);
    }
  }

  std::string choose_entry(const EffectFile& effect) const {
    if (dialect_ == Dialect::unreal) return "main";
    const bool guessed = file_.entry.empty() && effect.likely_entries.size() == 1;
    std::string entry = guessed ? *effect.likely_entries.begin() : file_.entry;
    // With no function at all, glslang's own message about the text says more.
    if (effect.functions.contains(entry) || effect.functions.empty()) return entry;
    const bool narrowed = file_.entry.empty() && effect.likely_entries.size() > 1;
    fail("{}: {}set `{}` to one of: {}", sources_.name(0),
         entry.empty() ? "" : fmt::format("there is no function `{}`; ", entry),
         stage_ == ShaderStage::vertex ? "vertex_entry" : "entry",
         fmt::join(narrowed ? effect.likely_entries : effect.functions, ", "));
  }

  Module compiled(Tokens tokens) {
    Translation input{stage_, Language::relaxed_glsl};
    const auto is_extension = [](const Token& token) { return token.text.starts_with('#'); };
    for (const Token& token : tokens)
      input.preamble += is_extension(token) && !is_hlsl() ? token.text + '\n' : "";
    std::erase_if(tokens, is_extension);
    if (is_hlsl()) {
      EffectFile effect =
          simplify_hlsl(dialect_ == Dialect::unreal ? hoist_node_structures(tokens) : tokens, stage_);
      const bool dx9 =
          std::ranges::any_of(tokens, [](const Token& token) { return token.text.starts_with("tex2D"); });
      input.language = dx9 ? Language::hlsl_dx9 : Language::hlsl;
      input.hlsl_entry = choose_entry(effect);
      program_.sampler_blocks.merge(effect.sampler_blocks);
      tokens = std::move(effect.tokens);
    } else {
      if (!file_.entry.empty() && file_.entry != "main")
        fail("{}: GLSL's entry point is always `main`", sources_.name(0));
      tokens = separate_sampler_members(modernise_glsl(tokens, stage_, version()));
    }
    RewrittenText rewritten = write_tokens(
        resolve_initialisers(tokens, is_hlsl(), options_.given_uniforms, program_.declared_uniforms));
    input.source = {"text", std::move(rewritten.text)};
    lines_ = std::move(rewritten.lines);
    try {
      Module module(translate(input));
      restore_places(module);
      return module;
    } catch (CompileError& error) {
      unescape(error.message);
      sources_.fail_at(place_of(error.line), error.message);
    }
  }

  [[nodiscard]] SourceLine place_of(std::size_t line) const {
    return line == 0 || lines_.empty() ? SourceLine{} : lines_[std::min(line, lines_.size()) - 1];
  }

  void restore_places(Module& module) const {
    module.strings.clear();
    std::map<int, Id> files;
    for (Function& body : module.functions) {
      for (Instruction& instruction : body) {
        if (instruction.op != spv::OpLine) continue;
        const SourceLine place = place_of(instruction.operands[1]);
        instruction = {spv::OpNoLine};
        if (place.file == SourceLine::generated) continue;
        Id& file = files[place.file];
        if (file == 0) module.strings[file = module.new_id()] = sources_.name(place.file);
        instruction = {spv::OpLine, 0, 0, {file, static_cast<std::uint32_t>(place.line), 0}};
      }
    }
    for (auto& [id, name] : module.names) unescape(name);
    for (auto& [member, name] : module.member_names) unescape(name);
  }

  ShaderStage stage_;
  const StageFile& file_;
  const ProgramOptions& options_;
  UserProgram& program_;
  Sources sources_;
  Dialect dialect_ = Dialect::glsl;
  std::vector<SourceLine> lines_;
};

}  // namespace

LoadedStage load_stage(ShaderStage stage, const StageFile& file, const ProgramOptions& options,
                       UserProgram& program) {
  std::string bytes = read_file(file.path, limits::shader_bytes);
  const bool binary = options.dialect == Dialect::spirv || bytes.starts_with("\x03\x02\x23\x07") ||
                      lowercase_extension(file.path) == ".spv";
  if (binary) return load_binary(file.path.generic_string(), bytes);
  return TextLoader(stage, file, options, program).load(std::move(bytes));
}

}  // namespace assay::spirv::front
