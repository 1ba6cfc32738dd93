#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "tests/support/engine.h"

namespace sluice::testing {

inline std::string content_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// A step that waits for a callback, and is given the outputs that match the pattern.
inline Part local_step(const std::string& id, const std::string& pattern = "", const std::string& attributes = "",
                       const std::string& more = "") {
    const Json config = pattern.empty() ? Json::object() : Json{{"inputPattern", pattern}};
    return node("userTask", id, "sluice:executor='localApp' " + attributes,
                extensions("<sluice:config>" + to_text(config) + "</sluice:config>") + more);
}

/// Signs in as `ann`, whose password is `secret`.
inline api::Pairs as_ann() { return {{"Authorization", "Basic YW5uOnNlY3JldA=="}}; }

/// A server with one run, `run`, whose files are in a folder that the test can look into.
class Study : private cli::ScratchFolder, public TestServer {
public:
    explicit Study(const Adjust& adjust = {}, Executor executor = Executor::Off)
        : TestServer(executor,
                     [&](cli::Settings& settings) {
                         settings.files.root = path() / "root";
                         if (adjust) adjust(settings);
                     }),
          runs_own_jobs_(executor == Executor::On) {}

    /// Holds the root, and nothing else of Sluice's.
    using ScratchFolder::path;
    using ScratchFolder::write;

    void begin(const std::string& contents, const Json& more = Json::object(), const std::string& declarations = "") {
        if (!contents.empty()) definition = deploy(contents, declarations);
        Json request{{"processDefinitionId", definition}, {"variables", {{"runId", "run"}}}};
        request.update(more);
        instance = post("/process/startByProcessDefinitionId", request)["data"]["processInstanceId"];
        settle();
    }

    void save(const std::string& node_id, const Json& params) {
        post("/process/saveParamsByDefinitionId",
             {{"processDefinitionId", definition}, {"runId", "run"}, {"nodeId", node_id}, {"params", params}});
    }

    static std::string at(const std::string& node_id, const std::string& rest) {
        return "/api/v1/instances/run/nodes/" + node_id + "/files/" + rest;
    }
    void store(const std::string& node_id, const std::string& rest, const std::string& content) {
        const Reply reply = send("PUT", at(node_id, rest), content);
        INFO(reply.text);
        REQUIRE(reply.status == 201);
    }
    std::string read(const std::string& node_id, const std::string& rest) {
        return send("GET", at(node_id, rest)).text;
    }
    std::string names(const std::string& node_id, const std::string& side) {
        return column(get(at(node_id, side))["files"], "name");
    }

    /// Such as `a.inp<mesh b.inp<upload`.
    std::string preview(const std::string& node_id) {
        const Json shown = post("/process/previewNodeInputFiles", {{"processInstanceId", "run"}, {"nodeId", node_id}});
        std::string text;
        for (const Json& file : shown["data"]) {
            text += fmt::format("{}{}<{}", text.empty() ? "" : " ", file["name"].get<std::string>(),
                                file["source"].get<std::string>());
        }
        return text;
    }

    /// The oldest waiting attempt of the node, as a launcher sees it.
    Json waiting(const std::string& node_id) {
        const Json listed = get("/api/v1/local-steps");
        for (const Json& step : listed["steps"]) {
            if (step["nodeId"] == node_id) return step;
        }
        FAIL(node_id + " is not waiting");
        return {};
    }
    std::filesystem::path input_of(const std::string& node_id) {
        return waiting(node_id)["inputDir"].get<std::string>();
    }
    std::filesystem::path output_of(const std::string& node_id) {
        return waiting(node_id)["outputDir"].get<std::string>();
    }

    /// Writes each file with the node's id as its content, and takes the step to its end.
    void finish(const std::string& node_id, const Names& outputs = {}) {
        const Json step = waiting(node_id);
        for (const std::string& name : outputs) {
            write(std::filesystem::path(step["outputDir"].get<std::string>()) / name, node_id);
        }
        call_back(step, "SUCCESS");
        act("/process/continueServiceTask", {{"processInstanceId", "run"}, {"taskDefinitionKey", node_id}});
    }
    void call_back(const Json& step, const std::string& status) {
        act("/process/asyncCallback", {{"asyncTaskId", step["asyncTaskId"]}, {"status", status}});
    }
    void fail_and_retry(const std::string& node_id) {
        call_back(waiting(node_id), "FAILED");
        act("/api/v1/instances/run/nodes/" + node_id + "/retry");
    }
    void rewind(const std::string& target) { act("/api/v1/instances/run/rewind", {{"target", target}}); }
    void act(const std::string& target, const Json& body = Json::object()) {
        post(target, body);
        settle();
    }
    void settle() {
        if (!runs_own_jobs_) run_jobs();
    }

    std::string definition, instance;

private:
    bool runs_own_jobs_;
};

}  // namespace sluice::testing
