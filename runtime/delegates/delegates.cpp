#include "runtime/delegates/delegates.h"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bpmn/expression/coerce.h"
#include "runtime/behaviours/worker_task.h"
#include "runtime/delegates/endpoint.h"
#include "runtime/delegates/foreign.h"
#include "runtime/delegates/java_call.h"
#include "runtime/delegates/wire.h"
#include "runtime/engine/engine.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"

namespace sluice::runtime {
namespace {

using bpmn::Delegate;

/// What a class or a delegate expression stands for now.
struct Target {
    const Binding& binding;
    /// `class` or `bean`, with the name; or else an object that a variable holds or a bean has returned.
    std::string_view kind;
    std::string name;
    Value object = {};
};

Target target_of_class(Engine& engine, const std::string& name, std::string_view where) {
    const Binding* binding = engine.bindings ? engine.bindings->of_class(name) : nullptr;
    if (binding && binding->to != Binding::To::Java) return {*binding, "class", name};
    if (engine.bridge) return {to_java, "class", name};
    throw FinalFailure(
        fmt::format("'{}' needs the Java class {}, which is not bound. {}", where, name, how_to_bind("classes", name)));
}

Target target_of_bean(Engine& engine, const std::string& name, std::string_view where) {
    if (const Binding* binding = binding_of_bean(engine, name)) return {*binding, "bean", name};
    // The bridge itself says whether it has the bean, since it may just have come up.
    if (engine.bridge) return {to_java, "bean", name};
    throw FinalFailure(
        fmt::format("'{}' needs the bean {}, which is not bound. {}", where, name, how_to_bind("beans", name)));
}

std::string_view place_of(Holder holder) {
    if (holder.task) return holder.task->key;
    return holder.execution->node ? holder.execution->activity_id : holder.execution->process->key;
}

Target target_of(Run& run, Holder holder, const Delegate& delegate) {
    Engine& engine = run.command.engine();
    if (!delegate.class_name.empty()) return target_of_class(engine, delegate.class_name, place_of(holder));
    if (!delegate.bean.empty() && !get_variable(run, holder, delegate.bean))
        return target_of_bean(engine, delegate.bean, place_of(holder));
    const auto [value, bean] = evaluate_to_bean(run, delegate.expression, holder);
    if (!bean.empty()) return target_of_bean(engine, bean, place_of(holder));
    if (value.type() != Type::Serializable || !engine.bridge) {
        fail(Fault::Execution,
             "Expected a bean, or with the Java bridge an object, from the delegate expression {}, found {}",
             delegate.expression.source(), bpmn::describe(value));
    }
    return {to_java, {}, delegate.expression.source(), value};
}

void call_in_java(Objects& objects, Holder holder, const Delegate& delegate, const Target& target,
                  std::string_view role, int occurrence) {
    JsonWriter order;
    order.begin_object().field("do", role).key("target");
    target.kind.empty() ? wire::write(order, target.object)
                        : void(order.begin_array().value(target.kind).value(target.name).end_array());
    const Id& definition = holder.task ? holder.task->definition_id : holder.execution->definition_id;
    const std::string_view place = objects.flow ? objects.flow->id : place_of(holder);
    order.field("place", fmt::format("{} {} {} {}", definition, place, objects.event, occurrence))
        .field("source", source_of(delegate))
        .field("occurrence", occurrence);
    if (objects.flow) order.field("flow", objects.flow->id);
    order.key("fields").begin_object();
    for (const auto& [name, field] : delegate.fields) {
        order.key(name).begin_object().field("literal", field.is_literal());
        order.field("text", field.is_literal() ? field.literal_prefix() : std::string_view(field.source()))
            .end_object();
    }
    order.end_object();
    call_java(objects, holder, fmt::format("{} {} {}", role, objects.event, target.name), std::move(order),
              Sharing::Variables);
}

void call(Objects& objects, Holder holder, const Delegate& delegate, const Target& target, std::string_view role,
          int occurrence = 0) {
    if (target.binding.to == Binding::To::Java)
        return call_in_java(objects, holder, delegate, target, role, occurrence);
    if (target.binding.to != Binding::To::Endpoint)
        return void(run_built_in(objects, holder, target.binding, target.name));
    JsonWriter body;
    body.begin_object().field("kind", role).field_or_null("event", objects.event).key("fields").begin_object();
    for (const auto& [name, field] : delegate.fields) evaluate(objects.run, field, holder).write(body.key(name));
    body.end_object();
    call_endpoint(objects, holder, target.binding, target.name, std::move(body));
}

}  // namespace

void notify_delegate(Objects& objects, Holder holder, const Delegate& delegate, int occurrence) {
    call(objects, holder, delegate, target_of(objects.run, holder, delegate),
         holder.task ? "taskListener" : "executionListener", occurrence);
}

void enter_delegate_task(Run& run, const Execution& token) {
    const auto& delegate = token.node->as<Delegate>();
    const Target target = target_of(run, token, delegate);
    if (target.binding.to == Binding::To::Topic) return offer_to_workers(run, token, target.binding.topic);
    Objects objects(run, {});
    call(objects, token, delegate, target, "serviceTask");
    if (!token.gone) finish_work(run, token);
}

void trigger_delegate_task(Run& run, const Execution& token) {
    const auto& delegate = token.node->as<Delegate>();
    const Target target = target_of(run, token, delegate);
    Objects objects(run, {});
    if (target.binding.to == Binding::To::Java) call_in_java(objects, token, delegate, target, "trigger", 0);
}

const std::string* topic_of(Engine& engine, const bpmn::Expression& expression) {
    static const RE2 call(R"(^[$#]\{\s*(\w+)\s*\.)");
    std::string bean;
    if (!engine.bindings || !RE2::PartialMatch(expression.source(), call, &bean)) return nullptr;
    const Binding* binding = engine.bindings->of_bean(bean);
    return binding && binding->to == Binding::To::Topic ? &binding->topic : nullptr;
}

}  // namespace sluice::runtime
