#pragma once

#include "tests/support/engine.h"

namespace sluice::testing {

/// A server whose `http` steps go to a mock cluster.
class Simulation : public TestServer {
public:
    static api::Response accept(const api::Request& /*request*/) { return api::Response::empty(200); }

    explicit Simulation(const MockService::Answer& answer = accept, const Adjust& adjust = {})
        : TestServer(Executor::Off, adjust), cluster(answer) {}

    [[nodiscard]] Part step(const std::string& id, const std::string& attributes = "", const std::string& more = "",
                            Json config = Json::object()) const {
        config.update(Json{{"url", cluster.url("/" + id)}, {"cancelUrl", cluster.url("/cancel")}});
        return node("serviceTask", id, "sluice:executor='http' sluice:asyncCallback='true' " + attributes,
                    extensions("<sluice:config>" + to_text(config) + "</sluice:config>") + more);
    }

    void begin(const std::string& contents, const Json& more = Json::object()) {
        Json request{{"processDefinitionId", definition = deploy(contents)}, {"variables", {{"runId", "run"}}}};
        request.update(more);
        instance = post("/process/startByProcessDefinitionId", request)["data"]["processInstanceId"];
        run_jobs();
    }

    /// What the node's last submission was sent.
    Json submitted(const std::string& id) { return parse_json(cluster.requests("/" + id).back().body); }

    std::string call_back(const std::string& token, const std::string& status, const std::string& message = "") {
        std::string outcome =
            post("/process/asyncCallback",
                 {{"asyncTaskId", token}, {"status", status}, {"message", message}})["data"]["outcome"];
        run_jobs();
        return outcome;
    }
    std::string finish(const std::string& id, const std::string& status = "SUCCESS") {
        return call_back(submitted(id)["asyncTaskId"], status, id + " says " + status);
    }

    /// The instance's status, then each node's.
    std::string statuses() {
        const Json status = shown();
        std::string text = status["status"].get<std::string>() + ":";
        for (const Json& each : status["nodes"]) text += " " + each["status"].get<std::string>();
        return text;
    }

    Json act(const std::string& path, const Json& body = Json::object()) {
        Json answer = post(path.starts_with('/') ? path : "/api/v1/instances/run/" + path, body);
        run_jobs();
        return answer;
    }

    /// Lets the time pass, and runs the timers that are due by then.
    void pass(int seconds) {
        clock->advance(std::chrono::seconds(seconds));
        for (const Json& timer : rows("management/timer-jobs")) {
            if (parse_time(timer["dueDate"].get<std::string>()) > clock->now()) continue;
            post("management/timer-jobs/" + timer["id"].get<std::string>(), {{"action", "move"}});
        }
        run_jobs();
    }

    /// The run's status, as the API shows it, or a part of it such as `/params`.
    Json shown(const std::string& part = "") { return get("/api/v1/instances/run" + part); }

    MockService cluster;
    std::string definition, instance;
};

}  // namespace sluice::testing
