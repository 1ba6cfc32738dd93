#include <map>
#include <set>

#include "api/v1/api.h"
#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/simulation/endpoints.h"
#include "tests/identity/staff.h"

namespace sluice::testing {
namespace {

struct Endpoint {
    std::string method, pattern;

    [[nodiscard]] std::string name() const { return method + " " + pattern; }
};

std::vector<Endpoint> all_endpoints(Client& client) {
    std::vector<Endpoint> all;
    const files::FileSettings files;
    for (const api::Surface& surface : {flowable::process_api(), flowable::worker_api(), api::v1_surface(),
                                        simulation::process_endpoints("/process", files)}) {
        for (const api::Router::Route& route : surface.router.routes()) {
            if (route.access == api::Access::Anyone) continue;
            all.push_back(
                {route.method, surface.prefixes.front() + "/" + route.pattern.substr(route.method.size() + 1)});
        }
    }
    // Some are added only to a running server.
    const Json paths = client.get("/api/v1/openapi.json")["paths"];
    for (const auto& [path, methods] : paths.items()) {
        for (const auto& [method, description] : methods.items()) {
            if (method != "parameters") all.push_back({to_upper(method), "/api/v1" + path});
        }
    }
    return all;
}

std::string busy_model() {
    return line({branches(
        "parallel",
        {node("userTask", "a", "flowable:assignee='ida'"),
         node("userTask", "local", "sluice:executor='localApp' flowable:assignee='ida'"),
         node("serviceTask", "work", "flowable:type='external-worker' flowable:topic='t'"),
         node("intermediateCatchEvent", "wait", "", timer("timeDuration", "P1D")),
         node("intermediateCatchEvent", "hear", "name='go'", "<signalEventDefinition/>"),
         service("fail", "${missing}", async,
                 extensions("<flowable:failedJobRetryTimeCycle>R1/PT1M</flowable:failedJobRetryTimeCycle>"))})});
}

/// A server on which `ida` has made one of everything in the tenant `initech`.
class Initech : public Staff {
public:
    Initech()
        : Staff(Executor::Off, [](cli::Settings& settings) { settings.history_level = bpmn::HistoryLevel::Full; }) {
        hire("ida", "administrator", "initech");
        const std::string definition = deploy_as("ida", busy_model());
        const auto make = [&](const std::string& path, const Json& body) {
            const Reply reply = as("ida", "POST", path, body);
            INFO(path << " " << reply.text);
            REQUIRE(reply.status < 300);
            return reply.text.empty() ? Json() : reply.json();
        };
        const std::string instance = start_as("ida", {{"runId", "initech-run"}, {"note", "initech"}}).json().at("id");
        run_jobs();
        ids["tasks"] = first_id("runtime/tasks?taskDefinitionKey=a");
        ids["process-definitions"] = ids["definitions"] = definition;
        ids["process-instances"] = ids["executions"] = ids["instances"] = instance;
        ids["deadletter-jobs"] = first_id("management/deadletter-jobs");
        ids["deployments"] = first_id("repository/deployments");
        ids["jobs"] = first_id("/external-job-api/jobs");
        ids["timer-jobs"] = first_id("management/timer-jobs?elementId=wait");
        ids["event-subscriptions"] = first_id("runtime/event-subscriptions");
        ids["variable-instances"] = first_id("runtime/variable-instances?variableName=note");
        ids["detail"] = first_id("history/historic-detail");
        ids["models"] = make("repository/models", {{"name", "initech"}})["id"];
        ids["messages"] = make("/api/v1/messages", {{"name", "m"}, {"correlationKey", "k"}})["id"];
        ids["templates"] = make("/api/v1/templates",
                                parse_json(R"({"name": "initech", "viewContent": {"nodes": [{"id": "a"}]}})"))["uuid"];
        make("repository/process-definitions/" + definition + "/batch-migrate",
             {{"toProcessDefinitionId", definition}});
        ids["batches"] = first_id("management/batches");
        ids["batch-parts"] = get("management/batches/" + ids["batches"] + "/batch-parts").at(0)["id"];
        ids["tokens"] = get("/api/v1/tokens?userId=ida")["tokens"].at(0)["id"];
        ids["users"] = "ida";
        ids["nodes"] = "a";
        ids["files"] = "output";
        ids["privileges"] = "administrator";
        ids["variables"] = "note";
    }

