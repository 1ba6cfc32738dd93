#include "bpmn/load/chains.h"

#include <utility>

namespace sluice::bpmn {
namespace {

/// Lays the nodes of one chain in a row.
class Expansion {
public:
    Expansion(Chain& chain, Node drawn, const Node* parent, const Element& origin, GraphBuilder& graph)
        : chain_(chain), drawn_(std::move(drawn)), parent_(parent), origin_(origin), graph_(graph) {}

    void open_wrapper() {
        Node wrapper = generated("_chain", Kind::SubProcess, "subProcess");
        wrapper.loop = std::exchange(drawn_.loop, std::nullopt);
        chain_.wrapper = &graph_.add(std::move(wrapper), parent_, origin_);
        parent_ = chain_.wrapper;
        graph_.scope_in(parent_).start = append(event("_start", Kind::StartEvent, "startEvent"));
    }

    void close_wrapper() { append(event("_end", Kind::EndEvent, "endEvent")); }

    /// `_waitUser > task`, and `> _wait > _check` if it calls back.
    const Node& add_service_steps(bool calls_back) {
        Node confirm = step("_waitUser", Kind::UserTask, "userTask");
        UserTask task;
        if (drawn_.name && !drawn_.name->empty()) task.name = Expression(origin_.get("name"));
        confirm.details = std::move(task);
        chain_.first = chain_.confirm = append(std::move(confirm));

        Node submit = drawn_;
        submit.kind = Kind::ChainSubmit;
        submit.type = "serviceTask";
        submit.async = true;
        chain_.submit = append(std::move(submit));
        if (calls_back) add_callback_steps();
        chain_.last = previous_;
        return *chain_.submit;
    }

    /// `_register > _wait > _check > task`.
    const Node& add_local_steps() {
        Node submit = job("_register", Kind::ChainSubmit);
        submit.retry_cycle = drawn_.retry_cycle;
        chain_.first = chain_.submit = append(std::move(submit));
        add_callback_steps();
        chain_.last = append(drawn_);
        return *chain_.last;
    }

private:
    void add_callback_steps() {
        chain_.wait = append(step("_wait", Kind::ChainWait, "receiveTask"));
        chain_.check = append(job("_check", Kind::ChainCheck));
    }

    const Node* append(Node node) {
        node.chain = &chain_;
        const Node& added = graph_.add(std::move(node), parent_, origin_);
        if (previous_) graph_.connect(*previous_, added);
        previous_ = &added;
        return previous_;
    }

    [[nodiscard]] Node generated(const char* suffix, Kind kind, const char* type) const {
        Node node;
        node.id = drawn_.id + suffix;
        node.name = drawn_.name;
        node.kind = kind;
        node.type = type;
        node.chain = &chain_;
        return node;
    }

    [[nodiscard]] Node event(const char* suffix, Kind kind, const char* type) const {
        Node node = generated(suffix, kind, type);
        node.details = Event();
        return node;
    }

    [[nodiscard]] Node step(const char* suffix, Kind kind, const char* type) const {
        Node node = generated(suffix, kind, type);
        node.skip = drawn_.skip;
        return node;
    }

    [[nodiscard]] Node job(const char* suffix, Kind kind) const {
        Node node = step(suffix, kind, "serviceTask");
        node.async = true;
        node.exclusive = drawn_.exclusive;
        node.job_category = drawn_.job_category;
        return node;
    }

    Chain& chain_;
    Node drawn_;
    const Node* parent_;
    const Element& origin_;
    GraphBuilder& graph_;
    const Node* previous_ = nullptr;
};

}  // namespace

const Node& expand_chain(ChainPlan plan, Node drawn, bool has_boundary_events, const Node* parent,
                         const Element& origin, GraphBuilder& graph) {
    Chain& chain = graph.process().chains.emplace_back(std::move(plan.chain));
    chain.id = drawn.id;
    chain.name = drawn.name;
    const bool wrapped = has_boundary_events || drawn.loop;
    const bool local = drawn.kind == Kind::UserTask;

    Expansion expansion(chain, std::move(drawn), parent, origin, graph);
    if (wrapped) expansion.open_wrapper();
    const Node& task = local ? expansion.add_local_steps() : expansion.add_service_steps(plan.calls_back);
    if (wrapped) expansion.close_wrapper();
    return task;
}

}  // namespace sluice::bpmn
