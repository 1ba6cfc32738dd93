// The engine's side of library/bridge.js.

#include "bpmn/script/javascript.h"

#include <array>
#include <nlohmann/json.hpp>
#include <typeinfo>
#include <variant>

#include "bpmn/embedded.h"
#include "bpmn/expression/members.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/script/exchange.h"
#include "bpmn/script/sandbox.h"
#include "bpmn/value/json_tree.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr std::size_t longest_message = 2000;
constexpr const char* script_file = "script";

/// Learns what a method did to a JSON value, which here is a copy of one of the script's objects.
class Changes : public NoNames {
public:
    void replace(const Value& /*whole*/, const Value& changed) override { result = changed; }

    Value result;
};

struct Session {
    const Script& script;
    Names& names;
    Sandbox sandbox;
    Exchange exchange;
    Script::Outcome outcome = {};
};

using Values = std::vector<Value>;

/// What bridge.js may ask of the engine. Each is given at least `arguments` values, and answers with a list.
struct Service {
    const char* name;
    std::size_t arguments;
    Values (*run)(Session& session, const Values& arguments);
};

Values find_name(Session& session, const Values& arguments) {
    const std::optional<Value> found = session.names.find(arguments[0].text());
    return found ? Values{*found} : Values{};
}

Values call_on_value(Session& session, const Values& arguments) {
    Value receiver = arguments[0];
    const std::string& name = arguments[1].text();
    // A string, number or boolean may have come out of a JSON value, so it answers as a JSON node too.
    if (!has_method(receiver, name) && receiver.type() <= Type::String) {
        const Value list = Value::of_json(Json::array({as_json(receiver)}));
        receiver = list.node(list.json().front());
    }
    return {call_method(session.names, receiver, name, std::span(arguments).subspan(2))};
}

/// Answers with the result, the changed receiver or null, and then, if the result is the receiver or an array or object
/// inside it, the list of keys that lead there.
Values call_on_json(Session& /*session*/, const Values& arguments) {
    Changes changes;
    const Value result = call_method(changes, arguments[0], arguments[1].text(), std::span(arguments).subspan(2));
    const Value& receiver = changes.result.is_null() ? arguments[0] : changes.result;
    if (result.type() != Type::Json || receiver.type() != Type::Json) return {result, changes.result};
    if (result.is_leaf()) return {result.plain().is_null() ? result : result.plain(), changes.result};
    const std::optional<JsonRoute> route = route_to(receiver.json(), result.json());
    if (!route) return {result, changes.result};
    return {Value(), changes.result, Value::of_json(keys_along(receiver.json(), *route))};
}

/// Those methods of a value's type that the script's source mentions.
Values used_methods(Session& session, const Values& arguments) {
    Values used;
    for (const Type type : {type_named(arguments[0].text()), Type::Json}) {
        for (const std::string_view name : method_names(type)) {
            const bool applies = type == type_named(arguments[0].text()) || find_in(node_methods(), name) != nullptr;
            if (applies && session.script.words.contains(name)) used.push_back(Value::string(std::string(name)));
        }
    }
    return used;
}

constexpr auto services = std::to_array<Service>({
    {"find", 1, find_name},
    {"exists", 1, [](Session& s, const Values& a) { return Values{Value::boolean(!find_name(s, a).empty())}; }},
    {"call", 2, call_on_value},
    {"callOnJson", 2, call_on_json},
    {"usedMethods", 1, used_methods},
    {"hasMethod", 2, [](Session&, const Values& a) { return Values{Value::boolean(has_method(a[0], a[1].text()))}; }},
    {"property", 2, [](Session& s, const Values& a) { return Values{read_property(s.names, a[0], a[1])}; }},
    {"primitive", 1,
     [](Session&, const Values& a) {
         return Values{a[0].is_number() ? Value::real(a[0].real()) : Value::string(a[0].to_string())};
     }},
    {"replace", 2,
     [](Session& s, const Values& a) {
         s.names.replace(a[0], a[1]);
         return Values{};
     }},
    {"storeGlobal", 2,
     [](Session& s, const Values& a) {
         if (a[1].type() != Type::Object) s.outcome.globals.emplace_back(a[0].text(), a[1].plain());
         return Values{};
     }},
    {"storeResult", 1,
     [](Session& s, const Values& a) {
         s.outcome.result = a[0].plain();
         return Values{};
     }},
    {"raise", 2, [](Session&, const Values& a) -> Values { throw RaisedError(a[0].to_string(), a[1].to_string()); }},
});

