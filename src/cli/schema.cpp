// assay schema
#include "cli/command.hpp"
#include "scene/reference.hpp"
#include "stages/registry.hpp"

namespace assay::cli {
namespace {

Exit run_schema(const Arguments& arguments) {
  if (arguments.has("markdown") && arguments.json()) fail("schema prints --markdown or --json, not both");
  fmt::print("{}",
             arguments.has("markdown") ? reference_page(builtin_stages()) : json_schema(builtin_stages()));
  return Exit::pass;
}

}  // namespace

Command schema_command() {
  return {"schema",
          "Print every scene key, as a JSON Schema for editors",
          "",
          {"assay schema > scene.schema.json", "assay schema --markdown | less"},
          {{"Output", {{"markdown", "", "Print tables for people instead"}}}},
          run_schema};
}

}  // namespace assay::cli
