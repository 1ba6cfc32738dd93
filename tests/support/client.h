#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "api/http/message.h"
#include "bpmn/value/json.h"

namespace sluice::testing {

using Names = std::vector<std::string>;

struct Reply {
    /// 0 if there was no answer.
    int status = 0;
    std::string text;
    api::Pairs headers;

    [[nodiscard]] Json json() const { return parse_json(text); }
    [[nodiscard]] std::string header(const std::string& name) const;
};

/// A user of one server's HTTP API, signed in as `admin`. A path with no leading slash is under `/process-api`.
/// Not for sharing between threads: copy it.
class Client {
public:
    static constexpr const char* password = "test-password";

    explicit Client(std::string address);
    Client(const Client& other);
    Client& operator=(const Client& other);
    ~Client();

    /// A header given here replaces the usual one; an empty value leaves it out.
    Reply send(const std::string& method, const std::string& path, const std::string& body = "",
               const api::Pairs& headers = {});
    Reply call(const std::string& method, const std::string& path, const Json& body, const api::Pairs& headers = {});
    Reply upload(const std::string& name, const std::string& content,
                 const std::string& path = "repository/deployments");

    // The rest throw unless the call succeeds.
    Json get(const std::string& path);
    Json post(const std::string& path, const Json& body = Json::object());
    Json put(const std::string& path, const Json& body);
    /// The first thousand rows of a list.
    Json rows(const std::string& path);

    /// Deploys a file, and returns the id of its first definition.
    std::string deploy_file(const std::string& xml);
    /// Deploys the process `p` with these contents, after the file's other `declarations`.
    std::string deploy(const std::string& contents, const std::string& declarations = "");
    /// `variables` is an object. Returns the instance's id.
    std::string start(const Json& variables = Json::object(), const std::string& key = "p");

    /// The keys of the open tasks of the instance and of those that it called, sorted and separated by spaces.
    std::string open_tasks(const std::string& instance);
    /// Completes one task of each of the keys, which spaces separate, in turn.
    void complete(const std::string& instance, const std::string& keys, const Json& variables = Json::object());
    Reply move(const std::string& instance, const Names& cancel, const Names& start);
    void set_suspended(const std::string& instance, bool suspended);
    [[nodiscard]] bool has_ended(const std::string& instance);
    /// The instance's own variables as an object, also after it has ended.
    Json variables(const std::string& instance);
    /// `list` is `jobs`, `timer-jobs`, `suspended-jobs` or `deadletter-jobs`.
    Json jobs(const std::string& instance, const std::string& list = "jobs");
    /// With the executor off: runs the runnable jobs until there are none, whether or not they fail.
    void run_jobs();
    /// With the executor off: fires the timer of that element now.
    void fire(const std::string& instance, const std::string& element);

    [[nodiscard]] const std::string& address() const { return address_; }

private:
    struct Connection;
    std::string address_;
    std::unique_ptr<Connection> connection_;
};

/// `{"a": 1}` as Flowable's `[{"name": "a", "value": 1}]`.
Json rest_variables(const Json& object);

/// One field of each row, sorted and separated by spaces.
std::string column(const Json& rows, const std::string& field);

/// Waits until `holds` does, and returns whether it did within half a minute.
bool eventually(const std::function<bool()>& holds);

}  // namespace sluice::testing
