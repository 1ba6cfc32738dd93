#include "runtime/delegates/foreign.h"

#include <nlohmann/json.hpp>

#include "bpmn/expression/members.h"
#include "bpmn/value/json_tree.h"
#include "runtime/commands/job_run.h"
#include "runtime/delegates/bridge.h"
#include "runtime/delegates/endpoint.h"
#include "runtime/delegates/java_call.h"
#include "runtime/delegates/wire.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/log.h"

namespace sluice::runtime {
namespace {

using bpmn::Member;

JsonWriter order_about(std::string_view action, const Value& target, const Objects& objects) {
    JsonWriter order;
    wire::write(order.begin_object().field("do", action).key("target"), target, &objects);
    return order;
}

/// Copies of one value share its text.
bool is_one_value(const Value& left, const Value& right) {
    return !left.text().empty() && &left.text() == &right.text();
}

/// An empty path if the value is no part of another.
Objects::Part as_part(const Objects& objects, const Value& value) {
    for (const Objects::Part& part : objects.parts) {
        if (is_one_value(value, part.value)) return part;
    }
    if (value.type() != Type::Json || value.is_leaf()) return {value, value, {}};
    Objects::Part part{value, objects.whole_of(value), {}};
    for (const Json& key :
         keys_along(part.whole.json(), route_to(part.whole.json(), value.json()).value_or(JsonRoute()))) {
        part.path.push_back({Value::of_json(key), std::nullopt});
    }
    return part;
}

/// Adds each argument to `operands`, or the whole that it is a part of.
void write_path(JsonWriter& out, const Objects& objects, std::span<const Member> path, std::vector<Value>& operands) {
    out.key("path").begin_array();
    for (const Member& member : path) {
        wire::write(out.begin_object().key("key"), member.key);
        if (member.arguments) {
            out.key("arguments").begin_array();
            for (const Value& argument : *member.arguments) {
                const Objects::Part part = as_part(objects, argument);
                out.begin_object();
                const auto same = std::find_if(operands.begin(), operands.end(),
                                               [&](const Value& each) { return is_one_value(each, part.whole); });
                if (same != operands.end()) out.field("same", same - operands.begin());
                wire::write(out.key("target"), operands.emplace_back(part.whole), &objects);
                write_path(out, objects, part.path, operands);
                out.end_object();
            }
            out.end_array();
        }
        out.end_object();
    }
    out.end_array();
}

bool is_getter(const Member& member) { return !member.arguments || member.arguments->empty(); }

/// Changes that the path makes in its target or in an argument go to the variable that it was read from.
Value follow_in_java(Objects& objects, Holder holder, const Value& target, std::span<const Member> path) {
    JsonWriter order = order_about("path", target, objects);
    std::vector<Value> operands{target};
    write_path(order, objects, path, operands);
    const bool has_holder = std::any_of(operands.begin(), operands.end(),
                                        [&](const Value& each) { return objects.holder_of(each).has_value(); });
    const Json outcome =
        call_java(objects, holder, fmt::format("{}.{}", bean_name(target), path.front().key.to_string()),
                  std::move(order), has_holder ? Sharing::Variables : Sharing::Nothing);
    const Json& changes = outcome.at("changed");
    for (const Json& change : changes) objects.replace(operands.at(change.at(0)), wire::read(change.at(1)));
    Value result = wire::read(outcome.at("result"));
    const bool is_mutable = result.type() == Type::Json || result.type() == Type::Serializable;
    if (is_mutable && target.type() == Type::Serializable && changes.empty() &&
        std::all_of(path.begin(), path.end(), is_getter)) {
        objects.parts.push_back({result, target, {path.begin(), path.end()}});
    }
    return result;
}

class Opened : public bpmn::Foreign {
public:
    Opened(Objects& objects, Holder holder) : objects_(objects), holder_(holder) {}

    Value property(std::string_view name) override { return take({Value::string(std::string(name)), std::nullopt}); }
    Value call(std::string_view name, std::span<const Value> arguments) override {
        return take({Value::string(std::string(name)), std::vector(arguments.begin(), arguments.end())});
    }
    [[nodiscard]] bool has_method(std::string_view /*name*/) const override { return true; }

protected:
    Objects& objects_;
    Holder holder_;

private:
    Value take(const Member& member) { return follow({&member, 1}); }
};

class Serialized : public Opened {
public:
    Serialized(Objects& objects, Holder holder, Value value) : Opened(objects, holder), value_(std::move(value)) {}

    Value follow(std::span<const Member> path) override { return follow_in_java(objects_, holder_, value_, path); }

private:
    Value value_;
};

class Bean : public Opened {
public:
    Bean(Objects& objects, Holder holder, std::string_view bean, const Binding& binding)
        : Opened(objects, holder), name(bean), binding_(binding) {}

