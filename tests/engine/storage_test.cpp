#include "runtime/store/database.h"
#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

TEST_CASE("Every type of variable reads back as it was set, while running and from history", "[storage]") {
    const auto typed = [](const char* type, const Json& value) {
        return Json{{"name", type}, {"type", type}, {"value", value}};
    };
    const Json sent = Json::array({typed("bigDecimal", "12.50"), typed("bigInteger", "123456789012345678901234567890"),
                                   typed("boolean", true), typed("date", "2081-03-04T05:06:07.089Z"),
                                   typed("double", 0.1), typed("instant", "2082-01-02T03:04:05Z"), typed("integer", -7),
                                   typed("json", {{"z", 1}, {"a", {true, nullptr}}}), typed("localDate", "2083-02-28"),
                                   typed("localDateTime", "2084-05-06T07:08:09"), typed("long", 9007199254740993),
                                   typed("short", 3), typed("string", std::string("长\0", 4) + std::string(5000, 'x')),
                                   typed("uuid", "3f2b8c1e-5d4a-4b6f-9e7d-0a1b2c3d4e5f")});
    Json expected = Json::object();
    for (const Json& variable : sent) expected[variable["name"].get<std::string>()] = variable["value"];

    TestServer server;
    server.deploy(line({"a"}));
    const std::string instance =
        server.post("runtime/process-instances", {{"processDefinitionKey", "p"}, {"variables", sent}})["id"];
    CHECK(server.variables(instance) == expected);
    server.restart();
    server.complete(instance, "a");
    CHECK(server.variables(instance) == expected);

    CHECK(server.send("DELETE", "history/historic-process-instances/" + instance).status == 204);
    CHECK(server.database->select(
              "select count(*) from sluice_pack union all select count(*) from sluice_past_task union all"
              " select count(*) from act_ge_bytearray where deployment_id_ is null") == "0 0 0");
}

TEST_CASE("A search by variable finds running and ended instances, and compares numbers by value", "[storage]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string running = server.start({{"amount", 20}});
    const std::string ended = server.start({{"amount", 20.0}});
    server.start({{"amount", "20"}});
    server.complete(ended, "a");
    const auto found = [&](const char* operation, const Json& value) {
        const Json test{{"name", "amount"}, {"operation", operation}, {"value", value}};
        return column(server.post("query/historic-process-instances", {{"variables", Json::array({test})}})["data"],
                      "id");
    };
    CHECK(found("equals", 20) == running + " " + ended);
    CHECK(found("greaterThan", 19.5) == running + " " + ended);
    CHECK(found("equals", 21).empty());
}

TEST_CASE("The history views show open and closed work to plain SQL", "[storage]") {
    TestServer server;
    server.deploy(line({node("userTask", "a", "flowable:assignee='x'"), "b"}));
    server.complete(server.start({{"n", 1}}), "a");
    const TestDatabase& database = *server.database;
    CHECK(database.select("select act_id_ from act_hi_actinst where end_time_ is not null") == "a a-b start start-a");
    CHECK(database.select("select act_id_ from act_ru_actinst where end_time_ is null and task_id_ is not null") ==
          "b");
    CHECK(database.select("select assignee_ || completed_by_ from act_hi_actinst") == "xadmin");
    CHECK(database.select("select task_def_key_ || (end_time_ is null) from act_hi_taskinst") == "afalse btrue");
    CHECK(database.select("select name_ || var_type_ || long_ from act_hi_varinst") == "ninteger1");
    CHECK(database.select("select user_id_ from act_hi_identitylink where type_ = 'starter'") == "admin");
}

TEST_CASE("A text that does not fit its column is refused by name", "[storage]") {
    TestServer server;
    server.deploy(line({"a"}));
    const Reply reply = server.call("POST", "runtime/process-instances",
                                    {{"processDefinitionKey", "p"}, {"businessKey", std::string(256, 'k')}});
    CHECK(reply.status == 400);
    CHECK_THAT(reply.text, has_text("BUSINESS_KEY_"));
}

TEST_CASE("A database of Flowable's or of a newer Sluice is refused and left alone", "[storage]") {
    const TestDatabase flowable;
    flowable.run("create table act_ge_property (name_ text)");
    CHECK_THROWS_WITH(runtime::store::Database(flowable.url), has_text("Flowable's tables"));
    CHECK(flowable.select("select tablename from pg_tables where schemaname = 'public'") == "act_ge_property");

    const TestDatabase newer;
    const runtime::store::Database migrated(newer.url);
    newer.run("insert into sluice_schema values (999, 'from the future')");
    CHECK_THROWS_WITH(runtime::store::Database(newer.url), has_text("newer Sluice"));
}

TEST_CASE("Ending a task ends its sub-tasks", "[storage]") {
    TestServer server;
    const std::string parent = server.post("runtime/tasks", {{"name", "parent"}})["id"];
    server.post("runtime/tasks", {{"name", "child"}, {"parentTaskId", parent}});
    server.post("runtime/tasks/" + parent, {{"action", "complete"}});
    CHECK(server.rows("runtime/tasks").empty());
    CHECK(column(server.rows("history/historic-task-instances?finished=true"), "name") == "child parent");
}

}  // namespace
}  // namespace sluice::testing
