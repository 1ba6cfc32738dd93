#pragma once

#include "compat/importer/report.h"
#include "compat/importer/source/root_streams.h"
#include "compat/importer/source_root.h"

namespace sluice::importer {

/// Adds the streams of Flowable's runtime and history tables, which append their rows to `root`. They pass over the
/// rows of other engines, and links to tasks that do not exist. History still includes what is running.
void stream_root_rows(const Source& source, RootStreams& streams, SourceRoot& root, Remarks& notices);

}  // namespace sluice::importer