    Value follow(std::span<const Member> path) override {
        if (binding_.to == Binding::To::Java) return follow_in_java(objects_, holder_, Value::object(*this), path);
        Value result =
            binding_.to == Binding::To::Endpoint
                ? post(path.front())
                : run_built_in(objects_, holder_, binding_, fmt::format("{}.{}", name, path.front().key.to_string()));
        bpmn::NoNames none;
        for (const Member& member : path.subspan(1)) {
            result = member.arguments ? bpmn::call_method(none, result, member.key.to_string(), *member.arguments)
                                      : bpmn::read_property(none, result, member.key);
        }
        return result;
    }

    const std::string name;

private:
    Value post(const Member& member) {
        JsonWriter call;
        call.begin_object()
            .field("kind", member.arguments ? "method" : "property")
            .field("member", member.key.to_string());
        call.key("arguments").begin_array();
        for (const Value& argument : member.arguments.value_or(std::vector<Value>())) {
            const std::optional<Holder> given = objects_.holder_of(argument);
            (given                             ? Value::string(given->id())
             : argument.type() == Type::Object ? Value()
                                               : argument.plain())
                .write(call);
        }
        call.end_array();
        return call_endpoint(objects_, holder_, binding_, name, std::move(call));
    }

    const Binding& binding_;
};

Json ask_about(Objects& objects, Holder holder, std::string_view action, const Value& value) {
    return call_java(objects, holder, action, order_about(action, value, objects), Sharing::Nothing).at("result");
}

bool can_open(const Run& run, const Value& value) {
    return value.type() == Type::Serializable && run.command.engine().bridge;
}

}  // namespace

const Binding* binding_of_bean(Engine& engine, std::string_view name) {
    const Binding* binding = engine.bindings ? engine.bindings->of_bean(name) : nullptr;
    if (binding && binding->to != Binding::To::Java) return binding;
    return engine.bridge && engine.bridge->has_bean(name) ? &to_java : nullptr;
}

std::string advice_on_bean(Engine& engine, std::string_view name) {
    if (!engine.bridge) return how_to_bind("beans", name);
    return fmt::format("To run it, list it in the Java bridge: in sluice.bridge.beans, or with --java-bean {}=CLASS",
                       name);
}

void require_bean_names(Engine& engine) {
    const std::string trouble = engine.bridge ? engine.bridge->trouble() : "";
    if (!trouble.empty()) throw Postponed(trouble, std::chrono::seconds(1));
}

std::optional<Value> find_bean(Objects& objects, Holder holder, std::string_view name) {
    const Binding* binding = binding_of_bean(objects.run.command.engine(), name);
    if (!binding) return std::nullopt;
    return objects.keep(std::make_unique<Bean>(objects, holder, name, *binding));
}

std::string_view bean_name(const Value& value) {
    const auto* bean = value.type() == Type::Object ? dynamic_cast<const Bean*>(&value.object()) : nullptr;
    return bean ? bean->name : std::string_view();
}

bpmn::Foreign* open_foreign(Objects& objects, Holder holder, const Value& value) {
    if (can_open(objects.run, value))
        return open_foreign(objects, holder, objects.keep(std::make_unique<Serialized>(objects, holder, value)));
    return value.type() == Type::Object ? dynamic_cast<bpmn::Foreign*>(&value.object()) : nullptr;
}

Value flatten(Objects& objects, Holder holder, const Value& value) {
    return can_open(objects.run, value) ? wire::read(ask_about(objects, holder, "flatten", value)) : value;
}

std::shared_ptr<const std::vector<Value>> elements_of(Run& run, Holder holder, const Value& value) {
    // Each round of a multi-instance activity asks again.
    thread_local std::pair<Value, std::shared_ptr<const std::vector<Value>>> latest;
    if (!can_open(run, value)) return nullptr;
    if (latest.first == value && !wire::lent_class(value)) return latest.second;
    Objects objects(run, {});
    const Json pairs = ask_about(objects, holder, "elements", value);
    latest = {value, pairs.is_null() ? nullptr : std::make_shared<const std::vector<Value>>(wire::read_all(pairs))};
    return latest.second;
}

Value run_built_in(Objects& objects, Holder holder, const Binding& binding, std::string_view what) {
    if (binding.to == Binding::To::Topic) {
        throw FinalFailure(fmt::format("{} is bound to the topic '{}', but only a service task can wait for a worker",
                                       what, binding.topic));
    }
    if (binding.to == Binding::To::Log) {
        const Id& instance = holder.task ? holder.task->instance_id : holder.execution->instance_id;
        const std::string line = fmt::format("{} was called in the instance {}", what, instance);
        objects.run.command.call_outside("log", [line](const std::string& /*key*/) {
            log::info("{}", line);
            return std::string();
        });
    }
    return evaluate_without_beans(objects.run, binding.expression, holder, objects.event);
}

}  // namespace sluice::runtime
