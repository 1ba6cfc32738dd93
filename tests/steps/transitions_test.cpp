#include <map>
#include <random>

#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

/// By action and then by status, the other statuses that may follow. docs/long-running-steps.md states the same.
using Matrix = std::map<std::string, std::map<std::string, std::string>>;

const Matrix node_matrix{
    {"work",
     {{"INIT", "RUNNING WAITING_USER"},
      {"RUNNING", "WAITING_USER WAITING_CALLBACK SUCCESS ERROR"},
      {"WAITING_USER", "RUNNING SUCCESS"},
      {"WAITING_CALLBACK", "RUNNING"}}},
    {"pause", {{"RUNNING", "SUSPENDED"}, {"WAITING_USER", "SUSPENDED"}, {"WAITING_CALLBACK", "SUSPENDED"}}},
    {"resume", {{"SUSPENDED", "RUNNING WAITING_USER WAITING_CALLBACK"}}},
    {"retry", {{"ERROR", "RUNNING SUSPENDED"}}},
    {"force-pass", {{"ERROR", "SUCCESS"}, {"INIT", "RUNNING WAITING_USER"}}},
    {"rewind", {{"any", "INIT RUNNING WAITING_USER SUSPENDED"}}},
    {"cancel",
     {{"RUNNING", "CANCELLED"},
      {"WAITING_USER", "CANCELLED"},
      {"WAITING_CALLBACK", "CANCELLED"},
      {"SUSPENDED", "CANCELLED"},
      {"ERROR", "CANCELLED"}}}};

const Matrix run_matrix{{"work", {{"RUNNING", "ERROR SUCCESS"}}},
                        {"pause", {{"RUNNING", "SUSPENDED"}, {"ERROR", "SUSPENDED"}}},
                        {"resume", {{"SUSPENDED", "RUNNING ERROR"}}},
                        {"retry", {{"ERROR", "RUNNING"}}},
                        {"force-pass", {{"ERROR", "RUNNING SUCCESS"}}},
                        {"rewind", {{"ERROR", "RUNNING"}}},
                        {"cancel", {{"RUNNING", "CANCELLED"}, {"SUSPENDED", "CANCELLED"}, {"ERROR", "CANCELLED"}}}};

bool allows(const Matrix& matrix, const std::string& action, const std::string& from, const std::string& to) {
    const auto& row = matrix.at(action);
    const auto cell = row.find(row.contains("any") ? "any" : from);
    return from == to || (cell != row.end() && cell->second.find(to) != std::string::npos);
}

class RandomRun : public Simulation {
public:
    explicit RandomRun(int seed) : random_(seed) {
        begin(line({step("mesh"),
                    branches("parallel",
                             {step("a", "sluice:executeMode='MANUAL'"),
                              sequence({step("b", "", "", {{"retryOn", "again"}, {"silenceSeconds", 1000}}), "sign"}),
                              step("many", "", times(1))}),
                    node("userTask", "view", "sluice:executor='localApp'")}));
        before_ = shown();
    }

    /// Does one thing, which may be refused, and checks what it changed. False once the run has ended.
    bool take_turn() {
        const std::string action = act_at_random();
        const Json after = shown();
        CAPTURE(action, before_, after);
        REQUIRE(allows(run_matrix, action, before_["status"], after["status"]));
        std::string nodes;
        for (std::size_t index = 0; index < after["nodes"].size(); ++index) {
            const Json& each = after["nodes"][index];
            REQUIRE(allows(node_matrix, action, before_["nodes"][index]["status"], each["status"]));
            nodes += fmt::format("{}:{}:{},", each.value("id", ""), each.value("status", ""), each.value("attempt", 0));
        }
        check_views(after, nodes);
        before_ = after;
        return after["status"] != "SUCCESS" && after["status"] != "CANCELLED";
    }

private:
    void check_views(const Json& status, const std::string& nodes) {
        REQUIRE(database->select("select string_agg(concat(nodeId, ':', status, ':', coalesce(attempt, 0), ','), '')"
                                 " from simulation_flow_node where runId = 'run'") == nodes);
        REQUIRE(parse_json(database->select("select json_build_array(status, progress) from simulation_run")) ==
                Json::array({status["status"], status["progress"]}));
    }

    std::size_t pick(std::size_t count) { return random_() % count; }

    std::string act_at_random() {
        const Json target = before_["nodes"][pick(before_["nodes"].size())];
        const std::string id = target["id"];
        const auto operate = [&](const std::string& action, const std::string& path = "") {
            const int status = call("POST", "/api/v1/instances/run/" + path + action, {{"target", id}}).status;
            REQUIRE((status == 200 || status == 409));
            return action;
        };
        const std::size_t roll = pick(200);
        if (roll == 0) return operate("cancel");
        if (roll < 5) return operate("pause");
        if (roll < 12) return operate("rewind");
        if (before_["status"] == "SUSPENDED" && roll < 70) return operate("resume");
        if (target["status"] == "ERROR" && roll < 120)
            return operate(roll % 2 == 0 ? "retry" : "force-pass", "nodes/" + id + "/");

        if (const Json ready = rows("management/jobs"); !ready.empty() && roll % 4 != 0) {
            call("POST", "management/jobs/" + ready[pick(ready.size())].value("id", ""), {{"action", "execute"}});
        } else if (!target.contains("asyncTaskId")) {
            call("POST", "/process/continueServiceTask", {{"runId", "run"}, {"taskDefinitionKey", id}});
        } else if (pick(8) == 0) {
            operate("fail", "nodes/" + id + "/");
        } else {
            post("/process/asyncCallback", {{"asyncTaskId", target["asyncTaskId"]},
                                            {"status", Names{"SUCCESS", "SUCCESS", "FAILED", "RUNNING"}[pick(4)]},
                                            {"message", pick(2) == 0 ? "again" : "no"}});
        }
        return "work";
    }

    std::mt19937 random_;
    Json before_;
};

TEST_CASE("Whatever is done to a run, its statuses follow the matrix and the views agree", "[steps][transitions]") {
    constexpr int most_turns = 200;
    for (int seed = 1; seed <= seeds_to_try(2, 40); ++seed) {
        CAPTURE(seed);
        RandomRun run(seed);
        for (int turn = 0; turn < most_turns; ++turn) {
            if (!run.take_turn()) break;
        }
    }
}

}  // namespace
}  // namespace sluice::testing
