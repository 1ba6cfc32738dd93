#include "jobexecutor/outside/step.h"

#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"

namespace sluice::jobexecutor {
namespace {

constexpr int max_timeout_seconds = 1'000'000'000;

}  // namespace

StepConfig::StepConfig(const runtime::Work& work) : node_id_(work.node_id) {
    try {
        json_ = std::make_shared<const Json>(parse_json(work.config.empty() ? "{}" : work.config));
    } catch (const Error& error) {
        fail(Fault::Execution, "The sluice:config of '{}' is not JSON: {}", node_id_, error.what());
    }
}

std::string StepConfig::required_text(const char* field) const {
    std::optional<std::string> value = text(field);
    if (!value) refuse(field, "a text");
    return std::move(*value);
}

std::optional<std::string> StepConfig::text(const char* field) const {
    const Json* value = find(field);
    if (value == nullptr) return std::nullopt;
    return text_of(*value, field, "a text");
}

std::vector<std::string> StepConfig::texts(const char* field) const {
    constexpr std::string_view expected = "a list of texts";
    std::vector<std::string> values;
    if (const Json* list = find(field)) {
        if (!list->is_array()) refuse(field, expected);
        for (const Json& value : *list) values.push_back(text_of(value, field, expected));
    }
    return values;
}

std::optional<Duration> StepConfig::timeout() const {
    constexpr const char* field = "timeoutSeconds";
    const Json* value = find(field);
    if (value == nullptr) return std::nullopt;
    const double seconds = value->is_number() ? value->get<double>() : 0;
    if (seconds <= 0 || seconds > max_timeout_seconds) {
        refuse(field, fmt::format("a number above 0 and up to {}", max_timeout_seconds));
    }
    return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

const Json* StepConfig::find(const char* field) const {
    const auto found = json_->find(field);
    return found == json_->end() || found->is_null() ? nullptr : &*found;
}

std::string StepConfig::text_of(const Json& value, const char* field, std::string_view expected) const {
    if (!value.is_string()) refuse(field, expected);
    auto text = value.get<std::string>();
    if (text.find('\0') != std::string::npos) refuse(field, fmt::format("{} without NUL", expected));
    return text;
}

void StepConfig::refuse(const char* field, std::string_view expected) const {
    fail(Fault::Execution, "Expected \"{}\" in the sluice:config of '{}' to be {}", field, node_id_, expected);
}

runtime::Work seen_from_cluster(runtime::Work work) {
    work.input_dir = work.cluster_input_dir;
    work.output_dir = work.cluster_output_dir;
    return work;
}

std::string submission(const runtime::Work& work, std::string_view callback_url) {
    JsonWriter json;
    json.begin_object()
        .field("asyncTaskId", work.token)
        .field("callbackUrl", callback_url)
        .field("processInstanceId", work.instance_id)
        .field("nodeId", work.node_id)
        .key("params")
        .raw(work.params.empty() ? "{}" : work.params);
    if (!work.output_dir.empty()) json.field("inputDir", work.input_dir).field("outputDir", work.output_dir);
    return json.end_object().take();
}

std::string quotable(std::string_view output, const std::string& token) {
    std::string text;
    for (std::size_t at = 0; !token.empty() && (at = output.find(token)) != std::string_view::npos;) {
        text.append(output.substr(0, at)).append("<asyncTaskId>");
        output.remove_prefix(at + token.size());
    }
    return printable(trim(text.append(output)));
}

}  // namespace sluice::jobexecutor
