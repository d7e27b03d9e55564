#include "spirv/compile/glsl.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "base/fail.hpp"

namespace assay::spirv {
namespace {

class Includer final : public glslang::TShader::Includer {
 public:
  explicit Includer(const FindInclude& find) : find_(find) {}

  IncludeResult* includeLocal(const char* requested, const char* includer, size_t /*depth*/) override {
    std::optional<SourceFile> file = find_ ? find_(requested, includer) : std::nullopt;
    if (!file) return nullptr;
    const SourceFile& kept = files_.emplace_back(std::move(*file));
    return &results_.emplace_back(kept.name, kept.text.data(), kept.text.size(), nullptr);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

 private:
  const FindInclude& find_;
  std::list<SourceFile> files_;
  std::list<IncludeResult> results_;
};

}  // namespace

Words compile_glsl(ShaderStage stage, const SourceFile& source, const FindInclude& find_include,
                   const Defines& defines) {
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();
  const EShLanguage language = stage == ShaderStage::vertex ? EShLangVertex : EShLangFragment;
  std::string preamble = "#extension GL_GOOGLE_include_directive : enable\n";
  for (const auto& [name, value] : defines) preamble += fmt::format("#define {} {}\n", name, value);

  glslang::TShader shader(language);
  const char* text = source.text.c_str();
  const char* name = source.name.c_str();
  shader.setStringsWithLengthsAndNames(&text, nullptr, &name, 1);
  shader.setPreamble(preamble.c_str());
  shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgDebugInfo);
  Includer includer(find_include);
  if (!shader.parse(GetDefaultResources(), 450, false, messages, includer)) fail("{}", shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(messages)) fail("{}: {}", source.name, program.getInfoLog());

  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  Words words;
  glslang::GlslangToSpv(*program.getIntermediate(language), words, &options);
  return words;
}

}  // namespace assay::spirv
