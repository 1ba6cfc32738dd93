#include "runtime/interpreter/evaluate.h"

#include "bpmn/schedule/schedule.h"
#include "bpmn/script/script.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime {
namespace {

/// The built-in names, which hide variables, and then the variables.
class HolderNames : public bpmn::Names {
public:
    HolderNames(Run& run, Holder holder, std::string_view event) : run_(run), holder_(holder), objects_(run, event) {}

    std::optional<Value> find(std::string_view name) override {
        if (name == "execution") return objects_.execution_of(holder_);
        if (name == "task" && holder_.task) return objects_.of(holder_);
        if (name == "authenticatedUserId") return text_or_null(run_.command.user());
        if (name == "currentTenantId")
            return Value::string(holder_.task ? holder_.task->tenant : holder_.execution->tenant);
        if (std::optional<Value> value = objects_.read(holder_, name)) return value;
        return name == "variableContainer" ? std::optional(objects_.of(holder_)) : std::nullopt;
    }

    Value variable(std::string_view name) override { return objects_.read(holder_, name).value_or(Value()); }
    Value task(std::string_view id) override { return objects_.task(Id(id)); }
    Value whole_of(const Value& part) override { return objects_.whole_of(part); }
    void replace(const Value& whole, const Value& changed) override { objects_.replace(whole, changed); }

private:
    Run& run_;
    Holder holder_;
    Objects objects_;
};

class ScriptNames : public HolderNames {
public:
    ScriptNames(Run& run, Holder holder, const ScriptSetting& setting)
        : HolderNames(run, holder, setting.event), setting_(setting) {}

    std::optional<Value> find(std::string_view name) override {
        for (const auto& [input, value] : setting_.inputs) {
            if (input == name) return value;
        }
        return setting_.hides_variables && name != "execution" ? std::nullopt : HolderNames::find(name);
    }

private:
    const ScriptSetting& setting_;
};

class NoNames : public bpmn::Names {
public:
    std::optional<Value> find(std::string_view /*name*/) override { return std::nullopt; }
};

}  // namespace

Value evaluate(Run& run, const bpmn::Expression& expression, Holder holder) {
    HolderNames names(run, holder, {});
    Value value = expression.evaluate(names);
    // The engine's objects do not outlive `names`.
    return value.type() == Type::Object ? Value() : value;
}

Text evaluate_text(Run& run, const bpmn::Expression& expression, Holder holder) {
    if (!expression) return std::nullopt;
    const Value value = evaluate(run, expression, holder);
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
    NoNames names;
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
    ScriptNames names(run, holder, setting);
    bpmn::Script::Outcome outcome;
    try {
        outcome = script.run(names);
    } catch (const bpmn::RaisedError& error) {
        throw BpmnError(error.code, error.what());
    }
    set_variables(run, holder, outcome.globals);
    if (!script.result_variable.empty()) set_variable(run, holder, script.result_variable, std::move(outcome.result));
}

void notify(Run& run, const std::vector<bpmn::Listener>& listeners, Holder holder, std::string_view event) {
    for (const bpmn::Listener& listener : listeners) {
        if (run.quiet || (listener.event != event && listener.event != "all")) continue;
        if (!listener.unsupported.empty()) {
            fail(Fault::Execution, "A '{}' listener needs {}, which Sluice cannot run", event, listener.unsupported);
        }
        if (listener.script) run_script(run, *listener.script, holder, {.event = event});
        HolderNames names(run, holder, event);
        listener.expression.evaluate(names);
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
