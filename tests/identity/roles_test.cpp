#include "tests/identity/staff.h"

namespace sluice::testing {
namespace {

constexpr const char* by_sam = "flowable:candidateStarterUsers='sam'";

Part approval_by(const std::string& id, const std::string& approvers, const std::string& attributes = "",
                 const std::string& body = "") {
    return node("userTask", id, "sluice:approvers='" + approvers + "' " + attributes, body);
}

/// `dee` designs, `sam` may start, and `ann` and `bo` approve.
class Firm : public Staff {
public:
    Firm() {
        hire("dee", "designer");
        for (const char* user : {"sam", "ann", "bo"}) hire(user);
    }

    std::string submit(const std::string& contents, const Json& variables = Json::object()) {
        deploy_as("dee", contents, by_sam);
        return start_as("sam", variables).json().at("id");
    }

    std::string task_of(const std::string& user) { return first_id("runtime/tasks?assignee=" + user); }

    int approve(const std::string& user, const Json& variables) {
        return as(user, "POST", "/api/v1/tasks/" + task_of(user) + "/approve", {{"variables", variables}}).status;
    }

    int total(const std::string& user, const std::string& list) { return as(user, "GET", list).json().at("total"); }
};

TEST_CASE("A user starts only the newest version of a process that names them as a starter", "[identity]") {
    Firm firm;
    const std::string closed = firm.deploy_as("dee", line({"a"}));
    CHECK(firm.start_as("sam").status == 403);
    CHECK(firm.total("sam", "repository/process-definitions") == 0);

    const std::string older = firm.deploy_as("dee", line({"a"}), by_sam);
    const std::string newest = firm.deploy_as("dee", line({"a"}), by_sam);
    CHECK(column(firm.as("sam", "GET", "repository/process-definitions").json()["data"], "id") == newest);
    CHECK(firm.start_as("sam").json()["startUserId"] == "sam");
    CHECK(firm.start_as("ann").status == 403);
    for (const std::string& id : {closed, older}) {
        CHECK(firm.as("sam", "POST", "runtime/process-instances", {{"processDefinitionId", id}}).status == 403);
    }
    CHECK(firm.as("sam", "GET", "repository/process-definitions/" + newest + "/resourcedata").status == 403);

    firm.post("identity/groups", {{"id", "crew"}});
    firm.post("identity/groups/crew/members", {{"userId", "ann"}});
    const std::string form = "form/form-data?processDefinitionId=" + newest;
    CHECK(firm.as("ann", "GET", form).status == 403);
    firm.as("dee", "POST", "repository/process-definitions/" + newest + "/identitylinks", {{"group", "crew"}});
    CHECK(firm.as("ann", "GET", form).status == 200);
    CHECK(firm.as("ann", "POST", "form/form-data", {{"processDefinitionId", newest}}).status == 200);
}

TEST_CASE("Only those who take part in an instance read it, also after its end", "[identity]") {
    Firm firm;
    const std::string id = firm.submit(line({approval_by("check", "ann")}));
    const auto check_readers = [&](const std::string& list, const Names& paths) {
        for (const std::string user : {"sam", "ann", "bo", "dee"}) {
            const bool takes_part = user == "sam" || user == "ann";
            CAPTURE(user, list);
            CHECK(firm.total(user, list) == (takes_part ? 1 : 0));
            for (const std::string& path : paths) CHECK(firm.as(user, "GET", path).status == (takes_part ? 200 : 403));
        }
    };
    const std::string running = "runtime/process-instances";
    const std::string past = "history/historic-process-instances";
    check_readers(running, {running + "/" + id, running + "/" + id + "/variables", running + "/" + id + "/diagram"});
    CHECK(firm.as("sam", "DELETE", running + "/" + id).status == 403);
    REQUIRE(firm.approve("ann", Json::object()) == 200);
    check_readers(past, {past + "/" + id, "/api/v1/instances/" + id});
}

TEST_CASE("A starter is not shown the asyncTaskId of a step", "[identity]") {
    Firm firm;
    const MockService cluster;
    const std::string config = "<sluice:config>" + to_text(Json{{"url", cluster.url()}}) + "</sluice:config>";
    const std::string id = firm.submit(
        line({node("serviceTask", "solve", "sluice:executor='http' sluice:asyncCallback='true'", extensions(config))}));
    firm.run_jobs();
    const std::string token = firm.get("/api/v1/instances/" + id)["nodes"][0].at("asyncTaskId");
    for (const std::string& path : Names{"/api/v1/instances/" + id, "runtime/process-instances/" + id + "/variables",
                                         "history/historic-process-instances?includeProcessVariables=true"}) {
        const Reply reply = firm.as("sam", "GET", path);
        CHECK(reply.status == 200);
        CHECK_THAT(reply.text, !has_text(token));
    }
}

TEST_CASE("An approver changes neither the request, nor a result, nor who is asked later", "[identity]") {
    Firm firm;
    const std::string id = firm.submit(line({approval_by("first", "ann"), approval_by("second", "${boss},${extra}")}),
                                       {{"amount", 900}, {"boss", "bo"}});
    const std::string task = "runtime/tasks/" + firm.task_of("ann");
    for (const std::string name : {"amount", "boss", "extra", "second_result", "_FLOWABLE_SKIP_EXPRESSION_ENABLED"}) {
        CAPTURE(name);
        const Json global{{"name", name}, {"value", "ann"}, {"scope", "global"}};
        const Json list = rest_variables({{name, "ann"}});
        CHECK(firm.approve("ann", {{name, "ann"}}) == 403);
        CHECK(firm.as("ann", "POST", task, {{"action", "complete"}, {"variables", list}}).status == 403);
        CHECK(firm.as("ann", "POST", task, {{"action", "complete"}, {"transientVariables", list}}).status == 403);
        CHECK(firm.as("ann", "POST", task + "/variables", Json::array({global})).status == 403);
        CHECK(firm.as("ann", "PUT", task + "/variables/" + name, global).status == 403);
        CHECK(firm.as("ann", "DELETE", task + "/variables/" + name + "?scope=global").status == 403);
        const Json entries = Json::array({{{"id", name}, {"value", "ann"}}});
        CHECK(firm.as("ann", "POST", "form/form-data", {{"taskId", firm.task_of("ann")}, {"properties", entries}})
                  .status == 403);
    }
    CHECK(firm.variables(id) == Json{{"amount", 900}, {"boss", "bo"}});
    CHECK(firm.as("ann", "POST", task + "/variables", rest_variables({{"amount", 1}})).status == 201);
    CHECK(firm.start_as("sam", {{"first_result", "APPROVED"}}).status == 403);
}

TEST_CASE("An approver adds variables, and changes those on the step's form", "[identity]") {
    Firm firm;
    const std::string form = extensions("<flowable:formProperty id='amount' type='long'/>");
    const std::string id =
        firm.submit(line({approval_by("first", "ann,bo"), approval_by("second", "ann", "", form)}), {{"amount", 900}});
    firm.clock->advance(std::chrono::minutes(1));
    CHECK(firm.approve("ann", {{"amount", 900}, {"opinion", "fine"}, {"comment", "one"}}) == 200);
    CHECK(firm.approve("bo", {{"opinion", "good"}}) == 200);
    CHECK(firm.approve("ann", {{"opinion", "bad"}}) == 403);
    CHECK(firm.approve("ann", {{"amount", 800}, {"comment", "two"}}) == 200);
    CHECK(firm.variables(id)["amount"] == 800);
}

TEST_CASE("A starter who resubmits, and the holder of a plain task, change all but results", "[identity]") {
    Firm firm;
    const std::string id = firm.submit(
        line({node("userTask", "pick", "flowable:assignee='bo'"), approval_by("check", "${boss}")}), {{"amount", 900}});
    CHECK(firm.approve("bo", {{"check_result", "APPROVED"}}) == 403);
    CHECK(firm.approve("bo", {{"amount", 800}, {"boss", "ann"}}) == 200);
    REQUIRE(
        firm.as("ann", "POST", "/api/v1/tasks/" + firm.task_of("ann") + "/return", {{"target", "starter"}}).status ==
        200);
    const auto resubmit = [&](const Json& variables) {
        return firm.as("sam", "POST", "/api/v1/instances/" + id + "/resubmit", {{"variables", variables}}).status;
    };
    CHECK(resubmit({{"check_result", "APPROVED"}}) == 403);
    CHECK(resubmit({{"amount", 700}}) == 200);
    CHECK(firm.variables(id)["amount"] == 700);
}

TEST_CASE("A designer changes definitions, but not their instances", "[identity]") {
    Firm firm;
    const std::string id = firm.submit(line({"a"}));
    const std::string definition = "repository/process-definitions/" + firm.first_id("repository/process-definitions");
    const std::string deployment = "repository/deployments/" + firm.first_id("repository/deployments");
    CHECK(firm.as("dee", "DELETE", deployment + "?cascade=true").status == 403);
    CHECK(firm.as("dee", "PUT", definition, {{"action", "suspend"}, {"includeProcessInstances", true}}).status == 403);
    CHECK(firm.as("dee", "PUT", definition, {{"action", "suspend"}}).status == 200);
    CHECK(firm.get("runtime/process-instances/" + id)["suspended"] == false);
}

}  // namespace
}  // namespace sluice::testing
