#include "cli/settings/notices.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "bpmn/error.h"
#include "cli/settings/toml.h"
#include "runtime/notices/templates.h"

namespace sluice::cli {
namespace {

/// TOML reads `task.created` without quotes as a table in a table.
void read_templates(runtime::NoticeSettings& settings, const std::filesystem::path& path, const std::string& language,
                    const std::string& prefix, const toml::table& table) {
    for (const auto& [key, node] : table) {
        const std::string name = prefix + std::string(key.str());
        if (const toml::table* inner = node.as_table()) {
            read_templates(settings, path, language, name + ".", *inner);
            continue;
        }
        try {
            if (!node.is_string()) fail(Fault::Invalid, "expected a text");
            runtime::check_template(language, name, node.as_string()->get());
        } catch (const Error& error) {
            fail(Fault::Invalid, "{}: {}", place_of(path, key), error.what());
        }
        settings.templates[language][name] = node.as_string()->get();
    }
}

}  // namespace

std::vector<std::string> events_named(const std::string& pattern, const std::vector<std::string_view>& known) {
    std::vector<std::string> named;
    for (const std::string_view event : known) {
        const bool fits =
            pattern.ends_with('*') ? event.starts_with(pattern.substr(0, pattern.size() - 1)) : event == pattern;
        if (fits) named.emplace_back(event);
    }
    if (named.empty()) {
        fail(Fault::Invalid, "expected one of {}, or a pattern such as approval.*, found '{}'", fmt::join(known, ", "),
             pattern);
    }
    return named;
}

void add_notice_events(std::set<std::string, std::less<>>& events, const std::string& pattern) {
    for (std::string& event : events_named(pattern, runtime::notice_events())) events.insert(std::move(event));
}

void store_robot_url(Settings& settings, const std::string& text) {
    // The text is not quoted, since it holds the token.
    if (!RE2::FullMatch(text, R"(https?://[^\s?#/]+/[^\s?#]*\?([^\s#]*&)?access_token=[^\s#&][^\s#]*)")) {
        fail(Fault::Invalid, "expected the robot's webhook, https://oapi.dingtalk.com/robot/send?access_token=...");
    }
    settings.approvals.notices.robot.url = text;
}

void read_notice_templates(runtime::NoticeSettings& settings, const std::filesystem::path& path) {
    for (const auto& [language, node] : parse_toml(path)) {
        if (!node.is_table()) fail(Fault::Invalid, "{}: expected it under [zh] or [en]", place_of(path, language));
        read_templates(settings, path, std::string(language.str()), "", *node.as_table());
    }
}

bool sends_notices(const Settings& settings) {
    const runtime::NoticeSettings& notices = settings.approvals.notices;
    if (!notices.mail_events.empty() && (settings.mail.url.empty() || settings.mail.from.empty())) {
        fail(Fault::Invalid, "mail_notice needs the settings mail_url and mail_from");
    }
    if (!notices.dingtalk_events.empty() && notices.robot.url.empty()) {
        fail(Fault::Invalid, "dingtalk_notice needs the setting dingtalk_url");
    }
    return !notices.mail_events.empty() || !notices.dingtalk_events.empty();
}

}  // namespace sluice::cli
