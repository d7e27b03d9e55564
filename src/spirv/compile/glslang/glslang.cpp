#include "spirv/compile/glslang/glslang.hpp"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <charconv>
#include <list>

#include "base/float_environment.hpp"

namespace assay::spirv {
namespace front {
namespace {

constexpr int default_glsl_version = 450;

class Includer final : public glslang::TShader::Includer {
 public:
  explicit Includer(const FindInclude& find) : find_(find) {}

  IncludeResult* includeSystem(const char* requested, const char* includer, size_t depth) override {
    constexpr std::size_t max_depth = 64;
    SourceFile file{"", "no such file"};  // without a name, the text is the reason
    try {
      if (depth > max_depth) {
        file.text = "it includes itself, with no guard";
      } else if (find_) {
        file = find_(requested, includer).value_or(file);
      }
    } catch (const Error& error) {
      file.text = error.what();  // glslang is built without exceptions
    }
    const SourceFile& kept = files_.emplace_back(std::move(file));
    return &results_.emplace_back(kept.name, kept.text.data(), kept.text.size(), nullptr);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

 private:
  const FindInclude& find_;
  std::list<SourceFile> files_;
  std::list<IncludeResult> results_;
};

/// `'declaration' : Expected` reads as if the word were in the user's text.
std::string plain_message(std::string_view message) {
  for (const std::string_view ending : {" : Expected", " : expected"}) {
    if (!message.ends_with(ending)) continue;
    return fmt::format("syntax error, expected {}", message.substr(0, message.size() - ending.size()));
  }
  if (message.contains("Missing entry point")) return "there is no function `main`";
  if (message.contains("Recursion detected")) return "a shader's functions may not be recursive";
  return std::string(message);
}

/// The log's lines read `ERROR: file:line: 'token' : message`, or have no place.
[[noreturn]] void throw_first_error(std::string_view log, const std::string& main_file) {
  constexpr std::string_view prefix = "ERROR: ";
  if (const std::size_t start = log.find(prefix); start != log.npos) log.remove_prefix(start + prefix.size());
  log = log.substr(0, log.find('\n'));
  log = log.substr(0, log.find_last_not_of(' ') + 1);
  for (std::size_t colon = log.find(':'); colon != log.npos; colon = log.find(':', colon + 1)) {
    int line = 0;
    const auto [end, error] = std::from_chars(log.data() + colon + 1, log.data() + log.size(), line);
    std::string_view rest = log.substr(end - log.data());
    if (error != std::errc{} || !rest.starts_with(": ")) continue;
    rest.remove_prefix(rest.starts_with(": '' : ") ? 7 : 2);
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    throw CompileError(std::string(log.substr(0, colon)), line, plain_message(rest));
  }
  throw CompileError(main_file, 0, plain_message(log));
}

/// A glslang shader, set up for one Translation.
struct Session {
  explicit Session(const Translation& input)
      : stage(input.stage == ShaderStage::vertex ? EShLangVertex : EShLangFragment),
        text(input.source.text.c_str()),
        name(input.source.name.c_str()),
        preamble(input.preamble),
        includer(input.find_include),
        shader(stage) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    const bool hlsl = input.language == Language::hlsl || input.language == Language::hlsl_dx9;
    if (hlsl) {
      add(input.language == Language::hlsl ? EShMsgReadHlsl : EShMsgReadHlsl | EShMsgHlslDX9Compatible);
      shader.setEntryPoint("main");
      shader.setSourceEntryPoint(input.hlsl_entry.c_str());
      shader.setEnvTargetHlslFunctionality1();
      shader.setDxPositionW(true);
    } else {
      preamble.insert(0, "#extension GL_GOOGLE_include_directive : enable\n");
    }
    shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
    shader.setPreamble(preamble.c_str());
    shader.setEnvInput(hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, stage,
                       glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    if (input.language == Language::relaxed_glsl) {
      shader.setEnvInputVulkanRulesRelaxed();
      shader.setAutoMapBindings(true);
      shader.setAutoMapLocations(true);
    }
  }

  void add(unsigned flags) { messages = static_cast<EShMessages>(messages | flags); }

  DefaultFloatEnvironment environment;  // for parsing and folding constants
  EShLanguage stage;
  EShMessages messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgDebugInfo);
  const char* text;
  const char* name;
  std::string preamble;
  Includer includer;
  glslang::TShader shader;
};

}  // namespace

CompileError::CompileError(std::string in_file, int at_line, std::string text)
    : Error(at_line > 0 ? fmt::format("{}:{}: {}", in_file, at_line, text)
                        : fmt::format("{}: {}", in_file, text)),
      file(std::move(in_file)),
      line(at_line),
      message(std::move(text)) {}

std::string define_directives(const Defines& defines) {
  std::string text;
  for (const auto& [name, value] : defines) text += fmt::format("#define {} {}\n", name, value);
  return text;
}

std::string preprocess(const Translation& input) {
  Session session(input);
  std::string text;
  if (!session.shader.preprocess(GetDefaultResources(), default_glsl_version, ECoreProfile, false, false,
                                 session.messages, &text, session.includer)) {
    throw_first_error(session.shader.getInfoLog(), input.source.name);
  }
  return text;
}

Words translate(const Translation& input) {
  Session session(input);
  if (!session.shader.parse(GetDefaultResources(), default_glsl_version, false, session.messages,
                            session.includer)) {
    throw_first_error(session.shader.getInfoLog(), input.source.name);
  }
  glslang::TProgram program;
  program.addShader(&session.shader);
  if (!program.link(session.messages)) throw_first_error(program.getInfoLog(), input.source.name);

  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  Words words;
  glslang::GlslangToSpv(*program.getIntermediate(session.stage), words, &options);
  return words;
}

}  // namespace front

Words compile_glsl(ShaderStage stage, const SourceFile& source, const FindInclude& find_include,
                   const Defines& defines) {
  return front::translate(
      {stage, front::Language::strict_glsl, source, front::define_directives(defines), find_include});
}

}  // namespace assay::spirv
