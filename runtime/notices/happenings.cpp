#include "runtime/notices/happenings.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "bpmn/value/text.h"
#include "runtime/approvals/people.h"
#include "runtime/webhooks/approval_events.h"

namespace sluice::runtime {
namespace {

using Role = Happening::Role;

constexpr std::string_view instance_rejected = "instance.rejected";
constexpr std::size_t longest_comment = 1000;
constexpr std::size_t longest_field = 255;

Role role_of(std::string_view action) {
    if (action == actions::reject || action == actions::terminate) return Role::Ending;
    for (const std::string_view each : {actions::add_signer, actions::transfer, actions::delegate, actions::reclaim,
                                        actions::send_back, actions::escalate, actions::fallback}) {
        if (action == each) return Role::Handover;
    }
    return Role::Plain;
}

/// `2030-05-06 12:30 +08:00`.
std::string shown_time(Time time, const bpmn::Zone& zone) {
    const std::string wall = format_time(zone.to_wall(time));
    const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(zone.offset_at(time)).count();
    return fmt::format("{} {} {}{:02}:{:02}", wall.substr(0, 10), wall.substr(11, 5), minutes < 0 ? '-' : '+',
                       std::abs(minutes) / 60, std::abs(minutes) % 60);
}

class Reading {
public:
    Reading(Run& run, const bpmn::Zone& zone)
        : run_(run), zone_(zone), instance_(run.root.executions.find(run.root.id)) {
        for (const PastInstance& past : run.root.closed.instances) {
            if (past.id == run.root.id) instance_ = ended_ = &past;
        }
    }

    std::vector<Happening> read() {
        for (const LogEntry& entry : run_.root.closed.log) read_entry(entry);
        for (const EngineEvent& event : events_of(run_.root)) {
            if (event.type == event_types::step_failed || event.type == event_types::step_waiting) read_step(event);
        }
        for (const auto& [before, after] : run_.root.tasks.changes()) {
            if (after->gone || (before && (!after->assignee || after->assignee == before->assignee))) continue;
            add(before ? event_types::task_assigned : event_types::task_created, Role::NewTask,
                holders_of(run_, *after), run_.command.user(), about(*after));
        }
        if (ended_) read_end();
        return std::move(found_);
    }

private:
    void read_entry(const LogEntry& entry) {
        const Task* task = run_.root.tasks.find(entry.task_id);
        NoticeFields fields = task ? about(*task) : NoticeFields{{"taskId", entry.task_id}};
        fields["step"] = entry.node_name.value_or(task ? task->key : entry.node_id);
        fields["comment"] = entry.comment.value_or("");
        if (!entry.targets.empty()) fields["to"] = entry.targets[0];
        if (entry.targets.size() > 1) fields["from"] = entry.targets[1];

        People people = entry.targets;
        if (entry.action == actions::reject || entry.action == actions::send_back ||
            entry.action == actions::terminate) {
            people.push_back(owner(false));
        }
        if (entry.action == actions::reject && was_rejected()) {
            add(instance_rejected, Role::Ending, {owner(false)}, entry.user, fields);
        }
        add(event_type_of(entry.action), role_of(entry.action), std::move(people), entry.user, std::move(fields));
    }

    void read_step(const EngineEvent& event) {
        const Json data = parse_json(event.data);
        const auto text = [&](const char* name) { return Value::of_json(data.value(name, Json())).to_string(); };
        const bool failed = event.type == event_types::step_failed;
        add(event.type, failed ? Role::Plain : Role::Handover, {owner(true)}, failed ? Text() : run_.command.user(),
            {{"step", text("nodeName").empty() ? text("nodeId") : text("nodeName")},
             {"taskId", text("taskId")},
             {"comment", text("message")}});
    }

