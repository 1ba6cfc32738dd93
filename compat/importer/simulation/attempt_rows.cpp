#include "bpmn/value/json_writer.h"
#include "compat/importer/simulation/attempts.h"
#include "compat/importer/simulation/tables.h"

namespace sluice::importer {
namespace {

bool take_record(const Selection& row, Time now, SourceAttempts& into) {
    runtime::Attempt attempt;
    attempt.id = row.word("async_task_id");
    attempt.instance_id = row.word("process_instance_id");
    attempt.root_id = row.word("root");
    attempt.execution_id = row.word("execution_id");
    attempt.callback_node_id = row.word("callback_node_id");
    attempt.status = row.word("status");
    attempt.run_id = row.text("run_id");
    attempt.message = row.text("message");
    attempt.request = row.text("request_json");
    attempt.result = row.text("result_json");
    attempt.external_id = row.text("external_id");
    attempt.create_time = row.time("create_time").value_or(row.time("update_time").value_or(now));
    attempt.update_time = row.time("update_time").value_or(attempt.create_time);
    return !attempt.id.empty() && !attempt.instance_id.empty() && into.emplace(attempt.id, attempt).second;
}

bool take_local_job(const Selection& row, const std::vector<std::string>& columns, SourceAttempts& into) {
    const auto found = into.find(row.word("async_task_id"));
    if (found == into.end()) return false;
    JsonWriter out;
    out.begin_object();
    for (const std::string& name : columns) {
        // The token is a secret, and those who may see the attempt see this.
        if (name == "async_task_id" || row.cell(name).is_null()) continue;
        const MaybeTime time = row.time(name);
        time ? out.field(name, *time) : out.field(name, row.word(name));
    }
    found->second.extra = out.end_object().take();
    found->second.executor = "localApp";
    return true;
}

}  // namespace

void stream_attempts(const Transfer& transfer, RootStreams& streams, SourceAttempts& into) {
    const auto records = ApplicationTable::find(transfer, "async_task_record");
    if (!records) return;
    streams.add("async_task_record", records->select(), RootStreams::Of::History,
                records->text_of("process_instance_id"),
                [&into, now = transfer.now](const Selection& row) { return take_record(row, now, into); });

    const auto jobs = ApplicationTable::find(transfer, "simulation_local_job");
    if (!jobs) return;
    Selection rows = jobs->select();
    rows.join(fmt::format("left join (select {} as token, min({}) as instance from {} t group by 1) r on r.token = {}",
                          records->text_of("async_task_id"), records->text_of("process_instance_id"), records->sql(),
                          jobs->text_of("async_task_id")));
    streams.add("simulation_local_job", std::move(rows), RootStreams::Of::History, "r.instance",
                [&into, columns = jobs->names()](const Selection& row) { return take_local_job(row, columns, into); });
}

}  // namespace sluice::importer
