#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/support/engine.h"

/// Steps that run lines of shell, through the listed command `sh`.
namespace sluice::testing {

inline Part step(const std::string& id, const std::string& executor, const Json& config, bool calls_back = false) {
    return node("serviceTask", id, fmt::format("sluice:executor='{}' sluice:asyncCallback='{}'", executor, calls_back),
                extensions("<sluice:config><![CDATA[" + to_text(config) + "]]></sluice:config>"));
}

/// A folder through which a test and its steps' programs tell each other things. They know it as `$0`.
class Desk {
public:
    [[nodiscard]] Json script(const std::string& line, Json config = Json::object()) const {
        config.update({{"command", "sh"}, {"args", {line, path()}}});
        return config;
    }
    [[nodiscard]] std::string path(const std::string& name = "") const { return folder_.path() / name; }
    [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(path(name)).rdbuf();
        return text.str();
    }
    std::string write(const std::string& name, const std::string& content = "") { return folder_.write(name, content); }

private:
    cli::ScratchFolder folder_;
};

/// Notes its start in `runs`, then waits for `go`, or for the end of the test.
inline const std::string gated =
    R"(echo $SLUICE_NODE_ID >> $0/runs; until test -e $0/go || test ! -d $0; do sleep 0.05; done)";

/// A node of the run `run`.
inline Json node_of(Client& server, const std::string& id) {
    const Json status = server.get("/api/v1/instances/run");
    for (const Json& each : status["nodes"]) {
        if (each["id"] == id) return each;
    }
    return nullptr;
}

[[nodiscard]] inline bool reaches(Client& server, const std::string& id, const std::string& status) {
    const bool reached = eventually([&] { return node_of(server, id)["status"] == status; });
    if (!reached) UNSCOPED_INFO(to_text(node_of(server, id)));
    return reached;
}

/// Starts the run `run`, with these parameters for each node.
inline void begin_run(Client& server, const std::vector<Part>& parts, const Json& params = Json::object()) {
    const std::string definition = server.deploy(line(parts));
    for (const auto& each : params.items()) {
        server.post(
            "/process/saveParamsByDefinitionId",
            {{"processDefinitionId", definition}, {"runId", "run"}, {"nodeId", each.key()}, {"params", each.value()}});
    }
    server.start({{"runId", "run"}});
}

/// One column of the attempts at a node.
inline std::string attempts(const TestDatabase& database, const std::string& id, const std::string& column) {
    return database.select(fmt::format("select {} from async_task_record where node_id = '{}'", column, id));
}

/// The failure of the node's job, whether or not it will be tried again.
inline std::string job_failure(const TestDatabase& database) {
    std::string failure;
    eventually([&] {
        failure = database.select(
            "select exception_msg_ from act_ru_timer_job union all select exception_msg_ from act_ru_deadletter_job");
        return !failure.empty();
    });
    return failure;
}

}  // namespace sluice::testing
