#include "runtime/commands/approvals/handovers.h"

#include "bpmn/value/text.h"
#include "runtime/approvals/handover.h"
#include "runtime/approvals/people.h"
#include "runtime/store/approvals.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t most_in_bulk = 200'000;

void require_another(const std::string& to, const Text& from) {
    if (distinct({to}).empty()) fail(Fault::Invalid, "Name the person to give it to");
    if (to == from) fail(Fault::Invalid, "Expected someone other than {}, who has it now", quote(to));
}

void refuse_second_seat(const Run& run, const Task& task, const std::string& to) {
    if (has_other_seat(run, task, to)) fail(Fault::Conflict, "{} signs this step already", quote(to));
}

}  // namespace

void transfer_task(Engine& engine, const Actor& actor, const Id& task_id, const std::string& to) {
    act_on_task(engine, actor, task_id, Right::Arrange, [&](Run& run, const Task& task) {
        require_another(to, task.assignee);
        if (!actor.supervises && delegator_of(task)) {
            fail(Fault::Forbidden, "The task '{}' is only delegated to you, so you cannot give it away", task.id);
        }
        refuse_second_seat(run, task, to);
        transfer(run, task, to, actor.comment);
    });
}

void lend_task(Engine& engine, const Actor& actor, const Id& task_id, const std::string& to, MaybeTime until) {
    act_on_task(engine, actor, task_id, Right::Arrange, [&](Run& run, const Task& task) {
        take_if_free(run, task);
        require_another(to, task.assignee);
        if (until && until <= run.command.now()) fail(Fault::Invalid, "'until' has passed already");
        if (delegator_of(task) == to) return reclaim(run, task, actor.comment);
        refuse_second_seat(run, task, to);
        delegate(run, task, to, actor.comment, until);
    });
}

void reclaim_task(Engine& engine, const Actor& actor, const Id& task_id) {
    engine.run(actor.caller, [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        Run run(command, found);
        const Text delegator = delegator_of(found.row);
        if (delegator != actor.caller.user) require_right(run, found.row, actor, Right::Arrange);
        if (!delegator) fail(Fault::Conflict, "The task '{}' is not delegated", task_id);
        reclaim(run, found.row, actor.comment);
        run.drain();
    });
}

BulkTransfer transfer_all(Engine& engine, const Actor& actor, const std::string& from, const std::string& to,
                          const Text& tenant) {
    require_another(to, from);
    return engine.run(actor.caller, [&](Command& command) {
        const std::vector<std::pair<Id, Id>> held = store::tasks_held_by(command.database(), from, tenant);
        if (held.size() > most_in_bulk) {
            fail(Fault::TooLarge, "{} has {} tasks, and one call moves at most {}", quote(from), held.size(),
                 most_in_bulk);
        }
        std::vector<Id> roots;
        roots.reserve(held.size());
        for (const auto& [task_id, root_id] : held) roots.push_back(root_id);
        command.take(roots);

        BulkTransfer done;
        for (const auto& [task_id, root_id] : held) {
            Run run(command, command.root(root_id));
            const Task* task = run.root.tasks.find(task_id);
            if (!task || (task->assignee != from && delegator_of(*task) != from)) continue;
            if (const Text delegator = delegator_of(*task); delegator && delegator != from) {
                // It was only lent to them.
                delegator == to ? reclaim(run, *task, actor.comment)
                                : void(delegate(run, *task, to, actor.comment, {}));
            } else if (has_other_seat(run, *task, to)) {
                done.skipped.push_back(task_id);
                continue;
            } else {
                transfer(run, *task, to, actor.comment);
            }
            ++done.transferred;
            run.drain();
        }
        return done;
    });
}

void set_absence(Engine& engine, Caller caller, const std::string& user, const std::optional<Absence>& absence) {
    if (distinct({user}).empty()) fail(Fault::Invalid, "Name the person who is away");
    if (absence) require_another(absence->deputy, user);
    if (absence && absence->end <= absence->start) fail(Fault::Invalid, "Expected 'until' to be later than 'from'");
    engine.run(std::move(caller), [&](Command& command) {
        command.change_catalogue(absence ? store::store_absence(user, *absence) : store::delete_absence(user));
    });
}

}  // namespace sluice::runtime
