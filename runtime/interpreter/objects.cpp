#include "runtime/interpreter/objects.h"

#include <cctype>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

struct Call {
    Objects& objects;
    Run& run;
    Holder self;
    std::span<const Value> arguments;

    [[nodiscard]] std::string text(std::size_t index) const { return arguments[index].to_string(); }
    [[nodiscard]] Text maybe_text(std::size_t index) const { return arguments[index].is_null() ? Text() : text(index); }
    [[nodiscard]] const Execution& execution() const { return *self.execution; }
    [[nodiscard]] const Execution& instance() const { return run.root.instance_of(*self.execution); }
    [[nodiscard]] const Task& task() const { return *self.task; }
    [[nodiscard]] Task& edit() const { return edit_task(run, *self.task); }
};

/// By name and number of arguments. A property `x` is read through `getX` or `isX`.
using Methods = std::map<std::pair<std::string_view, std::size_t>, Value (*)(const Call&)>;

Value id_or_null(std::string_view id) { return id.empty() ? Value() : Value::string(std::string(id)); }
Value time_or_null(const MaybeTime& time) { return time ? Value::date(*time) : Value(); }

template <Reach reach>
Value get(const Call& call) {
    return get_variable(call.run, call.self, call.text(0), reach).value_or(Value());
}

template <Reach reach>
Value has(const Call& call) {
    return Value::boolean(get_variable(call.run, call.self, call.text(0), reach).has_value());
}

template <Reach reach, auto store>
Value set(const Call& call) {
    store(call.run, call.self, call.text(0), call.arguments[1], reach);
    return {};
}

template <Reach reach>
Value remove(const Call& call) {
    remove_variable(call.run, call.self, call.text(0), reach);
    return {};
}

template <Reach reach, bool with_values>
Value list(const Call& call) {
    JsonWriter out;
    with_values ? out.begin_object() : out.begin_array();
    for (const auto& [name, value] : all_variables(call.run, call.self, reach)) {
        with_values ? value.write(out.key(name)) : void(out.value(name));
    }
    return Value::of_text(Type::Json, (with_values ? out.end_object() : out.end_array()).take());
}

template <Reach reach>
Value has_any(const Call& call) {
    return Value::boolean(!all_variables(call.run, call.self, reach).empty());
}

template <Text Task::*member>
Value task_text(const Call& call) {
    return text_or_null(call.task().*member);
}

template <Text Task::*member>
Value set_task_text(const Call& call) {
    call.edit().*member = call.maybe_text(0);
    return {};
}

template <bool group>
Value add_candidate(const Call& call) {
    link_task(call.run, call.task(), "candidate", group ? "" : call.text(0), group ? call.text(0) : "");
    return {};
}

const Methods& common_methods() {
    using enum Reach;
    static const Methods methods{
        {{"getVariable", 1}, get<Nearest>},
        {{"getVariableLocal", 1}, get<Local>},
        {{"getTransientVariable", 1}, get<Nearest>},
        {{"getTransientVariableLocal", 1}, get<Local>},
        {{"hasVariable", 1}, has<Nearest>},
        {{"hasVariableLocal", 1}, has<Local>},
        {{"hasVariables", 0}, has_any<Nearest>},
        {{"hasVariablesLocal", 0}, has_any<Local>},
        {{"setVariable", 2}, set<Nearest, set_variable>},
        {{"setVariableLocal", 2}, set<Local, set_variable>},
        {{"setTransientVariable", 2}, set<Nearest, set_transient>},
        {{"setTransientVariableLocal", 2}, set<Local, set_transient>},
        {{"removeVariable", 1}, remove<Nearest>},
        {{"removeVariableLocal", 1}, remove<Local>},
        {{"getVariables", 0}, list<Nearest, true>},
        {{"getVariablesLocal", 0}, list<Local, true>},
        {{"getVariableNames", 0}, list<Nearest, false>},
        {{"getVariableNamesLocal", 0}, list<Local, false>},
        {{"getId", 0}, [](const Call& c) { return Value::string(c.self.id()); }},
        {{"getEventName", 0}, [](const Call& c) { return id_or_null(c.objects.event); }},
    };
    return methods;
}

