#pragma once

#include "compat/importer/import.h"
#include "runtime/store/bulk_load.h"

namespace sluice::importer {

/// What every part of one import works with.
struct Transfer {
    const Options& options;
    const Source& source;
    runtime::store::BulkLoad& load;
    Report& report;
    Time now;

    /// Enters the source's table into the final comparison, and returns how many rows it has.
    std::int64_t expect(const std::string& table) const {
        return report.tables[table].source = source.count(source.table(table));
    }
};

class Definitions;

/// Deployments, definitions and models, with their files.
void copy_repository(const Transfer& transfer);
/// Users and groups, and their privileges.
void copy_identities(const Transfer& transfer);
/// Comments, attachments, details and the task log.
void copy_notes(const Transfer& transfer);
/// Instances, standalone tasks and jobs, running or ended.
void copy_roots(const Transfer& transfer, Definitions& definitions);

}  // namespace sluice::importer
