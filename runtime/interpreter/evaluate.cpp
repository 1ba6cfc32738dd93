#include "runtime/interpreter/evaluate.h"

#include "bpmn/expression/members.h"
#include "bpmn/schedule/schedule.h"
#include "bpmn/script/script.h"
#include "runtime/behaviours/errors.h"
#include "runtime/delegates/delegates.h"
#include "runtime/delegates/foreign.h"
#include "runtime/delegates/java_script.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime {
namespace {

const ScriptSetting no_setting;

/// The built-in names, which hide variables, and then the variables.
class HolderNames : public bpmn::Names {
public:
    HolderNames(Run& run, Holder holder, const ScriptSetting& setting = no_setting)
        : objects(run, setting.event, setting.flow), run_(run), holder_(holder), setting_(setting) {}

    std::optional<Value> find(std::string_view name) override {
        for (const auto& [input, value] : setting_.inputs) {
            if (input == name) return value;
        }
        if (name == "execution") return objects.execution_of(holder_);
        if (setting_.hides_variables) return std::nullopt;
        if (name == "task" && holder_.task) return objects.of(holder_);
        if (name == "authenticatedUserId") return text_or_null(run_.command.user());
        if (name == "currentTenantId")
            return Value::string(holder_.task ? holder_.task->tenant : holder_.execution->tenant);
        if (std::optional<Value> value = objects.read(holder_, name)) return value;
        return name == "variableContainer" ? std::optional(objects.of(holder_)) : std::nullopt;
    }

    Value variable(std::string_view name) override { return objects.read(holder_, name).value_or(Value()); }
    Value task(std::string_view id) override { return objects.task(Id(id)); }
    Value whole_of(const Value& part) override { return objects.whole_of(part); }
    void replace(const Value& whole, const Value& changed) override { objects.replace(whole, changed); }
    bpmn::Foreign* open(const Value& value) override { return open_foreign(objects, holder_, value); }
    Value flatten(const Value& serialized) override { return runtime::flatten(objects, holder_, serialized); }
    std::optional<Value> run_in_java(const bpmn::Script& script) override {
        return run_in_bridge(objects, holder_, script, setting_);
    }

    Objects objects;

protected:
    Run& run_;
    Holder holder_;
    const ScriptSetting& setting_;
};

/// Those, and then the beans.
class AllNames : public HolderNames {
public:
    using HolderNames::HolderNames;

    std::optional<Value> find(std::string_view name) override {
        std::optional<Value> found = HolderNames::find(name);
        return found ? found : find_bean(objects, holder_, name);
    }

    std::string advice_on(std::string_view bean) override {
        require_bean_names(run_.command.engine());
        return advice_on_bean(run_.command.engine(), bean);
    }
};

/// The engine's objects do not outlive their Names.
Value lasting(Value value) { return value.type() == Type::Object ? Value() : std::move(value); }

/// How many listeners before this one have its event and name the same code.
int occurrence_of(const std::vector<bpmn::Listener>& listeners, const bpmn::Listener& listener) {
    return static_cast<int>(std::count_if(listeners.data(), &listener, [&](const bpmn::Listener& earlier) {
        return earlier.event == listener.event && earlier.delegate &&
               source_of(*earlier.delegate) == source_of(*listener.delegate);
    }));
}

void call_listener(Run& run, const std::vector<bpmn::Listener>& all, const bpmn::Listener& listener, Holder holder,
                   const ScriptSetting& setting) {
    if (listener.script) return run_script(run, *listener.script, holder, setting);
    AllNames names(run, holder, setting);
    if (listener.delegate)
        return notify_delegate(names.objects, holder, *listener.delegate, occurrence_of(all, listener));
    listener.expression.evaluate(names);
}

}  // namespace

Value evaluate(Run& run, const bpmn::Expression& expression, Holder holder) {
    AllNames names(run, holder);
    return lasting(expression.evaluate(names));
}

Value evaluate_flat(Run& run, const bpmn::Expression& expression, Holder holder) {
    AllNames names(run, holder);
    return lasting(names.flatten(expression.evaluate(names)));
}

std::pair<Value, std::string> evaluate_to_bean(Run& run, const bpmn::Expression& expression, Holder holder) {
    AllNames names(run, holder);
    const Value value = expression.evaluate(names);
    return {lasting(value), std::string(bean_name(value))};
}

Value evaluate_without_beans(Run& run, const bpmn::Expression& expression, Holder holder, std::string_view event) {
    const ScriptSetting setting{.event = event};
    HolderNames names(run, holder, setting);
    return lasting(expression.evaluate(names));
}