const Methods& execution_methods() {
    static const Methods methods{
        {{"getProcessInstanceId", 0}, [](const Call& c) { return id_or_null(c.execution().instance_id); }},
        {{"getRootProcessInstanceId", 0}, [](const Call& c) { return id_or_null(c.execution().root_id); }},
        {{"getProcessDefinitionId", 0}, [](const Call& c) { return id_or_null(c.execution().definition_id); }},
        {{"getProcessDefinitionKey", 0}, [](const Call& c) { return id_or_null(c.execution().process->key); }},
        {{"getParentId", 0}, [](const Call& c) { return id_or_null(c.execution().parent_id); }},
        {{"getSuperExecutionId", 0}, [](const Call& c) { return id_or_null(c.execution().caller_id); }},
        {{"getTenantId", 0}, [](const Call& c) { return Value::string(c.execution().tenant); }},
        {{"getCurrentActivityId", 0}, [](const Call& c) { return id_or_null(c.execution().activity_id); }},
        {{"getActivityId", 0}, [](const Call& c) { return id_or_null(c.execution().activity_id); }},
        {{"getCurrentActivityName", 0}, [](const Call& c) { return text_or_null(c.execution().visit.name); }},
        {{"getBusinessKey", 0}, [](const Call& c) { return text_or_null(c.execution().business_key); }},
        {{"getProcessInstanceBusinessKey", 0}, [](const Call& c) { return text_or_null(c.instance().business_key); }},
        {{"getProcessInstanceBusinessStatus", 0},
         [](const Call& c) { return text_or_null(c.instance().business_status); }},
        {{"getName", 0}, [](const Call& c) { return text_or_null(c.execution().name); }},
        {{"getStartUserId", 0}, [](const Call& c) { return text_or_null(c.execution().start_user); }},
        {{"getStartTime", 0}, [](const Call& c) { return Value::date(c.execution().start_time); }},
        {{"isActive", 0}, [](const Call& c) { return Value::boolean(c.execution().active); }},
        {{"isScope", 0}, [](const Call& c) { return Value::boolean(c.execution().scope); }},
        {{"isMultiInstanceRoot", 0}, [](const Call& c) { return Value::boolean(c.execution().loop_root); }},
        {{"isProcessInstanceType", 0}, [](const Call& c) { return Value::boolean(c.execution().is_instance()); }},
        {{"getProcessInstance", 0}, [](const Call& c) { return c.objects.of(c.instance()); }},
        {{"getParent", 0},
         [](const Call& c) {
             const Execution* parent = c.run.root.parent_of(c.execution());
             return parent ? c.objects.of(*parent) : Value();
         }},
    };
    return methods;
}

const Methods& task_methods() {
    static const Methods methods{
        {{"getName", 0}, task_text<&Task::name>},
        {{"getDescription", 0}, task_text<&Task::description>},
        {{"getAssignee", 0}, task_text<&Task::assignee>},
        {{"getOwner", 0}, task_text<&Task::owner_user>},
        {{"getCategory", 0}, task_text<&Task::category>},
        {{"getFormKey", 0}, task_text<&Task::form_key>},
        {{"getPriority", 0}, [](const Call& c) { return Value::integer(c.task().priority); }},
        {{"getDueDate", 0}, [](const Call& c) { return time_or_null(c.task().due_date); }},
        {{"getCreateTime", 0}, [](const Call& c) { return Value::date(c.task().create_time); }},
        {{"getTaskDefinitionKey", 0}, [](const Call& c) { return id_or_null(c.task().key); }},
        {{"getExecutionId", 0}, [](const Call& c) { return id_or_null(c.task().execution_id); }},
        {{"getProcessInstanceId", 0}, [](const Call& c) { return id_or_null(c.task().instance_id); }},
        {{"getProcessDefinitionId", 0}, [](const Call& c) { return id_or_null(c.task().definition_id); }},
        {{"getTenantId", 0}, [](const Call& c) { return Value::string(c.task().tenant); }},
        {{"setName", 1}, set_task_text<&Task::name>},
        {{"setDescription", 1}, set_task_text<&Task::description>},
        {{"setCategory", 1}, set_task_text<&Task::category>},
        {{"setFormKey", 1}, set_task_text<&Task::form_key>},
        {{"addCandidateUser", 1}, add_candidate<false>},
        {{"addCandidateGroup", 1}, add_candidate<true>},
        // As in Flowable, a listener that assigns does not run the assignment listeners.
        {{"setAssignee", 1}, set_task_text<&Task::assignee>},
        {{"setOwner", 1},
         [](const Call& c) {
             set_task_owner(c.run, c.task(), c.maybe_text(0));
             return Value();
         }},
        {{"setPriority", 1},
         [](const Call& c) {
             c.edit().priority = static_cast<int>(bpmn::to_long(c.arguments[0]));
             return Value();
         }},
        {{"setDueDate", 1},
         [](const Call& c) {
             const Value& date = c.arguments[0];
             c.edit().due_date = date.is_null() ? MaybeTime() : to_time(date, c.run.command.now(), "a due date");
             return Value();
         }},
    };
    return methods;
}

class HolderObject : public Object {
public:
    HolderObject(Objects& objects, Holder holder) : objects_(objects), holder_(holder) {}

    Value property(std::string_view name) override {
        std::string capital(name);
        if (!capital.empty()) capital[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(capital[0])));
        auto* getter = find("get" + capital, 0);
        if (!getter) getter = find("is" + capital, 0);
        if (!getter) fail(Fault::Execution, "{} has no property '{}'", kind(), name);
        return getter({objects_, objects_.run, holder_, {}});
    }

    Value call(std::string_view name, std::span<const Value> arguments) override {
        auto* method = find(name, arguments.size());
        if (!method) fail(Fault::Execution, "{} has no method '{}' with {} arguments", kind(), name, arguments.size());
        return method({objects_, objects_.run, holder_, arguments});
    }

private:
    [[nodiscard]] std::string_view kind() const { return holder_.task ? "A task" : "An execution"; }

    [[nodiscard]] Methods::mapped_type find(std::string_view name, std::size_t arguments) const {
        for (const Methods* table : {&common_methods(), holder_.task ? &task_methods() : &execution_methods()}) {
            if (const auto found = table->find({name, arguments}); found != table->end()) return found->second;
        }
        return nullptr;
    }

    Objects& objects_;
    Holder holder_;
};

}  // namespace

Value Objects::of(Holder holder) {
    return Value::object(*made_.emplace_back(std::make_unique<HolderObject>(*this, holder)));
}

Value Objects::execution_of(Holder holder) {
    const std::optional<Holder> execution = holder.task ? holder.outer(run.root) : holder;
    return execution ? of(*execution) : Value();
}

}  // namespace sluice::runtime
