#include "cli/debug_options.hpp"

namespace assay::cli {

Option precision_option() {
  return {"precision", "full|half", "With half, fragment shaders compute as a phone's mediump does"};
}

debug::DebugOptions debug_options(const Arguments& arguments) {
  if (wants_gpu(arguments) || arguments.has("device")) {
    fail("trace, scan, --watch and --precision look inside the CPU's shaders, so they cannot run on a GPU");
  }
  return {cpu_options(arguments),
          static_cast<debug::FloatPrecision>(arguments.choice("precision", {"full", "half"}).value_or(0))};
}

}  // namespace assay::cli