/// The answer, or the message of a failure that the script may catch, or an exception that it may not.
using Reply = std::variant<Values, std::string, std::exception_ptr>;

Reply serve(Session& session, const Service& service, const std::vector<Exchange::Parcel>& parcels) {
    try {
        Values arguments;
        for (const Exchange::Parcel& parcel : parcels) arguments.push_back(session.exchange.read(parcel));
        // A leaf may be the receiver, but is never stored.
        for (std::size_t index = 1; index < arguments.size(); ++index) arguments[index] = arguments[index].plain();
        if (arguments.size() < service.arguments) arguments.resize(service.arguments);
        if (!session.exchange.is_exhausted()) return service.run(session, arguments);
        return std::make_exception_ptr(
            Error(Fault::Execution, "The script was stopped: it exchanged too much data with the engine"));
    } catch (const Error& error) {
        if (error.fault() == Fault::Execution && typeid(error) == typeid(Error)) return error.what();
        return std::current_exception();
    } catch (...) {
        return std::current_exception();
    }
}

duk_ret_t enter_service(duk_context* context) {
    std::vector<Exchange::Parcel> parcels;
    const duk_idx_t count = duk_get_top(context);
    parcels.reserve(count);
    for (duk_idx_t index = 0; index < count; ++index) parcels.push_back(Exchange::take(context, index));

    duk_push_heap_stash(context);
    duk_get_prop_string(context, -1, "session");
    Session& session = *static_cast<Session*>(duk_get_pointer(context, -1));
    const Reply reply = serve(session, services.at(duk_get_current_magic(context)), parcels);
    if (const auto* cause = std::get_if<std::exception_ptr>(&reply)) session.sandbox.abandon(*cause);
    if (const auto* message = std::get_if<std::string>(&reply)) {
        push_text(context, *message);
        duk_error_raw(context, DUK_ERR_ERROR, nullptr, 0, "%s", duk_get_string(context, -1));
    }
    duk_push_array(context);
    duk_uarridx_t index = 0;
    for (const Value& value : std::get<Values>(reply)) {
        session.exchange.push(context, value);
        duk_put_prop_index(context, -2, index++);
    }
    return 1;
}

/// `compile(source, name)`: the program as a function.
duk_ret_t compile(duk_context* context) {
    duk_compile(context, 0);
    return 1;
}

void push_engine(duk_context* context, Session& session) {
    duk_push_heap_stash(context);
    duk_push_pointer(context, &session);
    duk_put_prop_string(context, -2, "session");
    duk_pop(context);

    duk_push_bare_object(context);
    for (std::size_t index = 0; index < services.size(); ++index) {
        duk_push_c_function(context, enter_service, DUK_VARARGS);
        duk_set_magic(context, -1, static_cast<duk_int_t>(index));
        duk_put_prop_string(context, -2, services[index].name);
    }
    duk_push_c_function(context, compile, 2);
    duk_put_prop_string(context, -2, "compile");
}

void push_job(duk_context* context, const Script& script) {
    static const std::string_view java_library = embedded::script_library().at("java.js");
    const Json job{{"source", script.source},
                   {"file", script_file},
                   {"words", script.words},
                   {"storesResult", script.needs_result || !script.result_variable.empty()},
                   {"storesGlobals", script.stores_globals}};
    push_text(context, job.dump());
    duk_json_decode(context, -1);
    duk_push_lstring(context, java_library.data(), java_library.size());
    duk_put_prop_string(context, -2, "java");
}

}  // namespace

Script::Outcome run_javascript(const Script& script, Names& names, const ScriptLimits& limits) {
    static const std::string_view bridge = embedded::script_library().at("bridge.js");
    Session session{script, names, Sandbox(limits), Exchange(script, limits)};
    session.sandbox.run([&](duk_context* context) {
        duk_eval_lstring(context, bridge.data(), bridge.size());
        push_engine(context, session);
        push_job(context, script);
        if (duk_pcall(context, 2) == DUK_EXEC_SUCCESS) return;
        fail(Fault::Execution, "The script failed: {}",
             printable(abbreviate(from_script_text(duk_safe_to_string(context, -1)), longest_message)));
    });
    return std::move(session.outcome);
}

}  // namespace sluice::bpmn
