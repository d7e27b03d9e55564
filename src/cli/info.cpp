// assay info
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "cli/command.hpp"
#include "gpu/gpu_backend.hpp"
#include "number/simd.hpp"

namespace assay::cli {
namespace {

Exit run_info(const Arguments& arguments) {
  Json info = {{"version", ASSAY_VERSION},
               {"arithmetic_version", arithmetic_version},
               {"threads", worker_count(0)},
               {"simd", Json::array()},
               {"gpus", Json::array()}};
  std::string text = fmt::format("assay {}, arithmetic version {}\nthreads: {}\nsimd:", ASSAY_VERSION,
                                 arithmetic_version, worker_count(0));
  for (const Simd simd : available_simd()) {
    info["simd"].push_back(name_of(simd));
    text += fmt::format(" {}", name_of(simd));
  }
  for (const GpuApi api : {GpuApi::vulkan, GpuApi::opengl}) {
    int index = 0;
    for (const GpuDevice& gpu : list_gpus(api)) {
      info["gpus"].push_back({{"backend", name_of(api)},
                              {"index", index},
                              {"name", gpu.name},
                              {"driver", gpu.driver},
                              {"software", gpu.software},
                              {"subpixel_bits", gpu.subpixel_bits},
                              {"subtexel_bits", gpu.subtexel_bits},
                              {"mipmap_bits", gpu.mipmap_bits},
                              {"max_image_side", gpu.max_image_side}});
      text += fmt::format(
          "\n{} {}: {}{}\n  {}\n  precision bits: {} sub-pixel, {} sub-texel, {} mip level; images up to {} "
          "a side",
          name_of(api), index++, gpu.name, gpu.software ? ", software" : "", gpu.driver, gpu.subpixel_bits,
          gpu.subtexel_bits, gpu.mipmap_bits, gpu.max_image_side);
    }
    if (index == 0) text += fmt::format("\n{}: no device", name_of(api));
  }
  arguments.json() ? print_json(info) : fmt::print("{}\n", text);
  return Exit::pass;
}

}  // namespace

Command info_command() {
  return {"info", "Show the version, instruction sets and GPUs", "", {"assay info --json"}, {}, run_info};
}

}  // namespace assay::cli
