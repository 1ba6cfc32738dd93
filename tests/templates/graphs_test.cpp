#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "tests/support/engine.h"
#include "tests/templates/examples.h"

namespace sluice::testing {
namespace {

/// A random graph without cycles, and which of its nodes a run has done.
class Study {
public:
    Study(int seed, int size) : random(seed), before_(size) {
        for (int node = 0; node < size; ++node) {
            paths += " " + std::to_string(node);
            for (int count = node == 0 ? 0 : pick(4); count > 0; --count) before_[node].insert(pick(node));
            for (const int earlier : before_[node]) paths += " " + std::to_string(earlier) + ">" + std::to_string(node);
        }
    }

    int pick(std::size_t count) { return static_cast<int>(random() % count); }

    /// The node and all that follow it.
    [[nodiscard]] std::set<int> from(int first) const {
        std::set<int> found{first};
        for (int node = first; node < std::ssize(before_); ++node) {
            if (follows_any(node, found)) found.insert(node);
        }
        return found;
    }

    /// As `open_tasks` lists them.
    [[nodiscard]] std::string ready() const {
        Json rows = Json::array();
        for (const int node : to_do) {
            if (!follows_any(node, to_do)) rows.push_back(Json::object({{"id", std::to_string(node)}}));
        }
        return column(rows, "id");
    }

    std::mt19937 random;
    std::string paths;
    std::set<int> to_do;

private:
    [[nodiscard]] bool follows_any(int node, const std::set<int>& others) const {
        return std::any_of(before_[node].begin(), before_[node].end(), [&](int each) { return others.contains(each); });
    }

    std::vector<std::set<int>> before_;
};

TEST_CASE("In any graph, from any start and after any rewind, a node waits for all its predecessors", "[templates]") {
    constexpr int size = 12;
    TestServer server;
    for (int seed = 0; seed < seeds_to_try(12, 300); ++seed) {
        Study study(seed, size);
        CAPTURE(seed, study.paths);
        Json request = Json::object();
        for (int node = 0; node < size; ++node) study.to_do.insert(node);
        if (seed % 2 == 1) {
            study.to_do = study.from(study.pick(size / 2));
            request["startNodeId"] = std::to_string(*study.to_do.begin());
        }
        const std::string uuid = server.post("/api/v1/templates", template_of(study.paths))["uuid"];
        const std::string run = server.post("/api/v1/templates/" + uuid + "/runs", request)["id"];

        std::vector<int> done;
        for (int rewinds = 3; !study.to_do.empty();) {
            REQUIRE(server.open_tasks(run) == study.ready());
            if (!done.empty() && study.pick(4) == 0 && rewinds-- > 0) {
                const int target = done[study.pick(done.size())];
                server.post("/api/v1/instances/" + run + "/rewind", {{"target", std::to_string(target)}});
                study.to_do.merge(study.from(target));
                std::erase_if(done, [&](int node) { return study.to_do.contains(node); });
                continue;
            }
            const Names ready = split(study.ready(), ' ');
            const std::string& next = ready[study.pick(ready.size())];
            server.complete(run, next);
            study.to_do.erase(done.emplace_back(std::stoi(next)));
        }
        CHECK(server.has_ended(run));
    }
}

TEST_CASE("A graph of a thousand nodes can be started at any node", "[templates]") {
    TestServer server;
    const std::string uuid = server.post("/api/v1/templates", template_of(Study(1, 1000).paths))["uuid"];
    for (const std::string node : {"0", "3", "500"}) {
        const std::string run = server.post("/api/v1/templates/" + uuid + "/runs", {{"startNodeId", node}})["id"];
        CHECK(server.open_tasks(run) == node);
    }
}

}  // namespace
}  // namespace sluice::testing
