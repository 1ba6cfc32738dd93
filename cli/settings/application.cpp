#include "cli/settings/application.h"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/load/chains.h"
#include "bpmn/model/step_policy.h"

namespace sluice::cli {
namespace {

constexpr std::string_view endpoints =
    "saveParamsByDefinitionId|startByProcessDefinitionId|updateNodeParamProcessInstanceId|asyncCallback|"
    "continueServiceTask|previewNodeInputFiles|retryToNode";
constexpr std::string_view request_fields =
    "processDefinitionId|processInstanceId|runId|nodeId|params|executeMode|isAsync|inputDirId|outputDirId|variables|"
    "userId|userName|tenantId|startNodeId|asyncTaskId|status|message|resultJson|taskDefinitionKey|targetNodeId|"
    "allBranches";

/// `standard` and `theirs` are patterns. `choices` is what an error lists.
std::pair<std::string, std::string> read_rename(const std::string& text, std::string_view standard,
                                                std::string_view theirs = ".+", std::string_view choices = {}) {
    std::pair<std::string, std::string> rename;
    if (!RE2::FullMatch(text, fmt::format("({})=({})", standard, theirs), &rename.first, &rename.second)) {
        fail(Fault::Invalid, "expected STANDARD=THEIRS, where STANDARD is {}, found '{}'",
             choices.empty() ? standard : choices, text);
    }
    return rename;
}

}  // namespace

void rename_endpoint(Settings& settings, const std::string& text) {
    settings.dialect.paths.push_back(read_rename(text, endpoints, R"(/?[\w.~-]+(?:/[\w.~-]+)*)"));
}

void rename_request_field(Settings& settings, const std::string& text) {
    settings.dialect.request_fields.push_back(
        read_rename(text, fmt::format(R"((?:(?:{})\.)?(?:{}))", endpoints, request_fields), ".+",
                    fmt::format("{}, alone or after an endpoint and a dot", request_fields)));
}

void rename_envelope_field(Settings& settings, const std::string& text) {
    settings.dialect.envelope_fields.push_back(read_rename(text, "code|success|message|data", ".*"));
}

void rename_data_field(Settings& settings, const std::string& text) {
    settings.dialect.data_fields.push_back(
        read_rename(text, "processInstanceId|outcome|reset|kept|failed|name|size|source"));
}

void rename_value(Settings& settings, const std::string& text) {
    settings.dialect.values.push_back(read_rename(text, R"(SUCCESS|FAILED|RUNNING|accepted|repeated|stale|[245]\d\d)",
                                                  ".+",
                                                  "SUCCESS|FAILED|RUNNING|accepted|repeated|stale or an HTTP status"));
}

void add_handler_setting(Settings& settings, const std::string& text) {
    settings.handlers.setting_fields.insert(read_rename(text, R"(\w+)", ".+", "a key of sluice:config"));
}

void add_handler_place(Settings& settings, const std::string& text) {
    if (!RE2::FullMatch(text, R"((extension|field):\S+|documentation)")) {
        fail(Fault::Invalid, "expected extension:NAME, field:NAME or documentation, found '{}'", text);
    }
    settings.handlers.places.push_back(text);
}

void check_handler(const std::string& mapping) {
    const Json config = parse_json(mapping);
    const auto executor = config.find("executor");
    bpmn::check_executor_name(executor != config.end() && executor->is_string() ? executor->get<std::string>() : "");
    bpmn::StepPolicy().overlay(config);
    std::ignore = bpmn::says_async(config);
    std::ignore = bpmn::says_manual(config);
}

}  // namespace sluice::cli
