#include "runtime/migration/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"

namespace sluice::runtime {
namespace {

using Nodes = std::vector<const Node*>;

bool loops_alike(const Node& before, const Node& after) {
    if (!before.loop || !after.loop) return !before.loop && !after.loop;
    return before.loop->sequential == after.loop->sequential && before.loop->standard == after.loop->standard &&
           before.loop->index_variable == after.loop->index_variable;
}

/// Whether an execution at `before` can simply go on at `after`.
bool can_carry(const Node& before, const Node& after) {
    if (before.kind != after.kind || before.type != after.type || !loops_alike(before, after)) return false;
    if (before.id != after.id) {
        const bool only_waits = before.kind == Kind::UserTask || before.kind == Kind::ReceiveTask;
        return !before.chain && !after.chain && (only_waits || before.kind == Kind::SubProcess);
    }
    // A join that now needs fewer tokens only notices when one arrives.
    if (before.is_join()) return before.incoming.size() == after.incoming.size();
    return before.kind != Kind::CatchEvent || waits_alike(before, after);
}

const Node* loop_around(const Node& node) {
    const Node* around = node.parent;
    while (around && !around->loop) around = around->parent;
    return around;
}

/// Whether the node calls one instance, once, so that a mapping can tell which instance it means.
bool is_plain_call(const Node& node) { return node.kind == Kind::CallActivity && !node.loop && !node.chain; }

class Planner {
public:
    Planner(const Root& root, const bpmn::Process& target, const MigrationDocument& document)
        : root_(root), target_(target), document_(document) {}

    MigrationPlan plan(const Execution& instance) {
        check_names();
        if (problems_.empty()) plan_within(instance, nullptr);
        if (!problems_.empty()) fail(Fault::Invalid, "{}", fmt::join(problems_, "\n"));
        std::stable_partition(plan_.carried.begin(), plan_.carried.end(),
                              [&](const auto& each) { return !tokens_in(*each.execution).empty(); });
        return std::move(plan_);
    }

private:
    void report(std::string_view problem, const std::string& id) {
        problems_.insert(fmt::format(fmt::runtime(problem), id));
    }

    void check_names() {
        for (const ActivityMapping& mapping : document_.mappings) {
            if (!mapping.into_call.empty()) {
                const Node* call = target_.find(mapping.into_call);
                if (call && is_plain_call(*call)) continue;
                report("The new definition has no call activity '{}' that calls a single instance", mapping.into_call);
                continue;
            }
            for (const std::string& id : mapping.to) {
                if (!target_.find(id)) report("The new definition has no activity '{}' to map to", id);
            }
        }
        for (const std::string& id : document_.enabled) {
            const Node* node = target_.find(id);
            if (node && node->kind == Kind::StartEvent && node->parent && node->parent->is_event_sub_process())
                continue;
            report("Cannot enable '{}': it is not the start event of an event sub-process in the new definition", id);
        }
    }

    [[nodiscard]] std::vector<const Execution*> tokens_in(const Execution& scope) const {
        std::vector<const Execution*> tokens = root_.executions.of(scope.id);
        std::erase_if(tokens, [&](const Execution* each) { return each->is_instance() || !is_token(root_, *each); });
        return tokens;
    }

    /// `loop` is the new node of the innermost multi-instance activity that the scope is a round of, or lies in.
    void plan_within(const Execution& scope, const Node* loop) {
        for (const Execution* token : tokens_in(scope)) {
            if (!scope.scope || token->node->parent != scope.node) {
                report("'{}' is compensating; migrate the instance once it has finished", token->activity_id);
            } else if (!plan_return(*token, loop)) {
                plan_token(*token, loop);
            }
        }
    }

    /// Finds the mapping of each token in a scope of the instance that `call` called, or notes that it has none.
    void match_called(const Execution& scope, const std::string& call, std::set<const ActivityMapping*>& matched,
                      std::set<std::string>& unmapped) const {
        for (const Execution* token : tokens_in(scope)) {
            if (const ActivityMapping* mapping = document_.mapping_of(drawn_id(*token->node), call)) {
                matched.insert(mapping);
            } else if (tokens_in(*token).empty()) {
                unmapped.insert(drawn_id(*token->node));
            } else {
                match_called(*token, call, matched, unmapped);
            }
        }
    }

