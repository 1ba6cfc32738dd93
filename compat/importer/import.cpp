#include "compat/importer/import.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "compat/importer/definitions.h"
#include "compat/importer/simulation/parameters.h"
#include "compat/importer/transfer.h"
#include "runtime/clock.h"

namespace sluice::importer {
namespace {

using runtime::store::BulkLoad;

/// A table and a column each.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> dropped_columns{{
    {"act_hi_procinst", "callback_id_"},
    {"act_hi_procinst", "reference_id_"},
    {"act_ru_task", "in_progress_time_"},
    {"act_ru_task", "in_progress_due_date_"},
    {"act_ru_variable", "meta_info_"},
    {"act_id_info", "password_"},
    {"act_procdef_info", "info_json_id_"},
}};

void require_zone_if_needed(const Source& source) {
    for (const auto& [name, table] : source.tables()) {
        const auto lacks_zone = [](const SourceColumn& column) { return column.kind == SourceColumn::Kind::WallTime; };
        if (name.starts_with("act_") && std::any_of(table.columns.begin(), table.columns.end(), lacks_zone))
            std::ignore = source.zone();
    }
}

/// Such as those of Flowable's other engines.
void notice_what_stays(const Source& source, Report& report) {
    static const RE2 flowables("(act|flw)_.*");
    static const RE2 covered(
        ".*_property|.*databasechangelog.*|act_ru_actinst|act_procdef_info|act_id_(priv.*|bytearray)");
    for (const auto& [name, table] : source.tables()) {
        if (!RE2::FullMatch(name, flowables) || RE2::FullMatch(name, covered) || report.tables.contains(name)) continue;
        if (const std::int64_t rows = source.count(table); rows > 0)
            report.notices.add(fmt::format("{} is not carried over", to_upper(name)), {}, rows);
    }
    for (const auto& [name, column] : dropped_columns) {
        const SourceTable* table = source.find(name);
        if (const std::int64_t rows = table && table->find(column) ? source.count(*table, column) : 0; rows > 0)
            report.notices.add(fmt::format("{}.{} is not carried over", to_upper(name), to_upper(column)), {}, rows);
    }
}

void copy_all(const Transfer& transfer) {
    Definitions definitions(transfer);
    copy_repository(transfer);
    copy_parameters(transfer);
    copy_roots(transfer, definitions);
    copy_notes(transfer);
    copy_identities(transfer);
    notice_what_stays(transfer.source, transfer.report);
}

bool counts_agree(BulkLoad& load, Report& report) {
    bool all = true;
    for (auto& [name, tally] : report.tables) {
        tally.target = load.count(name);
        all = all && tally.target == tally.expected();
    }
    return all;
}

}  // namespace

Report import_database(const Options& options) {
    std::optional<Source> source(std::in_place, options.source);
    require_zone_if_needed(*source);
    if (options.dry_run && options.target) BulkLoad::check(*options.target);
    BulkLoad load(options.dry_run ? std::nullopt : options.target);
    Report report{source->version()};
    copy_all({options, *source, load, report, runtime::Clock().now()});
    source.reset();
    if (options.dry_run || (report.blocked.total() > 0 && !options.leave_blocked)) return report;

    options.progress("Building indexes", 0, 0);
    load.finish();
    options.progress("Comparing counts", 0, 0);
    report.committed = counts_agree(load, report);
    if (report.committed) load.commit();
    return report;
}

}  // namespace sluice::importer