    /// Calls the endpoint with Initech's ids in its path and in its body.
    Reply visit(const std::string& user, const Endpoint& endpoint) {
        std::string path;
        std::string collection;
        for (const std::string& segment : split(endpoint.pattern, '/')) {
            const auto id = ids.find(collection);
            path += "/" + (!segment.starts_with('{') && segment != "*" ? segment : id == ids.end() ? "x" : id->second);
            collection = segment.starts_with("historic-") ? segment.substr(std::size("historic")) : segment;
            if (collection == "task-instances") collection = "tasks";
        }
        const bool is_query = path.find("/query/") != std::string::npos;
        return as(user, endpoint.method, path, is_query ? Json::object() : body());
    }

    /// Changes with any row that a request could change.
    [[nodiscard]] std::string fingerprint() const {
        std::string all;
        for (const std::string& table :
             split("act_ru_execution act_ru_task act_ru_variable act_ru_identitylink act_ru_job act_ru_timer_job "
                   "act_ru_external_job act_re_deployment act_re_procdef act_re_model act_id_user act_id_group "
                   "act_id_info act_id_priv_mapping act_hi_comment act_hi_attachment sluice_message sluice_run "
                   "sluice_template sluice_batch sluice_log sluice_absence process_node_param async_task_record",
                   ' ')) {
            all += table + ": " + database->select("select md5(t::text) from " + table + " t") + "\n";
        }
        return all;
    }

    /// The endpoints that succeed for the user. None of them may show anything of Initech's.
    std::set<std::string> walk(const std::string& user) {
        std::set<std::string> open;
        for (const Endpoint& endpoint : all_endpoints(*this)) {
            const Reply reply = visit(user, endpoint);
            INFO(endpoint.name() << ": " << reply.text.substr(0, 300));
            CHECK(reply.status < 500);
            if (reply.status >= 400) continue;
            open.insert(endpoint.name());
            for (const std::string& secret : {std::string("initech"), ids["instances"], ids["process-definitions"]}) {
                CHECK(reply.text.find(secret) == std::string::npos);
            }
        }
        return open;
    }

