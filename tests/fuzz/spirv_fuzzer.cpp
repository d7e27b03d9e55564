// Takes any bytes for a user's .spv file, and loads and decodes them. The only acceptable failure is an
// Error.
#include "spirv/compile/program.hpp"
#include "spirv/execute/make_shader.hpp"
#include "tests/support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const assay::test::TempFolder folder;
  const assay::spirv::ProgramOptions options{.fragment = {folder.write("fuzz.spv", {data, size})}};
  assay::test::error_of(
      [&] { assay::spirv::make_shader("fuzz", assay::spirv::compile_program(options).code); });
  return 0;
}
