#pragma once

#include <string>
#include <vector>

#include "cli/client/verbs.h"
#include "cli/settings.h"
#include "compat/importer/report.h"

/// `sluice import`.
namespace sluice::cli {

/// Its own flags. It shares `--database`, `--data` and `--config` with `serve`.
[[nodiscard]] const std::vector<Parameter>& import_parameters();

/// Shows progress on standard error and the report on standard output. Returns the exit status.
[[nodiscard]] int run_import(const Settings& settings, const Arguments& arguments);

/// All but the verdict.
[[nodiscard]] std::string report_as_text(const importer::Report& report);

}  // namespace sluice::cli
