#include "tests/approvals/office.h"

#include "bpmn/value/text.h"

namespace sluice::testing {

Part approval(const std::string& id, const std::string& approvers, const std::string& attributes) {
    return node("userTask", id, "sluice:approvers='" + approvers + "' " + attributes);
}

Part joined(const std::string& policy, const std::vector<Part>& parts, const std::string& id) {
    Part whole = branches("parallel", parts, {}, id);
    const std::string join = "id='" + id + "join' ";
    whole.xml.insert(whole.xml.find(join) + join.size(), "sluice:join='" + policy + "'");
    return whole;
}

void Office::open(const std::string& contents, const Json& variables) {
    deploy(contents);
    submit(variables);
}

void Office::submit(const Json& variables, const std::string& key) {
    const Reply reply =
        as("sam", "POST", "runtime/process-instances",
           {{"processDefinitionKey", key}, {"businessKey", "order-1"}, {"variables", rest_variables(variables)}});
    if (reply.status != 201) throw std::runtime_error(reply.text);
    instance = reply.json()["id"];
}

Reply Office::as(const std::string& user, const std::string& method, const std::string& path, const Json& body) {
    return send(method, path, method == "GET" ? "" : to_text(body), {{"Sluice-On-Behalf-Of", user}});
}

int Office::act(const std::string& user, const std::string& verb, const Json& body) {
    const Reply reply = as(user, "POST", "/api/v1/tasks/" + task_of(user) + "/" + verb, body);
    if (reply.status >= 500) throw std::runtime_error(reply.text);
    return reply.status;
}

void Office::approve(const std::string& users) {
    for (const std::string& user : split(users, ' ')) {
        if (const int status = act(user, "approve"); status != 200) {
            throw std::runtime_error(fmt::format("{} could not approve: {}", user, status));
        }
    }
}

int Office::order(const std::string& user, const std::string& verb, const Json& body) {
    const Reply reply = as(user, "POST", "/api/v1/instances/" + instance + "/" + verb, body);
    if (reply.status >= 500) throw std::runtime_error(reply.text);
    return reply.status;
}

std::string Office::task_of(const std::string& user) const {
    std::string id = database->select(
        fmt::format("select t.id_ from act_ru_task t join act_ru_execution e on e.id_ = t.execution_id_"
                    " where root_proc_inst_id_ = '{}' and assignee_ = '{}' order by 1 limit 1",
                    instance, user));
    if (id.empty()) throw std::runtime_error(user + " has no task; asked are: " + asked());
    return id;
}

std::string Office::asked() const {
    return database->select(
        "select assignee_ from act_ru_task t join act_ru_execution e on e.id_ = t.execution_id_"
        " where root_proc_inst_id_ = '" +
        instance + "'");
}

std::string Office::shown(const std::string& column, const std::string& view, const std::string& condition) const {
    return database->select(
        fmt::format("select {} from {} where instance_id = '{}' and {}", column, view, instance, condition));
}

std::string Office::log() {
    std::string text;
    const Json answer = get("/api/v1/instances/" + instance + "/log");
    for (const Json& entry : answer["entries"]) {
        const std::string who = entry["operator"].is_null() ? "" : ":" + entry["operator"].get<std::string>();
        const std::string word = entry["action"].get<std::string>() + who;
        text += (entry["valid"] ? word : "(" + word + ")") + " ";
    }
    return std::string(trim(text));
}

std::string Office::status(const std::string& node) {
    const Json answer = get("/api/v1/instances/" + instance);
    for (const Json& each : answer["nodes"]) {
        if (each["id"] == node) return each["status"];
    }
    return answer["status"];
}

void Office::wait(Duration time) {
    clock->advance(time);
    const std::string next = "select id_ from act_ru_timer_job where duedate_ <= '" + format_time(clock->now()) +
                             "' order by duedate_, id_ limit 1";
    for (std::string id; !(id = database->select(next)).empty();) {
        post("management/timer-jobs/" + id, {{"action", "move"}});
        run_jobs();
    }
}

void Office::hire(const std::string& user, const std::string& group, const std::string& manager) {
    call("POST", "identity/users", {{"id", user}});
    if (!manager.empty()) post("identity/users/" + user + "/info", {{"key", "manager"}, {"value", manager}});
    if (group.empty()) return;
    call("POST", "identity/groups", {{"id", group}});
    post("identity/groups/" + group + "/members", {{"userId", user}});
}

}  // namespace sluice::testing
