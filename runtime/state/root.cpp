#include "runtime/state/root.h"

#include <algorithm>

#include "bpmn/model/process.h"

namespace sluice::runtime {
namespace {

std::size_t bytes_of(const Variable* variable) {
    if (!variable || variable->gone) return 0;
    const Type type = variable->value.type();
    const bool is_text =
        type == Type::String || type == Type::Json || type == Type::Bytes || type == Type::Serializable;
    return is_text ? variable->value.text().size() : 0;
}

}  // namespace

Root::Root(Id root_id, std::int64_t stored_revision, int last_number)
    : id(std::move(root_id)), revision_(stored_revision), last_number_(last_number), stored_number_(last_number) {}

Root::~Root() = default;

template <typename Self, typename Action>
void Root::each_table(Self& self, Action action) {
    action(self.executions);
    action(self.tasks);
    action(self.variables);
    action(self.jobs);
    action(self.subscriptions);
    action(self.links);
    action(self.attempts);
}

std::size_t Root::size() const {
    std::size_t rows = 0;
    each_table(*this, [&](const auto& table) { rows += table.size(); });
    return rows;
}

std::size_t Root::value_bytes() {
    if (!value_bytes_) {
        value_bytes_ = 0;
        for (const Variable* variable : variables.all()) *value_bytes_ += bytes_of(variable);
    }
    return *value_bytes_;
}

std::size_t Root::count_changes() const {
    std::size_t count = 0;
    each_table(*this, [&](const auto& table) { count += table.changes().size(); });
    return count;
}

bool Root::changed() const {
    bool any = !closed.log.empty();
    each_table(*this, [&](const auto& table) { any = any || !table.changes().empty(); });
    return any;
}

void Root::accept() {
    if (!changed()) return;
    for (const auto& change : variables.changes()) {
        if (value_bytes_) *value_bytes_ += bytes_of(change.after) - bytes_of(change.before.get());
    }
    each_table(*this, [](auto& table) { table.accept(); });
    closed = {};
    revision_ = size() == 0 ? 0 : revision_ + 1;
    stored_number_ = last_number_;
}

void Root::undo() {
    each_table(*this, [](auto& table) { table.undo(); });
    closed = {};
    last_number_ = stored_number_;
}

std::vector<const Execution*> Root::subtree(const Execution& top) const {
    std::vector<const Execution*> found{&top};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Execution* child : executions.of(found[next]->id)) {
            if (!child->is_instance()) found.push_back(child);
        }
    }
    return found;
}

bool Root::uses(bool bpmn::Process::*feature) const {
    return std::any_of(models.begin(), models.end(), [&](const auto& model) { return (*model.second).*feature; });
}

Pack& Root::pack_of(const Execution& execution) {
    const auto [entry, added] = closed.packs.try_emplace(execution.instance_id);
    if (added) entry->second = {execution.instance_id, {}, execution.definition_id, execution.tenant};
    return entry->second;
}

Pack& Root::pack_of(const Task& task) {
    const bool standalone = task.instance_id.empty();
    const auto [entry, added] = closed.packs.try_emplace(standalone ? task.id : task.instance_id);
    if (added) entry->second = {task.instance_id, standalone ? task.id : Id(), task.definition_id, task.tenant};
    return entry->second;
}

}  // namespace sluice::runtime
