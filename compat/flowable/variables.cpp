#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/files.h"
#include "compat/flowable/paging.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using runtime::Expecting;
using runtime::Moment;
using runtime::Place;
using runtime::Side;

std::string_view name_of(Side side) { return side == Side::Local ? "local" : "global"; }

/// A file with the fields `name`, `type` and `scope`.
RestVariable read_upload(const Call& call) {
    api::Part& file = uploaded_file(call);
    const Text name = call.field("name");
    if (!name) fail(Fault::Invalid, "No variable name was found in request body.");
    const std::string type = call.field("type").value_or("binary");
    if (type != "binary" && type != "serializable") {
        fail(Fault::Invalid, "Only 'binary' and 'serializable' are supported as variable type.");
    }
    return {*name, Value::of_text(type_named(type), std::move(file.content)), read_scope(call.field("scope"))};
}

/// The variables of instances, of executions or of tasks.
class Variables {
public:
    Variables(Place::Of of, std::string_view collection, Moment moment)
        : of_(of), collection_(collection), moment_(moment) {}

    [[nodiscard]] Response list(const Call& call) const {
        return objects(call, visible(call), [&](Shape& out, const RestVariable& variable) { write(out, variable); });
    }

    [[nodiscard]] Response show(const Call& call) const { return show_one(call, named(call)); }
    [[nodiscard]] Response data(const Call& call) const { return binary_content(named(call).value); }

    /// POST creates; PUT creates or overwrites.
    [[nodiscard]] Response add(const Call& call) const {
        const Expecting expecting = call.request.method == "POST" ? Expecting::New : Expecting::Anything;
        const auto write_one = [&](Shape& out, const RestVariable& variable) { write(out, variable); };
        if (!call.request.parts.empty()) {
            const RestVariable variable = store_all(call, {read_upload(call)}, expecting).front();
            return object(
                call, [&](Shape& out) { write_one(out, variable); }, 201);
        }
        std::vector<RestVariable> variables;
        for (const Body& each : Body::array(call.request.body)) variables.push_back(read_variable(each));
        if (variables.empty()) fail(Fault::Invalid, "Request did not contain a list of variables to create.");
        return objects(call, store_all(call, std::move(variables), expecting), write_one, 201);
    }

    [[nodiscard]] Response update(const Call& call) const {
        const bool uploaded = !call.request.parts.empty();
        RestVariable variable = uploaded ? read_upload(call) : read_variable(call.body());
        if (variable.name != call.arguments[1]) {
            fail(Fault::Invalid, "Variable name in the body should be equal to the name used in the requested URL.");
        }
        variable = store_all(call, {variable}, Expecting::Existing).front();
        return uploaded ? object(call, [&](Shape& out) { write(out, variable); }) : show_one(call, variable);
    }

    /// Nothing is set until the job runs, so there is nothing to show.
    [[nodiscard]] Response add_later(const Call& call) const {
        static_cast<void>(add(call));
        return Response::empty(of_ == Place::Of::Instance ? 201 : 204);
    }

    [[nodiscard]] Response update_later(const Call& call) const {
        static_cast<void>(update(call));
        return Response::empty(204);
    }

    [[nodiscard]] Response remove(const Call& call) const {
        const Side side = read_scope(call.parameter("scope")).value_or(Side::Local);
        runtime::remove_variable(call.engine, call.caller(), {of_, call.id()}, side, call.arguments[1]);
        return Response::empty(204);
    }

