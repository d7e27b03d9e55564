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
  const std::string_view folder = name.substr(0, name.find(':'));
  spirv::Defines defines;
  if (folder != name) defines.emplace(name.substr(folder.size() + 1), "1");
  const auto compile = [&](spirv::ShaderStage stage, std::string_view extension) {
    const auto file = find(fmt::format("{0}/{0}.{1}", folder, extension), "");
    return file ? spirv::compile_glsl(stage, *file, find, defines) : spirv::Words{};
  };
  return {.vertex = compile(spirv::ShaderStage::vertex, "vert"),
          .fragment = compile(spirv::ShaderStage::fragment, "frag"),
          .blocks = {{0, static_cast<std::uint32_t>(uniform_bytes)}}};
}

}  // namespace assay
