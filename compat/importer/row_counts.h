#pragma once

#include <cstddef>

#include "compat/importer/report.h"
#include "compat/importer/source/root_streams.h"
#include "runtime/state/root.h"

/// Keeps the books on the tables that roots are in, so that a row lost on its way shows in the final comparison.
namespace sluice::importer {

/// Enters Flowable's runtime and history tables.
void count_source_rows(const Source& source, Report& report);

/// Records by how much the root's rows differ from those that were `read`.
void count_differences(const RootStreams::Counts& read, const runtime::Root& root, std::size_t former_links,
                       Report& report);

void count_left_out(const RootStreams::Counts& rows, std::string_view reason, Report& report);

}  // namespace sluice::importer