Text evaluate_text(Run& run, const bpmn::Expression& expression, Holder holder) {
    if (!expression) return std::nullopt;
    const Value value = evaluate_flat(run, expression, holder);
    return value.is_null() ? Text() : value.to_string();
}

Text evaluate_label(Run& run, const bpmn::Expression& expression, const Execution& token) {
    try {
        return evaluate_text(run, expression, token);
    } catch (const Error& error) {
        if (error.fault() != Fault::Execution) throw;
        return expression.source();
    }
}

bool evaluate_flag(Run& run, const bpmn::Expression& expression, Holder holder, std::string_view what) {
    const Value value = evaluate(run, expression, holder);
    if (value.type() != Type::Boolean) {
        fail(Fault::Execution, "Expected true or false from the {} {}, found {}", what, expression.source(),
             value.is_null() ? "null" : fmt::format("the {} '{}'", rest_name(value.type()), value.to_string()));
    }
    return value.number() != 0;
}

Value evaluate_alone(const bpmn::Expression& expression) {
    bpmn::NoNames names;
    return expression.evaluate(names);
}

bool skipping_applies(Run& run, const bpmn::Expression& skip, const Execution& token) {
    if (!skip) return false;
    const std::optional<Value> older = get_variable(run, token, "_ACTIVITI_SKIP_EXPRESSION_ENABLED");
    if (older && older->type() == Type::Boolean) return older->number() != 0;
    const Value enabled = get_variable(run, token, "_FLOWABLE_SKIP_EXPRESSION_ENABLED").value_or(Value());
    if (!enabled.is_null() && enabled.type() != Type::Boolean) {
        fail(Fault::Invalid, "Expected true or false in _FLOWABLE_SKIP_EXPRESSION_ENABLED, found '{}'",
             enabled.to_string());
    }
    return !enabled.is_null() && enabled.number() != 0;
}

bool is_skipped(Run& run, const Execution& token) {
    const bpmn::Expression& skip = token.node->skip;
    return skipping_applies(run, skip, token) && evaluate_flag(run, skip, token, "skip expression");
}

void run_script(Run& run, const bpmn::Script& script, Holder holder, const ScriptSetting& setting) {
    if (script.computed_language || script.computed_result_variable) {
        const auto text = [&](const bpmn::Expression& computed, const std::string& written) {
            return computed ? evaluate_text(run, computed, holder).value_or("") : written;
        };
        bpmn::Script resolved(text(script.computed_language, script.language_name), script.source);
        resolved.result_variable = text(script.computed_result_variable, script.result_variable);
        resolved.stores_globals = script.stores_globals;
        return run_script(run, resolved, holder, setting);
    }
    AllNames names(run, holder, setting);
    bpmn::Script::Outcome outcome;
    try {
        outcome = script.run(names);
    } catch (const bpmn::RaisedError& error) {
        throw BpmnError(error.code, error.what());
    } catch (const bpmn::NeedsBridge& error) {
        throw FinalFailure(error.what());
    }
    set_variables(run, holder, outcome.globals);
    if (!script.result_variable.empty()) set_variable(run, holder, script.result_variable, std::move(outcome.result));
}

void notify(Run& run, const std::vector<bpmn::Listener>& listeners, Holder holder, std::string_view event,
            const bpmn::SequenceFlow* flow) {
    for (const bpmn::Listener& listener : listeners) {
        if (run.quiet || (listener.event != event && listener.event != "all")) continue;
        if (!listener.unsupported.empty()) {
            fail(Fault::Execution, "A '{}' listener needs {}, which Sluice cannot run", event, listener.unsupported);
        }
        try {
            call_listener(run, listeners, listener, holder, {.event = event, .flow = flow});
        } catch (const BpmnError& error) {
            throw ListenerError(error, holder.task ? *holder.outer(run.root)->execution : *holder.execution);
        }
    }
}

Time to_time(const Value& value, Time now, std::string_view what, const bpmn::Zone& zone) {
    switch (value.type()) {
        case Type::Date:
        case Type::Instant: return Time(Duration(value.number()));
        case Type::LocalDateTime: return zone.from_wall(Time(Duration(value.number())));
        case Type::LocalDate: return zone.from_wall(Time(std::chrono::days(value.number())));
        case Type::String: return bpmn::resolve_date(value.text(), now, zone);
        default:
            fail(Fault::Execution, "Expected a date or a text for {}, found '{}'", what,
                 value.is_null() ? "null" : value.to_string());
    }
}

}  // namespace sluice::runtime