    /// Whether mappings take the tokens of the instance that this token called. If so, plans that.
    bool plan_return(const Execution& token, const Node* loop) {
        const std::string& call = drawn_id(*token.node);
        const auto leaves_it = [&](const ActivityMapping& each) { return !call.empty() && each.out_of_call == call; };
        if (std::none_of(document_.mappings.begin(), document_.mappings.end(), leaves_it)) return false;
        if (!is_plain_call(*token.node)) {
            report("Cannot map out of '{}': it is not a call activity that calls a single instance", call);
            return true;
        }
        std::set<const ActivityMapping*> matched;
        std::set<std::string> unmapped;
        if (const Execution* called = called_by(root_, token)) match_called(*called, call, matched, unmapped);
        if (matched.empty()) return false;
        for (const std::string& id : unmapped) {
            report("Migration activity mapping missing for '{}': its called instance is cancelled", id);
        }
        for (const ActivityMapping* mapping : matched) {
            const Nodes targets = targets_of(*token.node, mapping);
            if (check_loop(*token.node, targets, loop)) plan_.restarts.push_back({{&token}, targets, mapping});
        }
        return true;
    }

    /// Whether all the targets lie in `loop`. Reports it if not.
    bool check_loop(const Node& node, const Nodes& targets, const Node* loop) {
        const auto in_loop = [&](const Node* each) { return loop_around(*each) == loop; };
        if (std::all_of(targets.begin(), targets.end(), in_loop)) return true;
        report("'{}' cannot move into or out of a multi-instance activity; map that activity whole", node.id);
        return false;
    }

    [[nodiscard]] Nodes targets_of(const Node& node, const ActivityMapping* mapping) const {
        Nodes targets;
        if (mapping && !mapping->into_call.empty()) {
            targets.push_back(target_.find(mapping->into_call));
        } else if (mapping) {
            for (const std::string& id : mapping->to) targets.push_back(&entry_of(*target_.find(id)));
        } else if (const Node* same = target_.find(node.id)) {
            targets.push_back(same);
        }
        return targets;
    }

    void plan_token(const Execution& token, const Node* loop) {
        const Node& node = *token.node;
        const ActivityMapping* mapping = document_.mapping_of(drawn_id(node));
        const Nodes targets = targets_of(node, mapping);
        const bool one_to_one =
            targets.size() == 1 && (!mapping || (mapping->from.size() == 1 && mapping->into_call.empty()));
        const bool holds_tokens = !tokens_in(token).empty();

        if (!check_loop(node, targets, loop)) return;
        if (one_to_one && can_carry(node, *targets.front())) {
            carry(token, *targets.front(), mapping, loop);
        } else if (!mapping && holds_tokens && !token.loop_root) {
            plan_.dissolved.push_back(&token);
            plan_within(token, loop);
        } else if (targets.empty()) {
            report("Migration activity mapping missing for '{}': the new definition has no such activity", node.id);
        } else if (!mapping && (token.loop_root || targets.front()->loop)) {
            report("'{}' repeats differently in the new definition; map it to start it afresh", node.id);
        } else {
            restart(token, targets, mapping);
        }
    }

    void carry(const Execution& token, const Node& node, const ActivityMapping* mapping, const Node* loop) {
        plan_.carried.push_back({&token, &node, mapping});
        if (!token.loop_root) return plan_within(token, loop);
        for (const Execution* round : tokens_in(token)) {
            plan_.carried.push_back({round, &node, mapping});
            plan_within(*round, &node);
        }
    }

    /// The tokens of a many-to-one mapping merge.
    void restart(const Execution& token, const Nodes& targets, const ActivityMapping* mapping) {
        for (MigrationPlan::Restart& other : plan_.restarts) {
            if (mapping && other.mapping == mapping && mapping->from.size() > 1) return other.tokens.push_back(&token);
        }
        plan_.restarts.push_back({{&token}, targets, mapping});
    }

    const Root& root_;
    const bpmn::Process& target_;
    const MigrationDocument& document_;
    MigrationPlan plan_;
    std::set<std::string> problems_;
};

}  // namespace

const Execution* called_by(const Root& root, const Execution& token) {
    return root.executions.first_where(token.id, [](const Execution& child) { return child.is_instance(); });
}

bool waits_alike(const Node& before, const Node& after) {
    const auto* old = std::get_if<bpmn::Event>(&before.details);
    const auto* now = std::get_if<bpmn::Event>(&after.details);
    return old && now && before.kind == after.kind && old->trigger == now->trigger &&
           old->interrupting == now->interrupting && old->instance_scoped == now->instance_scoped &&
           old->name.source() == now->name.source() && old->timer.form == now->timer.form &&
           old->timer.value.source() == now->timer.value.source();
}

MigrationPlan plan_migration(const Root& root, const Execution& instance, const bpmn::Process& target,
                             const MigrationDocument& document) {
    return Planner(root, target, document).plan(instance);
}

}  // namespace sluice::runtime
