#include "runtime/interpreter/links.h"

namespace sluice::runtime {

const Link* find_link(const Root& root, const Link& link) {
    if (!link.user.empty() && !root.links.first_of(link.owner(), link.user)) return nullptr;
    return root.links.first_where(link.owner(), [&](const Link& other) { return other.means_same(link); });
}

void add_link(Run& run, Link link) {
    if (find_link(run.root, link)) return;
    link.id = run.command.new_id();
    const Task* task = run.root.tasks.find(link.task_id);
    if (task) link.history = task->history;
    if (const Execution* instance = run.root.executions.find(link.instance_id)) link.history = instance->history;
    link.create_time = run.command.now();
    const Link& added = run.root.links.insert(std::move(link));
    if (task) add_participant(run, task->instance_id, added.user);
}

void add_participant(Run& run, const Id& instance_id, const Text& user) {
    if (instance_id.empty() || !user || user->empty() || run.root.links.first_of(instance_id, *user)) return;
    Link link;
    link.type = "participant";
    link.user = *user;
    link.instance_id = instance_id;
    add_link(run, std::move(link));
}

void archive_links(Run& run, const Id& owner, Pack& pack) {
    for (const Link* link : run.root.links.of(owner)) {
        if (keeps_links(link->history)) pack.links.push_back(*link);
        run.root.links.remove(*link);
    }
}

}  // namespace sluice::runtime
