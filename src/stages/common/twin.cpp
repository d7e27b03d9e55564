#include "stages/common/twin.hpp"

#include <fmt/core.h>

#include "spirv/compile/glsl.hpp"

namespace assay {

ShaderCode compile_twin(std::string_view name, std::size_t uniform_bytes,
                        const std::function<std::string(std::string_view path)>& read) {
  const auto find = [&](const std::string& path, const std::string& /*includer*/) {
    spirv::SourceFile file{"src/stages/" + path, read(path)};
    return file.text.empty() ? std::nullopt : std::optional(std::move(file));
  };
  const auto compile = [&](spirv::ShaderStage stage, std::string_view extension) {
    const auto file = find(fmt::format("{0}/{0}.{1}", name, extension), "");
    return file ? spirv::compile_glsl(stage, *file, find) : spirv::Words{};
  };
  return {.vertex = compile(spirv::ShaderStage::vertex, "vert"),
          .fragment = compile(spirv::ShaderStage::fragment, "frag"),
          .blocks = {{0, static_cast<std::uint32_t>(uniform_bytes)}}};
}

}  // namespace assay
