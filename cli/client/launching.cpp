#include <filesystem>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/client/actions.h"
#include "cli/client/server.h"
#include "cli/files.h"
#include "runtime/ids.h"

namespace sluice::cli {
namespace {

int save_template(Server& server, const Arguments& arguments) {
    const std::optional<std::string> uuid = arguments.find("--template");
    const Json saved = server.call({uuid ? "PUT" : "POST",
                                    uuid ? "/api/v1/templates/" + encoded(*uuid) : "/api/v1/templates",
                                    {},
                                    {{"Content-Type", "application/json"}},
                                    read_text_file(arguments.get("FILE"))});
    const bool waits = text_in(saved, "approvalStatus") == "PENDING";
    return present(arguments, saved,
                   fmt::format("Saved version {} of the template {}{}", text_in(saved, "version"),
                               text_in(saved, "uuid"), waits ? ". It can be run once it is approved." : ""));
}

int deploy_models(Server& server, const Arguments& arguments) {
    const std::string file = arguments.get("FILE");
    std::string name = std::filesystem::path(file).filename().string();
    std::erase_if(name, [](unsigned char letter) { return letter < ' ' || letter == '"'; });
    const std::string boundary = runtime::new_secret();
    Json deployment = server.call(
        {"POST",
         "/process-api/repository/deployments",
         {},
         {{"Content-Type", "multipart/form-data; boundary=" + boundary}},
         fmt::format(
             "--{0}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{1}\"\r\n\r\n{2}\r\n--{0}--\r\n",
             boundary, name, read_named_file(file))});
    const std::string id = text_in(deployment, "id");
    deployment["processDefinitions"] =
        server.get("/process-api/repository/process-definitions?size=10000&deploymentId=" + encoded(id)).at("data");
    std::string text = "Made the deployment " + id;
    for (const Json& definition : deployment["processDefinitions"]) {
        text += fmt::format("\n  {}, version {}: {}", text_in(definition, "key"), text_in(definition, "version"),
                            text_in(definition, "id"));
    }
    return present(arguments, deployment, text);
}

Json parameters_of(const Arguments& arguments) {
    const std::optional<std::string> file = arguments.find("--params");
    Json parameters = file ? parse_json(read_text_file(*file)) : Json::object();
    if (!parameters.is_object()) fail(Fault::Invalid, "Expected a JSON object in {}", file.value_or(""));
    for (const std::string& pair : arguments.all("--param")) {
        const std::size_t equals = pair.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw Failure{exits::usage, "--param takes NAME=VALUE, not " + quote(pair)};
        }
        const std::string value = pair.substr(equals + 1);
        parameters[pair.substr(0, equals)] = Json::accept(value) ? parse_json(value) : Json(value);
    }
    return parameters;
}

/// The uuid of the template with this name, or else the text itself.
std::string flow_named(Server& server, const std::string& name) {
    const Json found = server.get("/api/v1/templates?name=" + encoded(name)).at("templates");
    if (found.size() > 1) {
        fail(Fault::Conflict, "Several templates are called {}. Give a uuid; the latest is {}.", quote(name),
             text_in(found[0], "uuid"));
    }
    return found.empty() ? name : text_in(found[0], "uuid");
}

}  // namespace

int actions::deploy(const Arguments& arguments) {
    Server server(arguments);
    if (is_template(arguments.get("FILE"))) return save_template(server, arguments);
    if (arguments.has("--template")) throw Failure{exits::usage, "--template goes with a .json file"};
    return deploy_models(server, arguments);
}

int actions::start(const Arguments& arguments) {
    Server server(arguments);
    Json request{{"params", parameters_of(arguments)}};
    request["processDefinitionId"] = flow_named(server, arguments.get("FLOW"));
    if (const auto node = arguments.find("--at")) request["startNodeId"] = *node;
    if (const auto run = arguments.find("--run-id")) request["runId"] = *run;
    const Json started = server.post("/api/v1/runs", request);
    const int shown = present(arguments, started, text_in(started, "id"));
    if (!arguments.has("--watch")) return shown;
    Arguments watching = arguments;
    watching.given["RUN"] = {text_in(started, "id")};
    return status(watching);
}

}  // namespace sluice::cli
