#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

std::string task_of(Client& server, const std::string& instance) {
    return server.rows("runtime/tasks?processInstanceId=" + instance).at(0).at("id");
}

TEST_CASE("History has a link for each assignee of a task, and only a replaced one takes a row", "[notes]") {
    TestServer server;
    server.deploy(line({node("userTask", "a", "flowable:assignee='anna'")}));
    const std::string instance = server.start();
    const std::string task = task_of(server, instance);
    CHECK(server.database->select("select count(*) from sluice_former_link") == "0");

    server.put("runtime/tasks/" + task, {{"assignee", "bert"}});
    server.complete(instance, "a");
    CHECK(column(server.get("history/historic-task-instances/" + task + "/identitylinks"), "userId") == "anna bert");
    CHECK(server.database->select("select user_id_ from act_hi_identitylink where type_ = 'assignee'") == "anna bert");
}

TEST_CASE("Erasing instances from history takes their comments, attachments and details along", "[notes]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string instance = server.start();
    const std::string running = server.start();
    const std::string task = "runtime/tasks/" + task_of(server, instance);
    server.post(task + "/comments", {{"message", std::string(10'000, 'x')}});
    REQUIRE(server.upload("scan.bin", "content", task + "/attachments?name=scan").status == 201);
    const Json entries = Json::array({{{"id", "note"}, {"value", std::string(5'000, 'y')}}});
    server.post("form/form-data", {{"taskId", task_of(server, instance)}, {"properties", entries}});
    CHECK(server.get(task + "/comments").at(0).at("message").get<std::string>().size() == 10'000);
    CHECK(server.rows("history/historic-detail").at(0).at("propertyValue") == entries[0]["value"]);

    const auto erase = [&](const Names& ids) {
        return server
            .call("POST", "history/historic-process-instances/delete", {{"action", "delete"}, {"instanceIds", ids}})
            .status;
    };
    CHECK(erase({instance, running}) == 409);
    CHECK(server.get(task + "/attachments").size() == 1);
    CHECK(erase({instance}) == 204);
    CHECK(server.database
              ->select("select id_ from act_hi_comment union all select id_ from act_hi_attachment"
                       " union all select id_ from act_hi_detail"
                       " union all select id_ from act_ge_bytearray where deployment_id_ is null")
              .empty());
}

TEST_CASE("An attachment's type is served only if it is a media type", "[notes]") {
    TestServer server;
    const std::string task = "runtime/tasks/" + server.post("runtime/tasks").at("id").get<std::string>();
    const auto served_as = [&](const std::string& type) {
        const std::string id = server.upload("f", "x", task + "/attachments?name=n&type=" + type).json().at("id");
        return server.send("GET", task + "/attachments/" + id + "/content").header("Content-Type");
    };
    CHECK(served_as("image/png") == "image/png");
    CHECK(served_as("a/b%0D%0AX-Extra:1") == "application/octet-stream");
}

TEST_CASE("A form refuses a value that is not of its type, and then changes nothing", "[notes]") {
    TestServer server;
    server.deploy(line({node("userTask", "a", "", extensions("<flowable:formProperty id='day' type='date'/>")), "b"}));
    const std::string instance = server.start();
    const auto submit = [&](const char* day) {
        return server
            .call(
                "POST", "form/form-data",
                {{"taskId", task_of(server, instance)}, {"properties", Json::array({{{"id", "day"}, {"value", day}}})}})
            .status;
    };
    CHECK(submit("31/02/2030") == 400);
    CHECK(server.rows("history/historic-detail").empty());
    CHECK(submit("28/02/2030") == 204);
    CHECK(server.variables(instance) == Json{{"day", "2030-02-28T00:00:00Z"}});
}

TEST_CASE("Variables that are set asynchronously keep their types across a restart", "[notes]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string instance = server.start();
    const std::string variables = "runtime/process-instances/" + instance + "/variables";
    server.post(variables + "-async", Json::array({{{"name", "n"}, {"type", "long"}, {"value", 1}}}));
    CHECK(server.get(variables).empty());
    server.restart();
    server.run_jobs();
    CHECK(server.get(variables + "/n").at("type") == "long");
}

TEST_CASE("A file that is set asynchronously keeps its bytes across a restart", "[notes]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string variables = "runtime/process-instances/" + server.start() + "/variables";
    const std::string bytes("\0\xff\"\n", 4);
    REQUIRE(server.upload("scan.bin", bytes, variables + "-async?name=scan").status == 201);
    CHECK(server.get(variables).empty());
    server.restart();
    server.run_jobs();
    CHECK(server.send("GET", variables + "/scan/data").text == bytes);
}

TEST_CASE("Comments are kept at any history level, and events only from the level of their kind", "[notes]") {
    const auto [level, actions] = GENERATE(table<std::string, std::string>({
        {"none", "AddComment"},
        {"activity", "AddAttachment AddComment"},
        {"audit", "AddAttachment AddComment AddGroupLink AddUserLink"},
    }));
    TestServer server;
    server.deploy(extensions("<flowable:historyLevel>" + level + "</flowable:historyLevel>") + line({"a"}));
    const std::string task = "runtime/tasks/" + task_of(server, server.start());
    server.post(task + "/comments", {{"message", "seen"}});
    server.post(task + "/attachments", {{"name", "scan"}, {"externalUrl", "urn:scan"}});
    server.post(task + "/identitylinks", {{"group", "law"}, {"type", "candidate"}});
    server.post(task, {{"action", "claim"}, {"assignee", "anna"}});
    CHECK(server.database->select("select action_ from act_hi_comment") == actions);
}

TEST_CASE("Erasing an instance takes the sub-tasks of its tasks along, and no other task", "[notes]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string instance = server.start();
    const std::string other = server.post("runtime/tasks").at("id");
    std::string parent = task_of(server, instance);
    for (int depth = 0; depth < 2; ++depth) {
        parent = server.post("runtime/tasks", {{"parentTaskId", parent}}).at("id");
        server.post("runtime/tasks/" + parent + "/comments", {{"message", "seen"}});
        server.post("runtime/tasks/" + parent + "/variables", rest_variables({{"long", std::string(5'000, 'x')}}));
    }
    server.complete(instance, "a");
    server.post("runtime/tasks/" + other, {{"action", "complete"}});
    REQUIRE(server.rows("history/historic-task-instances?finished=true").size() == 4);

    REQUIRE(server.send("DELETE", "history/historic-process-instances/" + instance).status == 204);
    CHECK(column(server.rows("history/historic-task-instances"), "id") == other);
    CHECK(server.database
              ->select("select id_ from act_hi_comment union all select id_ from act_hi_varinst"
                       " union all select id_ from act_ge_bytearray where deployment_id_ is null")
              .empty());
}

}  // namespace
}  // namespace sluice::testing
