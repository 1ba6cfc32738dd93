#include "runtime/behaviours/loops.h"

#include <limits>

#include "bpmn/expression/coerce.h"
#include "runtime/behaviours/aggregation.h"
#include "runtime/behaviours/events.h"
#include "runtime/delegates/foreign.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {
namespace {

constexpr std::int64_t most_rounds = 50'000;
constexpr std::string_view total = "nrOfInstances";
constexpr std::string_view active = "nrOfActiveInstances";
constexpr std::string_view completed = "nrOfCompletedInstances";

int counter(Run& run, const Execution& holder, std::string_view name) {
    return static_cast<int>(bpmn::to_long(get_variable(run, holder, name, Reach::Local).value_or(Value())));
}

void set_counter(Run& run, const Execution& holder, std::string_view name, int count) {
    set_variable(run, holder, name, Value::integer(count), Reach::Local);
}

/// A JSON list, or the elements of a serialized collection.
struct Items {
    Value list;
    std::shared_ptr<const std::vector<Value>> opened;

    [[nodiscard]] std::size_t size() const { return opened ? opened->size() : list.size(); }
    [[nodiscard]] Value at(std::size_t index) const { return opened ? opened->at(index) : list.at(index); }
};

Items collection(Run& run, const Execution& loop_root) {
    const bpmn::Expression& expression = loop_root.node->loop->collection;
    Value items = evaluate(run, expression, loop_root);
    if (items.type() == Type::String) items = get_variable(run, loop_root, items.text()).value_or(Value());
    if (auto opened = elements_of(run, loop_root, items)) return {{}, std::move(opened)};
    if (!items.is_list()) {
        fail(Fault::Invalid, "Expected a list from the collection {} of '{}'", expression.source(), loop_root.node->id);
    }
    return {items, nullptr};
}

int count_rounds(Run& run, const Execution& loop_root) {
    const bpmn::Loop& loop = *loop_root.node->loop;
    if (loop.standard && !loop.cardinality) return std::numeric_limits<int>::max();
    std::int64_t count = 0;
    if (loop.cardinality) {
        const Value value = evaluate(run, loop.cardinality, loop_root);
        if (!value.is_number() && value.type() != Type::String) {
            fail(Fault::Invalid, "Expected a number from the loopCardinality {} of '{}'", loop.cardinality.source(),
                 loop_root.node->id);
        }
        count = bpmn::to_long(value);
    } else {
        count = static_cast<std::int64_t>(collection(run, loop_root).size());
    }
    if (count < 0 || count > most_rounds) {
        fail(Fault::Invalid, "Expected from 0 to {} instances of '{}', found {}", most_rounds, loop_root.node->id,
             count);
    }
    return static_cast<int>(count);
}

void start_round(Run& run, const Execution& loop_root, const Execution& round, int index) {
    const bpmn::Loop& loop = *loop_root.node->loop;
    arrive(run, round, *loop_root.node, {loop_root.visit.number});
    if (loop.collection && !loop.element_variable.empty()) {
        const Items items = collection(run, loop_root);
        if (static_cast<std::size_t>(index) >= items.size()) {
            fail(Fault::Execution, "The collection of '{}' has no element {}", loop_root.node->id, index);
        }
        set_variable(run, round, loop.element_variable, items.at(index), Reach::Local);
    }
    set_counter(run, round, loop.index_variable, index);
    run.plan(begin_or_schedule, round);
}

/// Flowable works the count out again after each parallel round, and ends the activity if it has become zero.
bool has_emptied(Run& run, const Execution& loop_root) {
    try {
        return count_rounds(run, loop_root) == 0;
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
        return false;
    }
}

/// Whether a standard loop's condition allows the round with this index.
bool may_repeat(Run& run, const Execution& loop_root, int index) {
    const bpmn::Loop& loop = *loop_root.node->loop;
    if (!loop.condition || (index == 0 && !loop.test_before)) return true;
    set_transient(run, loop_root, loop.index_variable, Value::integer(index), Reach::Local);
    return evaluate_flag(run, loop.condition, loop_root, "loop condition");
}

bool is_over(Run& run, const Execution& loop_root, int done) {
    const bpmn::Loop& loop = *loop_root.node->loop;
    if (loop.completion_condition && evaluate_flag(run, loop.completion_condition, loop_root, "completion condition"))
        return true;
    if (done >= counter(run, loop_root, total)) return true;
    return loop.sequential ? !may_repeat(run, loop_root, done) : has_emptied(run, loop_root);
}

}  // namespace

