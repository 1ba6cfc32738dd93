#include "bpmn/load/expanded.h"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/load/parts.h"
#include "bpmn/model/built_in.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

void keep_if_object(Json& found, const std::string& place, std::string_view text) {
    if (!trim(text).starts_with('{')) return;
    try {
        found.emplace(place, parse_json(text));
    } catch (const Error&) {
        return;  // Other tools keep what they like in a task.
    }
}

/// Which of them is `BaseExecuteConfig` is for the operator to say, and a model does not depend on settings.
void collect_objects(const Element& task, Json& found) {
    for (const Element* holder : task.all("extensionElements")) {
        holder->walk([&](const Element& element) {
            const Element& named = element.parent->name == "field" ? *element.parent : element;
            const std::string place =
                is_one_of(named.name, {"field", "property"}) ? "field:" + named.get("name") : "extension:" + named.name;
            for (const std::string& text : {element.text, element.get("stringValue"), element.get("value")})
                keep_if_object(found, place, text);
        });
    }
    keep_if_object(found, "documentation", read_documentation(task).value_or(""));
}

bool asks_strategy(const Node& node) {
    static const RE2 call(fmt::format(R"((?s)[$#]\{{\s*{}\s*\.\s*shouldSkip\s*\(.*\)\s*\}})", beans::strategy));
    return node.kind == Kind::UserTask && !node.chain && node.skip && RE2::FullMatch(node.skip.source(), call);
}

/// Null unless one flow leaves the node, for a node that is in no chain yet.
const Node* follower(const Node* node) {
    const Node* next = node && node->outgoing.size() == 1 ? node->outgoing.front()->target : nullptr;
    return next && !next->chain ? next : nullptr;
}

class Adoption {
public:
    explicit Adoption(GraphBuilder& graph) : graph_(graph) {}

    [[nodiscard]] std::string bean(const Node& node) const {
        return is_expanded_step(graph_.origin(node)) ? bean_of(graph_.origin(node)) : "";
    }

    /// Leaves the node alone if it cannot be the heart of a chain.
    void adopt_step(const Node& submit) {
        const bool local = bean(submit) == beans::register_local;
        const Node* wait = follower(&submit);
        const Node* check = wait && wait->kind == Kind::ReceiveTask ? follower(wait) : nullptr;
        const bool calls_back = check && bean(*check) == beans::check;
        if (!calls_back && (local || (wait && wait->id == submit.id + "_wait"))) return;
        if (calls_back && (submit.loop || wait->loop || check->loop)) return;

        const Node* user = local ? follower(check) : nullptr;
        Chain& chain = open(user && user->kind == Kind::UserTask ? *user : submit, &submit);
        if (local) chain.executor = "localApp";
        for (const SequenceFlow* flow : submit.incoming) {
            if (!chain.confirm && asks_strategy(*flow->source) && follower(flow->source))
                add_confirm(chain, *flow->source);
        }
        chain.submit = add_job(chain, submit, Kind::ChainSubmit);
        if (calls_back) {
            chain.wait = add(chain, *wait, Kind::ChainWait);
            chain.check = add_job(chain, *check, Kind::ChainCheck);
        }
        if (user && user->id == chain.id) add(chain, *user, Kind::UserTask);
    }

    /// A `_waitUser` that stands before any other task.
    void adopt_confirmation(const Node& confirm) {
        const Node* next = follower(&confirm);
        const bool pairs = next && next->type.ends_with("Task") && confirm.id == next->id + "_waitUser";
        Chain& chain = open(pairs ? *next : confirm, nullptr);
        add_confirm(chain, confirm);
        if (pairs) add(chain, *next, next->kind);
    }

    void adopt_user_task(const Node& node) {
        Json objects = Json::object();
        collect_objects(graph_.origin(node), objects);
        auto& task = std::get<UserTask>(graph_.edit(node).details);
        task.config = Value::of_json(objects);
        task.pre_expanded = true;
    }

private:
    Chain& open(const Node& drawn, const Node* submit) {
        Json objects = Json::object();
        collect_objects(graph_.origin(drawn), objects);
        if (submit && submit != &drawn) collect_objects(graph_.origin(*submit), objects);
        return graph_.process().chains.emplace_back(
            Chain{.id = drawn.id, .name = drawn.name, .pre_expanded = true, .config = Value::of_json(objects)});
    }

    const Node* add(Chain& chain, const Node& node, Kind kind) {
        graph_.edit(node).chain = &chain;
        graph_.edit(node).kind = kind;
        if (!chain.first) chain.first = &node;
        return chain.last = &node;
    }

    /// A failure must become a dead letter, and a callback's token must be committed first, whatever the file says.
    const Node* add_job(Chain& chain, const Node& node, Kind kind) {
        graph_.edit(node).async = true;
        return add(chain, node, kind);
    }

    void add_confirm(Chain& chain, const Node& node) {
        graph_.edit(node).skip = {};
        chain.confirm = add(chain, node, Kind::UserTask);
    }

    GraphBuilder& graph_;
};

}  // namespace

std::string bean_of(const Element& element) {
    const std::string source = element.has("class") ? "" : element.get("delegateExpression");
    const bool is_wrapped = source.find('{') == 1 && source.find('}') + 1 == source.size();
    return is_wrapped ? std::string(trim(source.substr(2, source.size() - 3))) : source;
}

bool is_expanded_step(const Element& element) {
    return element.is("serviceTask") &&
           is_one_of(bean_of(element), {beans::submit, beans::register_local, beans::check}) && !element.has("type");
}

void adopt_chains(GraphBuilder& graph, std::vector<std::pair<const Node*, std::string>>& unsupported) {
    Adoption adoption(graph);
    const auto& nodes = graph.process().nodes;
    for (const Node& node : nodes) {
        if (!node.chain && is_one_of(adoption.bean(node), {beans::submit, beans::register_local}))
            adoption.adopt_step(node);
    }
    for (const Node& node : nodes) {
        if (const std::string bean = adoption.bean(node); !bean.empty() && !node.chain) {
            unsupported.emplace_back(
                &node,
                fmt::format("{} outside a row of a submitting task, a receive task and {}, none of them multi-instance",
                            bean, beans::check));
        }
    }
    for (const Node& node : nodes) {
        if (asks_strategy(node)) adoption.adopt_confirmation(node);
        if (!node.chain && beans::listens(node, beans::prepare_directory)) adoption.adopt_user_task(node);
    }
}

}  // namespace sluice::bpmn
