#include <tuple>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

Json values_of(const Json& rows, const std::string& field) {
    Json values = Json::array();
    for (const Json& row : rows) values.push_back(row[Json::json_pointer(field)]);
    return values;
}

/// Reads a list three rows at a time.
Json in_pages(TestServer& server, const std::string& list, std::size_t total) {
    Json rows = Json::array();
    for (std::size_t start = 0; start <= total + 3; start += 3) {
        const Json page = server.get(fmt::format("{}&size=3&start={}", list, start));
        CHECK(page["total"] == total);
        rows.insert(rows.end(), page["data"].begin(), page["data"].end());
    }
    return rows;
}

TEST_CASE("An inbox follows claims, and lists a task once however often it is offered", "[lists]") {
    TestServer server;
    server.post("identity/users", {{"id", "ann"}});
    server.post("identity/groups", {{"id", "crew"}});
    server.post("identity/groups/crew/members", {{"userId", "ann"}});
    server.deploy(line({node("userTask", "a", "flowable:candidateGroups='crew,deck' flowable:candidateUsers='ann'")}));
    for (int count = 0; count < 5; ++count) server.start();
    const std::string task = "runtime/tasks/" + server.rows("runtime/tasks").at(2)["id"].get<std::string>();

    const auto check_inboxes = [&](std::size_t total) {
        const std::string order = "&sort=createTime&order=desc";
        const Json unassigned = server.rows("runtime/tasks?unassigned=true" + order);
        for (const char* whose : {"candidateGroup=crew", "candidateGroups=crew,deck", "candidateUser=ann"}) {
            CAPTURE(whose);
            CHECK(in_pages(server, fmt::format("runtime/tasks?{}{}", whose, order), total) == unassigned);
        }
    };
    check_inboxes(5);
    server.post(task, {{"action", "claim"}, {"assignee", "bo"}});
    check_inboxes(4);
    CHECK(server.get("runtime/tasks?candidateUser=ann&ignoreAssignee=true")["total"] == 5);
    server.post(task, {{"action", "unclaim"}});
    check_inboxes(5);
}

TEST_CASE("Pages of packed history add up to the whole list, in order", "[lists]") {
    TestServer server;
    server.deploy(line({"a", "b"}));
    Names instances;
    for (int count = 0; count < 5; ++count) {
        instances.push_back(server.start({{"m", count}, {count % 2 == 0 ? "a" : "z", count}}));
        server.clock->advance(1min);
    }
    for (const auto& [index, keys] : {std::pair{3, "a b"}, {0, "a"}, {1, "a b"}}) {
        server.complete(instances.at(index), keys);
        server.clock->advance(1min);
    }
    server.post("runtime/tasks/" + server.post("runtime/tasks")["id"].get<std::string>() + "/variables",
                rest_variables({{"k", 1}}));

    // The last filter of each excludes nothing, but makes the search unpack everything.
    const std::string activities = "historic-activity-instances?sort=";
    const std::string variables = "historic-variable-instances?sort=";
    for (const auto& [list, field, unpacking] :
         {std::tuple{activities + "startTime", "/startTime", "tenantIdLikeIgnoreCase"},
          {activities + "endTime", "/endTime", "tenantIdLikeIgnoreCase"},
          {activities + "startTime&finished=true", "/startTime", "tenantIdLikeIgnoreCase"},
          {activities + "processInstanceId", "/processInstanceId", "tenantIdLikeIgnoreCase"},
          {variables + "variableName", "/variable/name", "variableNameLikeIgnoreCase"},
          {variables + "processInstanceId", "/processInstanceId", "variableNameLikeIgnoreCase"}}) {
        for (const char* order : {"asc", "desc"}) {
            const std::string path = fmt::format("history/{}&order={}", list, order);
            INFO(path);
            const Json whole = server.rows(fmt::format("{}&{}=%25", path, unpacking));
            const Json paged = in_pages(server, path, whole.size());
            CHECK(whole.size() > 10);
            CHECK(values_of(paged, field) == values_of(whole, field));
            CHECK(column(paged, "id") == column(whole, "id"));
        }
    }
}

TEST_CASE("A name that JSON escapes is still found in packed history", "[lists]") {
    TestServer server;
    server.deploy(line({node("userTask", "a", "flowable:assignee='${who}'")}));
    const std::string who = "CORP\\\"ann\" 李";
    server.complete(server.start({{"who", who}}), "a");
    CHECK(server.post("query/historic-activity-instances", {{"taskAssignee", who}})["total"] == 1);
    CHECK(server.post("query/historic-process-instances", {{"involvedUser", who}})["total"] == 1);
}

}  // namespace
}  // namespace sluice::testing