    [[nodiscard]] Response remove_all(const Call& call) const {
        runtime::remove_local_variables(call.engine, call.caller(), {of_, call.id()});
        return Response::empty(204);
    }

private:
    /// Those of the asked scope; with none, local ones hide global ones.
    [[nodiscard]] std::vector<RestVariable> visible(const Call& call) const {
        const std::optional<Side> scope = read_scope(call.parameter("scope"));
        runtime::VisibleVariables stored = runtime::read_variables(call.engine, {of_, call.id()});
        if (of_ == Place::Of::Instance && scope == Side::Global) stored.global = stored.local;
        std::vector<RestVariable> variables;
        for (const auto& [name, value] : stored.local) {
            if (scope != Side::Global) variables.push_back({name, value, Side::Local});
        }
        for (const auto& [name, value] : stored.global) {
            if (scope == Side::Global || (!scope && !stored.local.contains(name)))
                variables.push_back({name, value, Side::Global});
        }
        return variables;
    }

    [[nodiscard]] RestVariable named(const Call& call) const {
        for (RestVariable& variable : visible(call)) {
            if (variable.name == call.arguments[1]) return std::move(variable);
        }
        fail(Fault::NotFound, "'{}' does not have a variable with name: {}.", call.id(), quote(call.arguments[1]));
    }

    [[nodiscard]] std::vector<RestVariable> store_all(const Call& call, std::vector<RestVariable> variables,
                                                      Expecting expecting) const {
        const Side side = variables.front().scope.value_or(Side::Local);
        runtime::NamedValues values;
        for (RestVariable& variable : variables) {
            if (variable.scope.value_or(Side::Local) != side) {
                fail(Fault::Invalid, "Only allowed to update multiple variables in the same scope.");
            }
            variable.scope = side;
            values.emplace_back(variable.name, variable.value);
        }
        runtime::write_variables(call.engine, call.caller(), {of_, call.id()}, side, values, expecting, moment_);
        return variables;
    }

    void write(Shape& out, const RestVariable& variable) const {
        write_variable(out, variable.name, variable.value, variable.scope ? name_of(*variable.scope) : "",
                       fmt::format("{}/{}", collection_, out.call.id()));
    }

    /// Flowable shows a single variable of an instance with no scope.
    [[nodiscard]] Response show_one(const Call& call, RestVariable variable) const {
        if (of_ == Place::Of::Instance) variable.scope.reset();
        return object(call, [&](Shape& out) { write(out, variable); });
    }

    Place::Of of_;
    std::string_view collection_;
    Moment moment_;
};

}  // namespace

void add_variables(Router& router) {
    for (const auto& [of, collection] : {std::pair{Place::Of::Instance, paths::instances},
                                         {Place::Of::Execution, paths::executions},
                                         {Place::Of::Task, paths::tasks}}) {
        const auto add = [&router, path = collection, variables = Variables(of, collection, Moment::Now)](
                             std::string_view method, std::string_view rest, auto member) {
            router.add(fmt::format("{} {}/{{}}/variables{}", method, path, rest), std::bind_front(member, variables));
        };
        add("GET", "", &Variables::list);
        add("POST", "", &Variables::add);
        if (of != Place::Of::Task) add("PUT", "", &Variables::add);
        add("DELETE", "", &Variables::remove_all);
        add("GET", "/{}", &Variables::show);
        add("PUT", "/{}", &Variables::update);
        add("DELETE", "/{}", &Variables::remove);
        add("GET", "/{}/data", &Variables::data);
        if (of == Place::Of::Task) continue;
        const Variables later(of, collection, Moment::InJob);
        const std::string path = fmt::format("{}/{{}}/variables-async", collection);
        router.add("POST " + path, std::bind_front(&Variables::add_later, later));
        router.add("PUT " + path, std::bind_front(&Variables::add_later, later));
        router.add("PUT " + path + "/{}", std::bind_front(&Variables::update_later, later));
    }
    add_list(router, "runtime/variable-instances",
             paged(store::variables(), [](Shape& out, const runtime::Variable& variable) {
                 write_variable_instance(out, variable, false);
             }));
    router.add("GET runtime/variable-instances/{}/data", [](const Call& call) {
        return binary_content(store::get(call.database(), store::variables(), call.id()).value);
    });
}

}  // namespace sluice::flowable
