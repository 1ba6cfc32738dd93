#include "runtime/delegates/requests.h"

#include <nlohmann/json.hpp>

#include "runtime/delegates/request.h"
#include "runtime/delegates/wire.h"
#include "runtime/engine/engine.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

using requests::Request;

/// Ends instances whose delegates start or trigger each other without end.
constexpr int deepest_request = 50;

class Nesting {
public:
    Nesting() {
        if (depth == deepest_request) {
            fail(Fault::Execution, "Delegates have called into the engine more than {} levels deep", deepest_request);
        }
        ++depth;
    }
    ~Nesting() { --depth; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

private:
    static inline thread_local int depth = 0;
};

bool is_reading(std::string_view method) {
    return method.starts_with("get") || method.starts_with("has") || method.starts_with("is");
}

/// A method of an execution or a task, or an expression where it stands.
void ask_holder(const Request& request, Objects& objects, Holder holder, JsonWriter& out) {
    if (const Text source = request.maybe("source"))
        return wire::write(out, evaluate(objects.run, bpmn::Expression(*source), holder));
    const std::string method = request.text("name");
    const std::vector<Value> arguments = wire::read_all(request.body.at("arguments"));
    if (!method.starts_with("updateVariable"))
        return wire::write(out, objects.of(holder).object().call(method, arguments), &objects);
    update_variable(objects.run, holder, arguments.at(0).text(), arguments.at(1),
                    method.ends_with("Local") ? Reach::Local : Reach::Nearest);
    out.null();
}

template <typename R>
void ask_row(const Request& request, const Found<R>& found, JsonWriter& out) {
    if (request.objects && &found.root == &request.objects->run.root)
        return ask_holder(request, *request.objects, found.row, out);
    const bool reads = is_reading(request.maybe("name").value_or("get"));
    if (!reads) require_active(found.row, "change");
    Run run(request.command, found);
    Objects objects(run, {});
    ask_holder(request, objects, found.row, out);
    if (!reads) run.drain();
}

void ask_named_holder(const Request& request, JsonWriter& out) {
    const Json& reference = request.body.at("on");
    if (!reference.at(1).is_string())
        fail(Fault::Invalid, "The id of the {} is null", reference.at(0).get<std::string>());
    const Id id = reference.at(1).get<std::string>();
    reference.at(0) == "task" ? ask_row(request, request.command.task(id), out)
                              : ask_row(request, request.command.execution(id), out);
}

void move_tokens(const Request& request, void (*move)(const Request&)) {
    if (!request.is_about_caller()) return move(request);
    Run& run = request.objects->run;
    run.plan(
        [move, body = request.body](Run& running, const Execution& /*instance*/) {
            const Nesting nesting;
            Objects objects(running, {});
            move({running.command, &objects, body});
        },
        *run.root.executions.find(run.root.id));
}

void dispatch(const Request& request, JsonWriter& out) {
    const std::string action = request.text("do");
    if (request.body.contains("on")) return ask_named_holder(request, out);
    for (const requests::Queries* table : {&requests::searches(), &requests::functions()}) {
        if (table->contains(action)) return table->at(action)(request, out);
    }
    if (requests::moves().contains(action)) {
        move_tokens(request, requests::moves().at(action));
    } else if (requests::edits().contains(action)) {
        requests::edits().at(action)(request);
    } else {
        fail(Fault::Invalid, "Sluice does not know the bridge's request '{}'", action);
    }
    out.null();
}

/// Writes the result.
void perform(const Request& request, std::optional<Holder> self, JsonWriter& out) {
    const Nesting nesting;
    if (self && request.body.contains("on") && request.body.at("on").at(1) == self->id()) {
        return ask_holder(request, *request.objects, *self, out);
    }
    // Work that has joined the command also finds the rows that it has not committed yet.
    request.engine().run(request.caller(), [&](Command& /*command*/) { dispatch(request, out); });
}

std::string result_of(const Request& request, std::optional<Holder> self) {
    JsonWriter out;
    perform(request, self, out.begin_object().key("result"));
    return out.end_object().take();
}

std::string refusal(Fault fault, std::string_view message) {
    static const std::map<Fault, std::string_view> names{{Fault::NotFound, "notFound"},
                                                         {Fault::Invalid, "invalid"},
                                                         {Fault::Forbidden, "forbidden"},
                                                         {Fault::Claimed, "claimed"}};
    const std::string_view name = names.contains(fault) ? names.at(fault) : "other";
    return JsonWriter().begin_object().field("fault", name).field("message", message).end_object().take();
}

}  // namespace

Text Request::maybe(const char* name) const { return wire::text(body, name); }

std::string Request::text(const char* name) const {
    Text given = maybe(name);
    if (!given) fail(Fault::Invalid, "'{}' was given null as its {}", body.value("do", ""), name);
    return *std::move(given);
}

bool Request::flag(const char* name) const { return body.value(name, false); }

bool Request::is_about_caller() const { return objects && command.held_root_of(text("id")) == &objects->run.root; }

void carry_out(Objects& objects, Holder self, const Json& request) {
    JsonWriter ignored;
    perform({objects.run.command, &objects, request}, self, ignored);
}

Reply reply_to(Objects& objects, Holder self, const Json& request) {
    Command& command = objects.run.command;
    const std::size_t changes = command.count_changes();
    try {
        return {result_of({command, &objects, request}, self), requests::searches().contains(request.value("do", ""))};
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
        const bool is_torn = error.fault() == Fault::Execution || command.count_changes() != changes;
        if (dynamic_cast<const Breakdown*>(&error) || (is_torn && !request.contains("on"))) throw Breakdown(error);
        return {refusal(error.fault(), error.what())};
    }
}

std::string reply_to(Engine& engine, std::string_view request) {
    try {
        const Json body = parse_json(request);
        return engine.run({.user = wire::text(body, "user")}, [&](Command& command) {
            return result_of({command, nullptr, body}, std::nullopt);
        });
    } catch (const Error& error) {
        return refusal(error.fault(), error.what());
    } catch (const std::exception& error) {
        return refusal(Fault::Execution, error.what());
    }
}

}  // namespace sluice::runtime
