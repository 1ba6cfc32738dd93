#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

std::string at_level(const std::string& level) {
    return extensions("<flowable:historyLevel>" + level + "</flowable:historyLevel>");
}

/// The history tables that have rows.
std::string kept(const TestServer& server) {
    std::string sql = "select null where false";
    for (const std::string table : {"actinst", "detail", "identitylink", "procinst", "taskinst", "varinst"}) {
        sql += fmt::format(" union select '{0}' from act_hi_{0}", table);
    }
    return server.database->select(sql);
}

TEST_CASE("Each history level keeps its own kinds of rows, while an instance runs and after it", "[history]") {
    const auto [level, tables] = GENERATE(table<std::string, std::string>({
        {"none", ""},
        {"instance", "procinst"},
        {"task", "procinst taskinst"},
        {"activity", "actinst procinst varinst"},
        {"audit", "actinst identitylink procinst taskinst varinst"},
        {"full", "actinst detail identitylink procinst taskinst varinst"},
    }));
    CAPTURE(level);
    TestServer server;
    server.deploy(at_level(level) + line({"a", sub_process("sub", {"b"})}));
    const std::string instance = server.start({{"secret", std::string(5000, 's')}});
    server.complete(instance, "a");
    server.restart();
    CHECK(kept(server) == tables);
    const bool has_variables = tables.find("varinst") != std::string::npos;
    CHECK(server.rows("history/historic-variable-instances").size() == (has_variables ? 1 : 0));

    server.complete(instance, "b");
    CHECK(kept(server) == tables);
    if (!has_variables) {
        CHECK(server.database->select("select count(*) from sluice_pack union all"
                                      " select count(*) from act_ge_bytearray where name_ = 'variable'") == "0 0");
    }
}

TEST_CASE("The server's history level applies unless a process names its own", "[history]") {
    TestServer server(Executor::Off,
                      [](cli::Settings& settings) { settings.history_level = bpmn::HistoryLevel::None; });
    server.deploy(line({}));
    server.start();
    CHECK(kept(server).empty());
    server.deploy(at_level("instance") + line({}));
    server.start();
    CHECK(kept(server) == "procinst");
}

TEST_CASE("An instance without history can be rewound, but not into a scope whose variables are gone", "[history]") {
    TestServer server;
    server.deploy(at_level("none") + line({"a", sub_process("sub", {"b"}), "c"}));
    const std::string instance = server.start();
    server.complete(instance, "a b");
    const std::string path = "/api/v1/instances/" + instance + "/rewind";
    CHECK(server.call("POST", path, {{"target", "b"}}).status == 409);
    CHECK(server.open_tasks(instance) == "c");
    server.post(path, {{"target", "a"}});
    CHECK(server.open_tasks(instance) == "a");
}

}  // namespace
}  // namespace sluice::testing
