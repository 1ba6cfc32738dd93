#pragma once

#include <map>
#include <string>

#include "tests/support/engine.h"

namespace sluice::testing {

/// A server whose users sign in themselves, each with a token.
class Staff : public TestServer {
public:
    using TestServer::TestServer;

    void hire(const std::string& user, const std::string& privilege = "", const std::string& tenant = "") {
        post("identity/users", {{"id", user}, {"tenantId", tenant}});
        if (!privilege.empty()) send("PUT", "/api/v1/privileges/" + privilege + "/users/" + user);
        tokens_[user] = post("/api/v1/tokens", {{"userId", user}})["token"];
    }

    Reply as(const std::string& user, const std::string& method, const std::string& path,
             const Json& body = Json::object()) {
        return send(method, path, method == "GET" ? "" : to_text(body),
                    {{"Authorization", "Bearer " + tokens_.at(user)}});
    }

    /// Deploys the process `p`, and returns the definition's id.
    std::string deploy_as(const std::string& user, const std::string& contents, const std::string& attributes = "") {
        const std::string file = models::file_of("<process id='p' " + attributes + ">" + contents + "</process>");
        const Reply deployed = send(
            "POST", "repository/deployments",
            "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"p.bpmn\"\r\n\r\n" + file +
                "\r\n--b--\r\n",
            {{"Authorization", "Bearer " + tokens_.at(user)}, {"Content-Type", "multipart/form-data; boundary=b"}});
        INFO(deployed.text);
        REQUIRE(deployed.status == 201);
        return first_id("repository/process-definitions?deploymentId=" + deployed.json()["id"].get<std::string>());
    }

    Reply start_as(const std::string& user, const Json& variables = Json::object()) {
        return as(user, "POST", "runtime/process-instances",
                  {{"processDefinitionKey", "p"}, {"variables", rest_variables(variables)}});
    }

    std::string first_id(const std::string& list) { return rows(list).at(0)["id"]; }

private:
    std::map<std::string, std::string> tokens_;
};

}  // namespace sluice::testing
