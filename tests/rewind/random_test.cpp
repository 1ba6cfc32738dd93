#include <fmt/format.h>

#include <random>
#include <set>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

/// A random model of nested blocks, which also knows what should be open given the tasks that are done.
struct Block {
    enum Shape { Task, Sequence, Parallel, Inclusive, SubProcess, Call };

    Block(std::mt19937& random, int& serial, int depth, bool sequence) : id(fmt::format("n{}", ++serial)) {
        shape = sequence                          ? Sequence
                : depth == 0 || random() % 3 == 0 ? Task
                                                  : static_cast<Shape>(Parallel + random() % 4);
        const unsigned count = shape == Task ? 0 : shape >= SubProcess ? 1 : 2;
        for (unsigned index = 0; index < count; ++index)
            parts.emplace_back(random, serial, sequence ? depth : depth - 1, !sequence);
    }

    Part draw(std::string& called) const {
        std::vector<Part> drawn;
        drawn.reserve(parts.size());
        for (const Block& part : parts) drawn.push_back(part.draw(called));
        switch (shape) {
            case Task: return id.c_str();
            case Sequence: return testing::sequence(drawn);
            case Parallel: return branches("parallel", drawn, {}, id);
            case Inclusive: return branches("inclusive", drawn, {}, id);
            case SubProcess: return sub_process(id, drawn);
            case Call: break;
        }
        called += process("called" + id, drawn);
        return node("callActivity", id, "calledElement='called" + id + "'");
    }

    [[nodiscard]] std::set<std::string> open(const std::set<std::string>& done) const {
        std::set<std::string> waiting;
        if (shape == Task && !done.contains(id)) waiting.insert(id);
        for (const Block& part : parts) {
            if (shape != Sequence || waiting.empty()) waiting.merge(part.open(done));
        }
        return waiting;
    }

    /// Forgets the target and all that follows it, and returns whether the target is in this block.
    bool undo(const std::string& target, std::set<std::string>& done, bool after = false) const {
        if (after || id == target) done.erase(id);
        bool found = id == target;
        for (const Block& part : parts) found = part.undo(target, done, after || (found && shape == Sequence)) || found;
        return found;
    }

    std::string id;
    Shape shape;
    std::vector<Block> parts;
};

TEST_CASE("After any number of rewinds exactly the right tasks are open, and the instance ends", "[rewind]") {
    TestServer server;
    for (int seed = 1; seed <= seeds_to_try(25, 400); ++seed) {
        std::mt19937 random(seed);
        const auto any_of = [&](const std::set<std::string>& names) {
            return *std::next(names.begin(), random() % names.size());
        };
        int serial = 0;
        const Block model(random, serial, 2, true);
        std::string called;
        const Part drawn = model.draw(called);
        server.deploy(line({drawn}), called);
        const std::string instance = server.start();

        std::set<std::string> done;
        std::string story;
        for (int rewinds = 4; !model.open(done).empty();) {
            CAPTURE(seed, story);
            REQUIRE(server.open_tasks(instance) == fmt::format("{}", fmt::join(model.open(done), " ")));
            if (!done.empty() && random() % 4 == 0 && rewinds-- > 0) {
                const std::string target = any_of(done);
                story += " back to " + target;
                server.post("/api/v1/instances/" + instance + "/rewind", {{"target", target}});
                model.undo(target, done);
            } else {
                const std::string task = any_of(model.open(done));
                story += " " + task;
                server.complete(instance, task);
                done.insert(task);
            }
        }
        CAPTURE(seed, story);
        REQUIRE(server.has_ended(instance));
    }
}

}  // namespace
}  // namespace sluice::testing
