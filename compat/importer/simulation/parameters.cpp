#include "compat/importer/simulation/parameters.h"

#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/value/json.h"
#include "compat/importer/simulation/tables.h"

namespace sluice::importer {
namespace {

using runtime::store::PlainRows;
using runtime::store::SqlType;

constexpr std::string_view table_name = "process_node_param";

bool is_object(const std::string& json) {
    try {
        return parse_json(json).is_object();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

void copy_parameters(const Transfer& transfer) {
    const std::optional<ApplicationTable> table = ApplicationTable::find(transfer, table_name);
    if (!table) return;
    const auto sorted = [&](std::string_view column) {
        return transfer.source.driver().bytewise(table->text_of(column));
    };
    // A run without a runId has its instance's id.
    const std::string run = transfer.source.driver().bytewise(
        fmt::format("coalesce({}, {})", table->text_of("run_id"), table->text_of("process_instance_id")));
    Selection row = table->select();
    row.add("run", run)
        .then(fmt::format("order by {}, {}, {}, coalesce({}, {}, '') desc", run, sorted("node_id"),
                          sorted("process_definition_id"), table->text_of("update_time"),
                          table->text_of("create_time")));
    PlainRows rows(table_name, {{"run_id"},
                                {"node_id"},
                                {"process_definition_id"},
                                {"process_instance_id"},
                                {"param_json"},
                                {"create_time", SqlType::Timestamp},
                                {"update_time", SqlType::Timestamp}});
    std::array<std::string, 3> previous;
    for (std::int64_t done = 0; row.next(); ++done) {
        transfer.options.progress("Copying process_node_param", done, 0);
        const std::array key{row.word("run"), row.word("node_id"), row.word("process_definition_id")};
        const std::string parameters = row.word("param_json").empty() ? "{}" : row.word("param_json");
        if (key[0].empty() || key[1].empty() || key[2].empty() || !is_object(parameters)) {
            transfer.report.differ(table_name, -1, "with no run, node or definition, or not a JSON object");
        } else if (key == std::exchange(previous, key)) {
            transfer.report.differ(table_name, -1, "replaced by a later row for the same node");
        } else {
            const Time created = row.time("create_time").value_or(transfer.now);
            const std::string instance_id = row.word("process_instance_id");
            rows << key[0] << key[1] << key[2] << (instance_id.empty() ? std::nullopt : std::optional(instance_id))
                 << parameters << created << row.time("update_time").value_or(created);
            transfer.load.drain_if_full(rows);
        }
    }
    transfer.load.add(rows.take());
}

}  // namespace sluice::importer
