#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "bpmn/value/json.h"
#include "bpmn/value/text.h"

namespace sluice::testing {

/// A template of user tasks. `paths` is like `a>b>d a>c>d e`.
inline Json template_of(const std::string& paths) {
    Json content{{"nodes", Json::array()}, {"edges", Json::array()}};
    std::set<std::string> seen;
    for (const std::string& path : split(paths, ' ')) {
        std::string before;
        for (const std::string& id : split(path, '>')) {
            if (seen.insert(id).second) content["nodes"].push_back(Json::object({{"id", id}}));
            if (!before.empty()) content["edges"].push_back({{"source", before}, {"target", id}});
            before = id;
        }
    }
    return {{"name", "Study"}, {"viewContent", content}};
}

/// After `mesh`, `heavy` if the load is over 500 and otherwise `light`, beside `check`; then `report`.
inline constexpr const char* branching_topology = R"({"name": "支架", "viewContent": {
    "nodes": [{"id": "mesh", "type": "rounded", "x": 1.50}, {"id": "light"}, {"id": "heavy"},
              {"id": "check", "candidateUsers": ["ann", "bo"]}, {"id": "report", "executor": null}],
    "gateways": [{"id": "size", "type": "exclusive"}],
    "edges": [{"source": "mesh", "target": "size"}, {"source": "mesh", "target": "check"},
              {"source": "size", "target": "light"}, {"source": "size", "target": "heavy", "condition": "load > 500"},
              {"source": "light", "target": "report"}, {"source": "heavy", "target": "report"},
              {"source": "check", "target": "report"}]}})";

/// Its flows are stated in each of the three ways.
inline constexpr const char* flow_elements = R"({"name": "支架", "flowElements": [
    {"id": "begin", "type": "startEvent", "outgoingFlows": ["f1"]},
    {"id": "prepare", "type": "userTask", "incomingFlows": ["f1"], "executeConfig": {"executeType": "cloudApp"}},
    {"id": "f2", "type": "sequenceFlow", "sourceRef": "prepare", "targetRef": "mesh", "conditionExpression": null},
    {"id": "mesh", "type": "userTask", "incomingFlows": ["f2"], "outgoingFlows": ["solve"],
     "extensionElements": {"executeConfig": {"executeType": "localApp", "inputPattern": ".*\\.stp"}}},
    {"id": "solve", "name": "求解", "type": "serviceTask", "colour": "red", "extensionElements": {"executeConfig":
     {"executeType": "http", "asyncCallback": true, "executeMode": "MANUAL", "url": "http://never-called.invalid/"}}},
    {"id": "finish", "type": "endEvent", "incomingFlows": ["solve"]}]})";

struct Refusal {
    std::string document, words;
    /// Whether the shape is wrong, which a schema can tell.
    bool malformed = false;
};

inline std::vector<Refusal> refusals() {
    const auto view = [](const std::string& nodes, const std::string& edges = "") {
        return R"({"viewContent": {"nodes": [)" + nodes + R"(], "edges": [)" + edges + "]}}";
    };
    const std::string fork = R"({"id": "g", "type": "parallel"}, {"id": "a"})";
    return {
        {to_text(template_of("a>b>c>d>b c>e")), "cycle: "},
        {to_text(template_of("a>a")), "cycle: a > a"},
        {view(R"({"id": "a"})", R"({"source": "a", "target": "b"})"), "unknown node 'b'"},
        {view(R"({"id": "a"}, {"id": "a"})"), "two nodes are called 'a'"},
        {view(R"({"id": "x", "executor": "localApp"}, {"id": "x_wait"})"), "'x_wait' collides"},
        {view(R"({"id": "a", "executor": "http"})"), "The node 'a': the executor http needs"},
        {view(fork, R"({"source": "g", "target": "a", "condition": "x"})"), "takes all its edges"},
        {view(fork, R"({"source": "a", "target": "g", "condition": "x >"})"), "condition cannot be read"},
        {view(R"({"id": "a", "executor": "abaqus"})"), "'abaqus' is unknown", true},
        {view(R"({"id": "a/b"})"), "The node 'a/b': an id may hold only", true},
        {view(R"({"id": "a", "isAsync": "yes"})"), "true or false for viewContent.nodes[0].isAsync", true},
        {view(R"({"id": "a", "executor": "localApp", "executeMode": "SOON"})"), "AUTO or MANUAL", true},
        {view(R"({"name": "a"})"), "viewContent.nodes[0].id is required", true},
        {view(R"({"id": "a"})", R"({"source": "a"})"), "viewContent.edges[0].target is required", true},
        {view(""), "at least one node", true},
        {R"({"name": "a"})", "viewContent or flowElements", true},
        {R"([{"id": "a", "type": "cloudTask"}])", "unknown type 'cloudTask'", true},
        {R"([{"id": "a", "type": "serviceTask"}])", "needs an executeConfig"},
        {R"([{"id": "a", "type": "userTask", "outgoingFlows": ["b"]}])", "'b' has no target"},
    };
}

}  // namespace sluice::testing
