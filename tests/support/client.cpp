#include "tests/support/client.h"

#include <fmt/format.h>
#include <httplib.h>

#include <thread>

#include "bpmn/value/text.h"
#include "tests/load/models.h"

namespace sluice::testing {
namespace {

Json checked(const Reply& reply, const std::string& path) {
    if (reply.status < 200 || reply.status >= 300) {
        throw std::runtime_error(fmt::format("{} answered {}: {}", path, reply.status, reply.text));
    }
    return reply.text.empty() ? Json() : reply.json();
}

}  // namespace

struct Client::Connection : httplib::Client {
    using httplib::Client::Client;
};

std::string Reply::header(const std::string& name) const {
    for (const auto& [key, value] : headers) {
        if (api::same_word(key, name)) return value;
    }
    return "";
}

Client::Client(std::string address)
    : address_(std::move(address)), connection_(std::make_unique<Connection>(address_)) {
    connection_->set_keep_alive(true);
    connection_->set_tcp_nodelay(true);
    connection_->set_read_timeout(60);
}

Client::Client(const Client& other) : Client(other.address_) {}

Client& Client::operator=(const Client& other) {
    Client fresh(other);
    address_.swap(fresh.address_);
    connection_.swap(fresh.connection_);
    return *this;
}

Client::~Client() = default;

Reply Client::send(const std::string& method, const std::string& path, const std::string& body,
                   const api::Pairs& headers) {
    httplib::Request request;
    request.method = method;
    request.path = path.starts_with('/') ? path : "/process-api/" + path;
    request.body = body;
    request.headers = {httplib::make_basic_authentication_header("admin", password),
                       {"Content-Type", "application/json"}};
    for (const auto& [name, value] : headers) {
        request.headers.erase(name);
        if (!value.empty()) request.headers.emplace(name, value);
    }
    const httplib::Result result = connection_->send(request);
    if (!result) return {};
    return {result->status, result->body, {result->headers.begin(), result->headers.end()}};
}

Reply Client::call(const std::string& method, const std::string& path, const Json& body, const api::Pairs& headers) {
    return send(method, path, to_text(body), headers);
}

Reply Client::upload(const std::string& name, const std::string& content, const std::string& path) {
    return send(
        "POST", path,
        fmt::format("--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{}\"\r\n\r\n{}\r\n--b--\r\n",
                    name, content),
        {{"Content-Type", "multipart/form-data; boundary=b"}});
}

Json Client::get(const std::string& path) { return checked(send("GET", path), path); }
Json Client::post(const std::string& path, const Json& body) { return checked(call("POST", path, body), path); }
Json Client::put(const std::string& path, const Json& body) { return checked(call("PUT", path, body), path); }

Json Client::rows(const std::string& path) {
    return get(path + (path.find('?') == std::string::npos ? "?" : "&") + "size=1000")["data"];
}

std::string Client::deploy_file(const std::string& xml) {
    const std::string id = checked(upload("test.bpmn", xml), "deploying")["id"];
    return rows("repository/process-definitions?sort=key&deploymentId=" + id).at(0)["id"];
}

std::string Client::deploy(const std::string& contents, const std::string& declarations) {
    deploy_file(models::model_of(contents, declarations));
    return rows("repository/process-definitions?key=p&latest=true").at(0)["id"];
}

std::string Client::start(const Json& variables, const std::string& key) {
    return post("runtime/process-instances",
                {{"processDefinitionKey", key}, {"variables", rest_variables(variables)}})["id"];
}

std::string Client::open_tasks(const std::string& instance) {
    return column(rows("runtime/tasks?processInstanceIdWithChildren=" + instance), "taskDefinitionKey");
}

void Client::complete(const std::string& instance, const std::string& keys, const Json& variables) {
    for (const std::string& key : split(keys, ' ')) {
        const Json tasks =
            rows(fmt::format("runtime/tasks?processInstanceIdWithChildren={}&taskDefinitionKey={}", instance, key));
        if (tasks.empty())
            throw std::runtime_error(fmt::format("{} is not among the open tasks: {}", key, open_tasks(instance)));
        post("runtime/tasks/" + tasks[0]["id"].get<std::string>(),
             {{"action", "complete"}, {"variables", rest_variables(variables)}});
    }
}

Reply Client::move(const std::string& instance, const Names& cancel, const Names& start) {
    return call("POST", "runtime/process-instances/" + instance + "/change-state",
                {{"cancelActivityIds", cancel}, {"startActivityIds", start}});
}

void Client::set_suspended(const std::string& instance, bool suspended) {
    put("runtime/process-instances/" + instance, {{"action", suspended ? "suspend" : "activate"}});
}

bool Client::has_ended(const std::string& instance) {
    return !get("history/historic-process-instances/" + instance)["endTime"].is_null();
}

Json Client::variables(const std::string& instance) {
    Json object = Json::object();
    for (const Json& row :
         rows("history/historic-variable-instances?excludeLocalVariables=true&processInstanceId=" + instance)) {
        object[row["variable"]["name"].get<std::string>()] = row["variable"]["value"];
    }
    return object;
}

Json Client::jobs(const std::string& instance, const std::string& list) {
    return rows("management/" + list + "?processInstanceId=" + instance);
}

void Client::run_jobs() {
    for (Json ready = rows("management/jobs"); !ready.empty(); ready = rows("management/jobs")) {
        call("POST", "management/jobs/" + ready[0]["id"].get<std::string>(), {{"action", "execute"}});
    }
}

void Client::fire(const std::string& instance, const std::string& element) {
    const std::string id =
        rows("management/timer-jobs?processInstanceId=" + instance + "&elementId=" + element).at(0)["id"];
    post("management/timer-jobs/" + id, {{"action", "move"}});
    post("management/jobs/" + id, {{"action", "execute"}});
}

Json rest_variables(const Json& object) {
    Json list = Json::array();
    for (const auto& [name, value] : object.items()) list.push_back({{"name", name}, {"value", value}});
    return list;
}

std::string column(const Json& rows, const std::string& field) {
    Names values;
    for (const Json& row : rows)
        values.push_back(row[field].is_string() ? row[field].get<std::string>() : to_text(row[field]));
    std::sort(values.begin(), values.end());
    return fmt::format("{}", fmt::join(values, " "));
}

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace sluice::testing
