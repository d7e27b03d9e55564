// The options and the output of every command that judges images.
#pragma once

#include "cli/command.hpp"
#include "judge/report/report.hpp"

namespace assay::cli {

/// --ignore-alpha --flip-y --mask --region
OptionGroup selection_options();
/// --max-codes and the other tolerances, --metric --ppd
OptionGroup tolerance_options();
/// --html --junit --json-file
OptionGroup report_options();

/// From whichever of those groups the command has. Reads the mask. --html turns on the heat map.
CompareOptions compare_options(const Arguments& arguments);
/// Whether results need their pictures.
inline bool wants_pictures(const Arguments& arguments) { return arguments.has("html"); }

/// Prints the text or the JSON, writes the report files, and gives the exit status.
Exit publish(const Report& report, const Arguments& arguments);

}  // namespace assay::cli