    void read_end() {
        const std::string reason = ended_->ended_itself() ? "" : ended_->delete_reason.value_or("");
        const std::size_t word = outcomes::in(ended_->delete_reason).size();
        const std::string_view event = ended_->ended_itself() ? event_types::instance_completed
                                       : was_rejected()       ? instance_rejected
                                                              : event_types::instance_cancelled;
        People people{owner(false)};
        for (const PastTask& task : run_.root.closed.tasks) {
            if (task.cancelled && !ended_->ended_itself()) people.push_back(task.assignee.value_or(""));
        }
        add(event, Role::Ending, std::move(people), run_.command.user(),
            {{"comment", word == 0 ? reason : reason.substr(std::min(reason.size(), word + 2))}});
    }

    [[nodiscard]] bool was_rejected() const {
        return ended_ && outcomes::in(ended_->delete_reason) == outcomes::rejected;
    }

    [[nodiscard]] NoticeFields about(const Task& task) const {
        return {{"step", task.name.value_or(task.key)},
                {"taskId", task.id},
                {"due", task.due_date ? shown_time(*task.due_date, zone_) : ""}};
    }

    /// Of the outermost instance, also as it ends.
    [[nodiscard]] std::string variable(std::string_view name) const {
        if (const Variable* kept = run_.root.variables.first_of(run_.root.id, name)) return kept->value.to_string();
        for (const auto& [before, after] : run_.root.variables.changes()) {
            if (after->owner() == run_.root.id && after->name == name) return after->value.to_string();
        }
        return "";
    }

    /// A simulation's frontend starts every run under one account, and names the person in `userId`. In any other
    /// model that variable may mean anything.
    [[nodiscard]] std::string owner(bool is_run) const {
        const std::string user = is_run || !variable("runId").empty() ? variable("userId") : "";
        if (!user.empty()) return printable(abbreviate(user, longest_field));
        return instance_ ? instance_->start_user.value_or("") : "";
    }

    void add(std::string_view event, Role role, People people, const Text& actor, NoticeFields fields) {
        std::erase_if(people, [&](const std::string& user) { return user.empty() || user == actor; });
        if (people.empty()) return;
        // Whoever finished the step before has no part in a new task.
        if (event != event_types::task_created) fields["actor"] = actor.value_or("");
        fields["process"] = "Sluice";
        if (instance_) {
            fields["process"] = instance_->name.value_or(instance_->process->name.value_or(instance_->process->key));
            fields["businessKey"] = instance_->business_key.value_or(variable("runId"));
            fields["starter"] = owner(false);
            fields["instanceId"] = instance_->id;
        }
        for (auto& [name, text] : fields) text = abbreviate(text, name == "comment" ? longest_comment : longest_field);
        found_.push_back({event, role, std::move(people), std::move(fields)});
    }

    Run& run_;
    const bpmn::Zone& zone_;
    /// The outermost instance; null for a standalone task.
    const Execution* instance_;
    const PastInstance* ended_ = nullptr;
    std::vector<Happening> found_;
};

}  // namespace

std::vector<Happening> happenings_of(Run& run, const bpmn::Zone& zone) { return Reading(run, zone).read(); }

std::vector<Happening> without_repeats(std::vector<Happening> happenings,
                                       const std::set<std::string, std::less<>>& wanted) {
    std::erase_if(happenings, [&](const Happening& each) { return !wanted.contains(each.event); });
    std::set<std::string> have_ended;
    std::set<std::string> were_handed;
    std::set<std::pair<std::string, std::string>> handed_tasks;
    for (Happening& happening : happenings) {
        std::erase_if(happening.people, [&](const std::string& user) {
            switch (happening.role) {
                case Role::Handover:
                    were_handed.insert(user);
                    return !handed_tasks.emplace(user, happening.fields["taskId"]).second;
                case Role::NewTask: return were_handed.contains(user);
                case Role::Ending: return !have_ended.insert(user).second;
                default: return false;
            }
        });
    }
    return happenings;
}

}  // namespace sluice::runtime