void end_loop(Run& run, const Execution& loop_root) {
    publish_collected(run, loop_root);
    notify(run, loop_root.node->listeners, loop_root, "end");
    const bool calls_off = !loop_root.node->loop->sequential && !has_emptied(run, loop_root);
    const Ending called_off = Ending::cancellation("call activity completion condition met", loop_root.node);
    for (const Execution* round : run.root.executions.of(loop_root.id)) {
        const Execution* called = run.root.executions.first_of(round->id);
        if (calls_off && called && called->is_instance()) close_instance(run, *called, called_off);
    }
    discard_children(run, loop_root, Ending::cancellation("MI_END", loop_root.node));
    run.plan(leave, replace(run, loop_root));
}

void begin_loop(Run& run, const Execution& token) {
    Execution& loop_root = replace(run, token);
    loop_root.loop_root = true;
    loop_root.active = false;
    loop_root.visit.type = visit_types::loop;
    notify(run, loop_root.node->listeners, loop_root, "start");

    const int count = count_rounds(run, loop_root);
    if (count == 0 || !may_repeat(run, loop_root, 0)) {
        publish_collected(run, loop_root);
        return run.plan(leave, replace(run, loop_root));
    }
    const int at_once = loop_root.node->loop->sequential ? 1 : count;
    set_counter(run, loop_root, total, count);
    set_counter(run, loop_root, completed, 0);
    set_counter(run, loop_root, active, at_once);
    for (int index = 0; index < at_once; ++index) start_round(run, loop_root, spawn(run, loop_root), index);
    arm_events(run, attach_events(run, loop_root));
}

const Execution& add_round(Run& run, const Execution& loop_root, const Value& element) {
    const bpmn::Loop& loop = *loop_root.node->loop;
    const Execution& round = spawn(run, loop_root);
    arrive(run, round, *loop_root.node, {loop_root.visit.number});
    if (!loop.element_variable.empty()) set_variable(run, round, loop.element_variable, element, Reach::Local);
    set_counter(run, round, loop.index_variable, counter(run, loop_root, total));
    for (const std::string_view name : {total, active})
        set_counter(run, loop_root, name, counter(run, loop_root, name) + 1);
    run.plan(begin_or_schedule, round);
    return round;
}

void drop_round(Run& run, const Execution& round, const Ending& ending) {
    const Execution& loop_root = *run.root.parent_of(round);
    for (const std::string_view name : {total, active})
        set_counter(run, loop_root, name, counter(run, loop_root, name) - 1);
    discard(run, round, ending);
}

void finish_round(Run& run, const Execution& round, const Ending& leftovers) {
    const Execution& loop_root = *run.root.parent_of(round);
    const bpmn::Loop& loop = *round.node->loop;
    const int done = counter(run, loop_root, completed) + 1;
    set_counter(run, loop_root, completed, done);
    if (!loop.sequential) set_counter(run, loop_root, active, counter(run, loop_root, active) - 1);
    notify(run, round.node->listeners, round, "end");
    collect_round(run, round);
    close_visit(run, round);

    const bool over = is_over(run, loop_root, done);
    if (over && !loop.async_end) return end_loop(run, loop_root);
    discard_children(run, round, leftovers);
    if (!loop.sequential) {
        run.edit(round).active = false;
        if (over) add_job(run.root, new_job(run, loop_root, handlers::loop_end));
    } else if (round.scope) {
        discard(run, round);
        start_round(run, loop_root, spawn(run, loop_root), done);
    } else {
        for (const Variable* variable : run.root.variables.of(round.id)) run.root.variables.remove(*variable);
        start_round(run, loop_root, round, done);
    }
}

}  // namespace sluice::runtime
