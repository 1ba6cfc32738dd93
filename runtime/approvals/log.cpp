#include "runtime/approvals/log.h"

#include <algorithm>

#include "runtime/rewind/drawn.h"

namespace sluice::runtime {
namespace {

LogEntry& new_entry(Run& run, std::string_view action, Text comment, People targets) {
    LogEntry& entry = run.root.closed.log.emplace_back();
    entry.id = fmt::format("{}:{:09}", run.root.id, run.root.next_number());
    entry.action = action;
    entry.user = run.command.user();
    entry.comment = std::move(comment);
    entry.targets = std::move(targets);
    entry.time = run.command.now();
    return entry;
}

}  // namespace

std::string_view outcomes::in(const Text& reason) {
    constexpr std::array endings{rejected, terminated, skipped, timeout};
    const std::string_view word = reason ? std::string_view(*reason).substr(0, reason->find(':')) : "";
    const auto* found = std::find(endings.begin(), endings.end(), word);
    return found == endings.end() ? std::string_view() : *found;
}

LogEntry& write_log(Run& run, const Execution& at, std::string_view action, Text comment, People targets) {
    LogEntry& entry = new_entry(run, action, std::move(comment), std::move(targets));
    entry.instance_id = at.instance_id;
    entry.definition_id = at.definition_id;
    entry.tenant = at.tenant;
    if (at.is_instance()) return entry;
    entry.node_id = drawn_id(*at.node);
    entry.node_name = drawn_name(*at.node);
    entry.visit = at.visit.number;
    return entry;
}

LogEntry& write_log(Run& run, const Task& task, std::string_view action, Text comment, People targets) {
    const Execution* token = run.root.executions.find(task.execution_id);
    LogEntry& entry = token ? write_log(run, *token, action, std::move(comment), std::move(targets))
                            : new_entry(run, action, std::move(comment), std::move(targets));
    entry.task_id = task.id;
    entry.node_name = task.name;
    entry.tenant = task.tenant;
    return entry;
}

}  // namespace sluice::runtime
