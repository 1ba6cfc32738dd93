#include "bpmn/analysis/marking.h"

#include "tests/load/models.h"
#include "tests/support/catch.h"

using namespace sluice;
using namespace sluice::bpmn;
using namespace sluice::models;

namespace {

std::string drawn_as(const std::string& tag, const Ids& ids) {
    std::string xml;
    for (const std::string& id : ids) xml += fmt::format("<{} id='{}'/>", tag, id);
    return xml;
}

/// `fork`, then `a` beside `b`, then `join` and `after`.
std::string diamond(const std::string& gateway = "parallelGateway") {
    return drawn_as(gateway, {"fork", "join"}) + drawn_as("task", {"a", "b", "after"}) +
           path_of({"fork", "a", "join", "after"}) + path_of({"fork", "b", "join"});
}

/// From `after` back to `fork`, or on to `done`.
std::string loop_back() {
    return "<exclusiveGateway id='again'/><endEvent id='done'/>" + path_of({"after", "again", "fork"}) +
           flow_of("again", "done");
}

bool ends(const Process& process, const Ids& running, const Ids& parked = {}) {
    Marking marking;
    for (const std::string& id : running) marking.running.push_back(&node_in(process, id));
    for (const std::string& id : parked) marking.parked.push_back(&node_in(process, id));
    return can_end(process, marking);
}

Ids skipped_from(const Process& process, const std::string& start) {
    return ids_of(skipped_arrivals(process, node_in(process, start)));
}

}  // namespace

TEST_CASE("A parallel join needs as many tokens as it has incoming flows", "[analysis]") {
    const auto process = load_body(diamond() + GENERATE(std::string(), loop_back()));
    CHECK(ends(*process, {"fork"}));
    CHECK(ends(*process, {"a", "b"}));
    CHECK(ends(*process, {"a", "a"}));
    CHECK(ends(*process, {"a"}, {"join"}));
    CHECK(ends(*process, {"after"}));
    CHECK_FALSE(ends(*process, {"a"}));
    CHECK_FALSE(ends(*process, {"fork"}, {"join"}));
    CHECK_FALSE(ends(*process, {"after"}, {"join"}));
}

TEST_CASE("An inclusive join merges the tokens that can reach it", "[analysis]") {
    const auto process = load_body(diamond("inclusiveGateway") + "<parallelGateway id='all'/><task id='c'/>" +
                                   flow_of("after", "all") + flow_of("c", "all"));
    CHECK(ends(*process, {"a", "c"}));
    CHECK(ends(*process, {"a", "b", "c"}, {"join"}));
    CHECK_FALSE(ends(*process, {"a", "b"}));
}

TEST_CASE("An exclusive gateway takes one flow, and a task any of its conditional ones", "[analysis]") {
    const auto split_by = [](const std::string& split, const std::string& to_a, const std::string& to_b) {
        return load_body(split + "<parallelGateway id='join'/>" + drawn_as("task", {"a", "b"}) +
                         flow_of("x", "a", to_a) + flow_of("x", "b", to_b) + flow_of("a", "join") +
                         flow_of("b", "join"));
    };
    CHECK_FALSE(ends(*split_by("<exclusiveGateway id='x'/>", "${a}", "${b}"), {"x"}));
    CHECK(ends(*split_by("<task id='x'/>", "${a}", "${b}"), {"x"}));
    CHECK(ends(*split_by("<task id='x'/>", "${a}", "${b}"), {"x"}, {"join"}));
    CHECK_FALSE(ends(*split_by("<task id='x'/>", "", ""), {"x"}, {"join"}));
    CHECK_FALSE(ends(*split_by("<task id='x' default='x-b'/>", "${a}", ""), {"x"}));
}

TEST_CASE("A timeout is no way to end, even if it leads to a terminate end event", "[analysis]") {
    CHECK_FALSE(ends(*load_body(diamond() + timer_on("a")), {"a"}));
    const auto process =
        load_body(diamond() + "<task id='c'/><endEvent id='stop'><terminateEventDefinition/></endEvent>" +
                  timer_on("c") + flow_of("late", "stop") + flow_of("c", "after"));
    CHECK_FALSE(ends(*process, {"c", "a"}));
}

TEST_CASE("An activity with no outgoing flow is left by a boundary event that interrupts", "[analysis]") {
    const auto waiting = [](const std::string& attributes) {
        return load_body(diamond() + "<task id='c'/>" + timer_on("c", attributes) + flow_of("late", "b"));
    };
    CHECK(ends(*waiting(""), {"c", "a"}));
    CHECK_FALSE(ends(*waiting("cancelActivity='false'"), {"c", "a"}));
}

TEST_CASE("A terminate end event clears tokens that would wait for ever", "[analysis]") {
    const auto process = load_body(
        diamond() + "<task id='c'/><endEvent id='stop'><terminateEventDefinition/></endEvent>" + flow_of("c", "stop"));
    CHECK(ends(*process, {"c", "a"}));
    CHECK_FALSE(ends(*process, {"after", "a"}));
}

TEST_CASE("A loop that breeds tokens does not hide the way out", "[analysis]") {
    const auto process = load_body(diamond() + "<task id='t'/>" + flow_of("t", "t", "${more}") + flow_of("t", "fork"));
    CHECK(ends(*process, {"t"}));
    CHECK_FALSE(ends(*process, {"t", "a"}));
}

TEST_CASE("Hundreds of branches with choices are settled within the bound", "[analysis]") {
    std::string body = drawn_as("parallelGateway", {"fork", "join"}) + "<endEvent id='out'/>";
    Ids branches;
    for (int count = 0; count < 500; ++count) {
        const std::string& id = branches.emplace_back(fmt::format("x{}", count));
        body += drawn_as("exclusiveGateway", {id}) + path_of({"fork", id, "join"});
        if (count > 0 && count < 499) body += flow_of(id, "out");
    }
    const auto process = load_body(body);
    CHECK(ends(*process, {"fork"}));
    CHECK(ends(*process, branches));
    branches.pop_back();
    CHECK_FALSE(ends(*process, branches));
}

TEST_CASE("A run that begins inside a branch skips the arrivals of the others", "[analysis]") {
    const auto process = load_body(diamond() + GENERATE(std::string(), loop_back()));
    CHECK(skipped_from(*process, "a") == Ids{"join"});
    CHECK(skipped_from(*process, "join") == Ids{"join"});
    CHECK(skipped_from(*process, "fork").empty());
    CHECK(skipped_from(*process, "after").empty());
}

TEST_CASE("Skipped arrivals are counted at each join on the way", "[analysis]") {
    const auto process = load_body(diamond() + "<parallelGateway id='outer'/>" + drawn_as("task", {"c", "d"}) +
                                   flow_of("after", "outer") + flow_of("c", "outer") + flow_of("d", "outer"));
    CHECK(skipped_from(*process, "b") == Ids{"join", "outer", "outer"});
    CHECK(ends(*process, {"b"}, skipped_from(*process, "b")));
}

TEST_CASE("Only sequence flows make a node upstream of an inclusive gateway", "[analysis]") {
    const auto process =
        load_body(diamond("inclusiveGateway") + "<task id='c'/>" + timer_on("c") + flow_of("late", "join"));
    CHECK(process->has_inclusive_gateway);
    Ids upstream;
    for (const Node& node : process->nodes) {
        if (node_in(*process, "join").upstream.at(node.index)) upstream.push_back(node.id);
    }
    CHECK(upstream == Ids{"fork", "a", "b", "late"});
}
