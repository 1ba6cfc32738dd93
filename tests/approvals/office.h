#pragma once

#include <chrono>
#include <string>

#include "tests/support/engine.h"

namespace sluice::testing {

/// A user task with these approvers.
Part approval(const std::string& id, const std::string& approvers, const std::string& attributes = "");
/// The parts in parallel, between `<id>fork` and `<id>join`, which has the policy.
Part joined(const std::string& policy, const std::vector<Part>& parts, const std::string& id = "");

/// A server with one instance, on which the test acts in people's names.
class Office : public TestServer {
public:
    using TestServer::TestServer;

    /// Deploys the process `p` and submits an instance of it.
    void open(const std::string& contents, const Json& variables = Json::object());
    /// Starts an instance as `sam`, and makes it the one that the rest is about.
    void submit(const Json& variables = Json::object(), const std::string& key = "p");

    Reply as(const std::string& user, const std::string& method, const std::string& path,
             const Json& body = Json::object());
    /// Applies the verb to the user's open task, and returns the HTTP status.
    int act(const std::string& user, const std::string& verb, const Json& body = Json::object());
    /// Each of the users, whom spaces separate, approves in turn.
    void approve(const std::string& users);
    /// Applies the verb to the instance, and returns the HTTP status.
    int order(const std::string& user, const std::string& verb, const Json& body = Json::object());

    [[nodiscard]] std::string task_of(const std::string& user) const;
    /// The assignees of the open tasks, sorted.
    [[nodiscard]] std::string asked() const;
    /// A column of the instance's rows in one of the views, sorted.
    [[nodiscard]] std::string shown(const std::string& column, const std::string& view = "flow_task",
                                    const std::string& condition = "true") const;
    /// Entries such as `APPROVE:ann`, in order. An invalid one stands in brackets.
    std::string log();
    std::string status(const std::string& node = "");

    /// Moves the clock, and runs the timers that have fallen due.
    void wait(Duration time);
    void hire(const std::string& user, const std::string& group = "", const std::string& manager = "");

    std::string instance;
};

}  // namespace sluice::testing
