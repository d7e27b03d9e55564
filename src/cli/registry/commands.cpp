// The commands, in the order that --help lists them.
#include "cli/command.hpp"

namespace assay::cli {

Command render_command();
Command compare_command();
Command check_command();
Command validate_command();

Command trace_command();
Command scan_command();
Command bench_command();
Command info_command();
Command init_command();
Command schema_command();

std::vector<Command> all_commands() {
  return {
      render_command(), compare_command(), check_command(), validate_command(),

      trace_command(),  scan_command(),    bench_command(), info_command(),
      init_command(),   schema_command(),
  };
}

}  // namespace assay::cli
