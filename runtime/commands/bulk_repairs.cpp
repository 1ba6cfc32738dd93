#include "runtime/commands/bulk_repairs.h"

#include <atomic>
#include <future>
#include <nlohmann/json.hpp>
#include <set>

#include "bpmn/value/text.h"
#include "runtime/commands/job_run.h"
#include "runtime/commands/tenants.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/packed_values.h"

namespace sluice::runtime {
namespace {

/// Few enough for a job to end within a shutdown's grace, and for a stop to be noticed soon.
constexpr int items_per_job = 200;
/// Repairs that run side by side share their commits.
constexpr int lanes = 8;
constexpr std::size_t longest_error = 2000;

void schedule(Command& command, const Id& bulk_id, const Text& tenant) {
    Job job = new_job(command, bulk_repair_handler);
    job.configuration = bulk_id;
    job.tenant = tenant.value_or("");
    job.exclusive = false;
    Root& outbox = command.new_root(job.id);
    add_job(outbox, std::move(job));
}

void keep_each_instance_once(std::vector<RepairSubject>& subjects) {
    std::set<Id> seen;
    std::erase_if(subjects, [&](const RepairSubject& each) { return !seen.insert(each.instance_id).second; });
    for (RepairSubject& subject : subjects) subject.job_id.clear();
}

void repair_item(Engine& engine, const Repairer& by, const store::BulkItem& item, const Repair& request) {
    try {
        engine.run(by.caller, [&](Command& command) {
            // A node that has lost this job's lease may still be at work on it.
            const auto next = store::pending_items(command.database(), by.bulk_id, item.number, 1);
            if (next.empty() || next.front().number != item.number) return;
            repair_in(command, by, item.subject, request);
            command.also(store::finish_item(by.bulk_id, item.number));
        });
    } catch (const std::exception& error) {
        const auto* refusal = dynamic_cast<const Error*>(&error);
        if (refusal && refusal->fault() == Fault::Unavailable) throw;
        const std::string message = abbreviate(printable(error.what()), longest_error);
        engine.run({}, [&](Command& command) { command.also(store::fail_item(by.bulk_id, item.number, message)); });
    }
}

/// Returns whether there may be more to do.
bool repair_next_items(Engine& engine, const Id& bulk_id) {
    const store::BulkRepair bulk = find_bulk_repair(engine, bulk_id, {});
    if (bulk.stopped || !bulk.variables) return false;
    const Repairer by{{bulk.user}, bulk.reason, bulk.id};
    const Repair request{bulk.action, bulk.node_id, unpack_values(parse_json(*bulk.variables)), bulk.all_branches};
    const std::vector<store::BulkItem> items = store::pending_items(engine.database(), bulk.id, 0, items_per_job);

    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
        const TenantFence::Enclosure enclosure(bulk.tenant);
        for (std::size_t index = taken++; index < items.size(); index = taken++)
            repair_item(engine, by, items[index], request);
    };
    std::vector<std::future<void>> workers;
    workers.reserve(lanes);
    for (int lane = 0; lane < lanes; ++lane) workers.push_back(std::async(std::launch::async, work));
    for (std::future<void>& worker : workers) worker.get();
    return bulk.pending > items_per_job;
}

}  // namespace

Id begin_bulk_repair(Engine& engine, const Repairer& by, const Text& tenant, std::vector<RepairSubject> subjects,
                     const Repair& request) {
    if (subjects.empty()) fail(Fault::Conflict, "Nothing matches, so there is nothing to repair");
    if (subjects.size() > most_in_bulk_repair)
        fail(Fault::TooLarge, "More than {} match. Narrow the filter.", most_in_bulk_repair);
    if (request.action == repairs::rewind) keep_each_instance_once(subjects);
    return engine.run(by.caller, [&](Command& command) {
        const store::BulkRepair bulk{.id = command.new_id(),
                                     .action = request.action,
                                     .node_id = request.node_id,
                                     .all_branches = request.all_branches,
                                     .variables = pack_values(request.variables),
                                     .user = by.caller.user,
                                     .reason = by.reason,
                                     .tenant = tenant,
                                     .create_time = command.now()};
        command.also(store::open_bulk_repair(bulk, subjects));
        schedule(command, bulk.id, tenant);
        return bulk.id;
    });
}

store::BulkRepair find_bulk_repair(Engine& engine, const Id& id, const Text& tenant) {
    store::Page<store::BulkRepair> page = store::bulk_repairs(engine.database(), printable(id), tenant, 0, 1);
    if (page.rows.empty()) fail(Fault::NotFound, "Could not find a bulk repair with id {}.", quote(id));
    return std::move(page.rows.front());
}

void stop_bulk_repair(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller), [&](Command& command) { command.also(store::stop_bulk_repair(id)); });
}

void continue_bulk_repair(Command& command, const Job& job) {
    const Id bulk_id = job.configuration.value_or("");
    // As a call to the outside, so that the repairs are commands of their own and this one holds no turn meanwhile.
    const auto work = [&engine = command.engine(), bulk_id](const std::string& /*key*/) -> std::string {
        try {
            return repair_next_items(engine, bulk_id) ? "more" : "";
        } catch (const Error& error) {
            if (error.fault() == Fault::Unavailable) throw Postponed(error.what());
            throw;
        }
    };
    if (command.call_outside("repairs", work).empty())
        return command.also(store::close_bulk_repair(bulk_id, command.now()));
    schedule(command, bulk_id, job.tenant);
}

}  // namespace sluice::runtime
