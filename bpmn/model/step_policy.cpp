#include "bpmn/model/step_policy.h"

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/count.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr int most_seconds = 10 * 366 * 24 * 60 * 60;
constexpr int most_retries = 1000;
constexpr std::size_t most_patterns = 100;

/// Forms and query strings send everything as text, and a blank field as an empty one.
std::optional<std::string> text_in(const Json& settings, const char* name) {
    const auto found = settings.find(name);
    if (found == settings.end() || found->is_null() || *found == "") return std::nullopt;
    return found->is_string() ? found->get<std::string>() : to_text(*found);
}

std::optional<int> number_in(const Json& settings, const char* name, int most) {
    const std::optional<std::string> text = text_in(settings, name);
    return text ? std::optional(read_count(*text, name, most)) : std::nullopt;
}

void read_seconds(const Json& settings, const char* name, Duration& into) {
    if (const auto seconds = number_in(settings, name, most_seconds)) into = std::chrono::seconds(*seconds);
}

void check_pattern(const std::string& pattern, std::string_view name) {
    if (const RE2 compiled(pattern, RE2::Quiet); !compiled.ok()) {
        fail(Fault::Invalid, "{} in '{}' is no regular expression: {}", quote(pattern), name, compiled.error());
    }
}

std::vector<std::string> patterns_in(const Json& given) {
    if (given.size() > most_patterns) fail(Fault::Invalid, "'retryOn' may have at most {} patterns", most_patterns);
    std::vector<std::string> patterns;
    for (const Json& pattern : given.is_array() ? given : Json::array({given})) {
        if (!pattern.is_string())
            fail(Fault::Invalid, "Expected texts in 'retryOn', found {}", quote(to_text(pattern)));
        check_pattern(patterns.emplace_back(pattern.get<std::string>()), "retryOn");
    }
    return patterns;
}

std::optional<bool> choice_in(const Json& settings, const char* name, std::string_view yes, std::string_view no) {
    const std::optional<std::string> text = text_in(settings, name);
    if (!text) return std::nullopt;
    if (to_lower(*text) == to_lower(yes)) return true;
    if (to_lower(*text) == to_lower(no)) return false;
    fail(Fault::Invalid, "Expected {} or {} for '{}', found {}", no, yes, name, quote(*text));
}

}  // namespace

void StepPolicy::overlay(const Json& settings) {
    read_seconds(settings, "deadlineSeconds", deadline);
    read_seconds(settings, "silenceSeconds", silence);
    read_seconds(settings, "retryPauseSeconds", retry_pause);
    retry_count = number_in(settings, "retryCount", most_retries).value_or(retry_count);
    if (text_in(settings, "retryOn")) retry_on = patterns_in(settings["retryOn"]);
    if (const auto pattern = text_in(settings, "inputPattern")) check_pattern(*pattern, "inputPattern");
}

bool StepPolicy::lists(std::string_view failure) const {
    return std::any_of(retry_on.begin(), retry_on.end(), [&](const std::string& pattern) {
        return RE2::PartialMatch({failure.data(), failure.size()}, RE2(pattern));
    });
}

std::optional<bool> says_manual(const Json& settings) { return choice_in(settings, "executeMode", "MANUAL", "AUTO"); }

std::optional<bool> says_async(const Json& settings) { return choice_in(settings, "isAsync", "true", "false"); }

}  // namespace sluice::bpmn