    /// By the collection that they are in.
    std::map<std::string, std::string> ids;

private:
    Json body() {
        return {{"tenantId", "initech"},
                {"processDefinitionId", ids["process-definitions"]},
                {"processInstanceId", ids["instances"]},
                {"instanceIds", Json::array({ids["instances"]})},
                {"runId", "initech-run"},
                {"taskId", ids["tasks"]},
                {"taskIds", Json::array({ids["tasks"]})},
                {"jobIds", Json::array({ids["deadletter-jobs"]})},
                {"userId", "ida"},
                {"id", "new"},
                {"action", "delete"},
                {"nodeId", "a"},
                {"taskDefinitionKey", "a"},
                {"signalName", "go"},
                {"name", "m"},
                {"correlationKey", "k"},
                {"from", "ida"},
                {"to", "bo"},
                {"users", Json::array({"bo"})},
                {"position", "after"},
                {"topic", "t"},
                {"workerId", "w"},
                {"lockDuration", "PT1M"}};
    }
};

TEST_CASE("No endpoint shows or changes anything of another tenant", "[identity]") {
    Initech server;
    server.hire("olga", GENERATE("operator", "administrator"), "acme");
    server.send("GET", "/api/v1/local-steps");
    const std::string before = server.fingerprint();
    const std::set<std::string> open = server.walk("olga");
    CHECK(server.fingerprint() == before);
    CHECK(open.contains("GET /process-api/runtime/tasks"));
    for (const std::string& name : open) CHECK_THAT(name, !has_text("{"));
}

TEST_CASE("Within their tenant, a bound user reads all that an unbound one does", "[identity]") {
    Initech server;
    server.hire("root", "administrator");
    std::set<std::string> closed;
    for (const Endpoint& endpoint : all_endpoints(server)) {
        if (endpoint.method != "GET") continue;
        const Reply unbound = server.visit("root", endpoint);
        const Reply bound = server.visit("ida", endpoint);
        INFO(endpoint.name() << ": " << bound.text.substr(0, 300));
        if (unbound.status == 200 && bound.status == 403) {
            closed.insert(endpoint.pattern);
        } else if (unbound.status == 200) {
            CHECK(bound.status == 200);
            if (unbound.text.find("initech") != std::string::npos) CHECK_THAT(bound.text, has_text("initech"));
        }
    }
    CHECK(closed == std::set<std::string>{"/process-api/management/tables", "/process-api/management/properties",
                                          "/process-api/management/engine-properties", "/api/v1/privileges"});
}

TEST_CASE("No endpoint gives an ordinary user, a worker or a designer more than their role", "[identity]") {
    Initech server;
    server.hire("ann");
    server.hire("will", "worker");
    server.hire("dee", "designer");
    server.send("GET", "/api/v1/local-steps");
    const std::string before = server.fingerprint();
    const std::set<std::string> anyones = server.walk("ann");
    CHECK(server.fingerprint() == before);
    for (const std::string& name : anyones) CHECK_THAT(name, !has_text("{"));

    for (const Endpoint& endpoint : all_endpoints(server)) {
        const std::string name = endpoint.name();
        const auto has = [&](const char* text) { return name.find(text) != std::string::npos; };
        CAPTURE(name);
        const bool is_closed = server.visit("ann", endpoint).status == 403;
        const auto is_opened_to = [&](const std::string& user) {
            const Reply reply = server.visit(user, endpoint);
            return is_closed && (reply.status != 403 || reply.text.find("does not hold a lock") != std::string::npos);
        };
        const bool designs = (has("/repository/") && !has("migrate")) || (has("/templates") && !has("/runs")) ||
                             (has("/v1/definitions") && !has("/durations")) || has("/v1/diagrams") ||
                             has("/v1/checks") || has("/v1/layouts");
        CHECK(is_opened_to("will") == has("/external-job-api/"));
        CHECK(is_opened_to("dee") == (designs && is_closed));
    }
}

TEST_CASE("What a bound user makes is in their tenant, and stays there", "[identity]") {
    Staff server;
    server.hire("olga", "administrator", "acme");
    server.deploy_as("olga", line({"a"}));
    CHECK(server.start_as("olga").json()["tenantId"] == "acme");
    for (const char* collection : {"runtime/tasks", "repository/models", "identity/users"}) {
        CAPTURE(collection);
        const Json made = server.as("olga", "POST", collection, {{"id", "new"}}).json();
        const std::string path = collection + ("/" + made.at("id").get<std::string>());
        CHECK(made["tenantId"] == "acme");
        CHECK(server.as("olga", "PUT", path, {{"tenantId", nullptr}}).json()["tenantId"] == "acme");
        CHECK(server.as("olga", "PUT", path, {{"tenantId", "initech"}}).status == 403);
    }
    CHECK(server.as("olga", "PUT", "identity/users/admin", {{"password", "mine"}}).status == 404);
    CHECK(server.call("PUT", "identity/users/admin", {{"tenantId", "acme"}}).status == 400);

    const Json drawn = parse_json(R"({"viewContent": {"nodes": [{"id": "a"}]}})");
    const std::string path = "/api/v1/templates/" +
                             server.as("olga", "POST", "/api/v1/templates", drawn).json().at("uuid").get<std::string>();
    server.put(path, drawn);
    CHECK(server.as("olga", "POST", path + "/runs").status == 201);
    CHECK(server.as("olga", "GET", "/api/v1/runs").json()["runs"].size() == 1);
    CHECK(server.database->select("select distinct tenant_id_ from act_ru_execution") == "acme");
}

TEST_CASE("A bound worker is handed only the jobs of their tenant", "[identity]") {
    Initech server;
    server.hire("will", "worker", "acme");
    server.hire("ivy", "worker", "initech");
    const Json request{{"topic", "t"}, {"workerId", "w"}, {"lockDuration", "PT1M"}};
    CHECK(server.as("will", "POST", "/external-job-api/acquire/jobs", request).text == "[]");
    CHECK(server.as("ivy", "POST", "/external-job-api/acquire/jobs", request).json().size() == 1);
    CHECK(server.as("will", "POST", "/external-job-api/unacquire/jobs", request).status == 204);
    const std::string complete = "/external-job-api/acquire/jobs/" + server.ids["jobs"] + "/complete";
    CHECK(server.as("will", "POST", complete, request).status == 404);
    CHECK(server.as("ivy", "POST", complete, request).status == 204);
}

TEST_CASE("Another tenant's runId cannot be taken over", "[identity]") {
    Initech server;
    server.hire("olga", "operator", "acme");
    server.send("DELETE", "runtime/process-instances/" + server.ids["instances"]);
    const std::string definition = server.deploy_as("olga", line({"a"}));
    CHECK(server.start_as("olga", {{"runId", "initech-run"}}).status == 409);
    CHECK(server.as("olga", "PUT", "/api/v1/instances/initech-run/params?processDefinitionId=" + definition).status ==
          409);
    CHECK(server.as("olga", "PUT", "/api/v1/instances/own-run/params?processDefinitionId=" + definition).status == 200);

    const std::string own = server.start_as("olga").json().at("id");
    server.as("olga", "POST", "runtime/process-instances/" + own + "/variables-async",
              rest_variables({{"runId", "initech-run"}}));
    server.run_jobs();
    CHECK(server.as("olga", "GET", "/api/v1/instances/" + own + "/nodes/a/files/output").status == 409);
}

TEST_CASE("A command does not reach the instances that a definition has in another tenant", "[identity]") {
    Staff server;
    server.hire("olga", "operator", "acme");
    const std::string definition = server.deploy_as("olga", line({"a"}));
    const std::string lent =
        server.post("runtime/process-instances",
                    {{"processDefinitionId", definition}, {"overrideDefinitionTenantId", "initech"}})["id"];
    const std::string deployment = "repository/deployments/" + server.first_id("repository/deployments");
    CHECK(server.as("olga", "DELETE", deployment + "?cascade=true").status == 403);
    CHECK(server.open_tasks(lent) == "a");
}

TEST_CASE("An approval does not ask the members of a group who are bound to another tenant", "[identity]") {
    Staff server;
    server.hire("olga", "operator", "acme");
    server.hire("ida", "", "initech");
    server.hire("ann");
    server.post("identity/groups", {{"id", "finance"}});
    for (const char* user : {"olga", "ida", "ann"}) server.post("identity/groups/finance/members", {{"userId", user}});
    server.deploy_as("olga", line({node("userTask", "check", "sluice:approvers='group(finance)'")}));
    server.start_as("olga");
    CHECK(column(server.rows("runtime/tasks"), "assignee") == "ann olga");
}

TEST_CASE("Acting for a bound person keeps to their tenant", "[identity]") {
    Initech server;
    server.hire("olga", "", "acme");
    CHECK(server.send("GET", "runtime/tasks", "", {{"Sluice-On-Behalf-Of", "olga"}}).json()["total"] == 0);
    CHECK(server.send("GET", "runtime/tasks", "", {{"Sluice-On-Behalf-Of", "ida"}}).json()["total"] == 1);
}

}  // namespace
}  // namespace sluice::testing
