#include "cli/settings/catalogue.h"

#include <re2/re2.h>

#include <array>
#include <charconv>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::cli {
namespace {

constexpr int max_port = 65535;
constexpr int max_lease_seconds = 24 * 60 * 60;
/// PostgreSQL holds no value larger than a gigabyte.
constexpr int max_request_megabytes = 1000;

/// A name, an IPv4 address, or an IPv6 address in brackets.
constexpr std::string_view host_pattern = R"((?:[\w.-]+|\[[[:xdigit:]:.]+\]))";

[[noreturn]] void refuse(const std::string& text, std::string_view expected) {
    fail(Fault::Invalid, "expected {}, found '{}'", expected, text);
}

const std::string& matching(const std::string& text, const std::string& pattern, std::string_view expected) {
    if (!RE2::FullMatch(text, pattern)) refuse(text, expected);
    return text;
}

int number(const std::string& text, int least, int most, std::string_view what = "a whole number") {
    int value = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, value);
    if (read.ec != std::errc() || read.ptr != end || value < least || value > most) {
        refuse(text, fmt::format("{} from {} to {}", what, least, most));
    }
    return value;
}

const std::string& not_empty(const std::string& text) {
    if (text.empty()) fail(Fault::Invalid, "must not be empty");
    return text;
}

std::string without_trailing_slashes(const std::string& text) { return text.substr(0, text.find_last_not_of('/') + 1); }

void store_listen(Settings& settings, const std::string& text) {
    matching(text, fmt::format(R"({}:\d+)", host_pattern), "host:port or [IPv6 address]:port");
    const std::size_t colon = text.rfind(':');
    settings.host = text.starts_with('[') ? text.substr(1, colon - 2) : text.substr(0, colon);
    settings.port = number(text.substr(colon + 1), 0, max_port, "a port");
}

void store_public_url(Settings& settings, const std::string& text) {
    settings.public_url = without_trailing_slashes(matching(
        text, fmt::format(R"((https?://{}(:\d+)?(/[^\s?#]*)?)?)", host_pattern), "an http or https URL with no query"));
}

void store_job_executor(Settings& settings, const std::string& text) {
    matching(text, "true|false|1|0", "true or false");
    settings.job_executor = text == "true" || text == "1";
}

void add_allowed_host(Settings& settings, const std::string& text) {
    settings.allowed_hosts.push_back(matching(text, fmt::format(R"({}(:\d+)?)", host_pattern), "host or host:port"));
}

void add_allowed_origin(Settings& settings, const std::string& text) {
    matching(text, fmt::format(R"(https?://{}(:\d+)?/?)", host_pattern), "an origin such as https://example.com");
    // As a browser writes it.
    settings.allowed_origins.push_back(to_lower(without_trailing_slashes(text)));
}

void store_process_path(Settings& settings, const std::string& text) {
    settings.process_path = without_trailing_slashes(matching(text, R"((/[\w.~-]+)+/?)", "a path such as /process"));
}

using Kind = Setting::Kind;
using Text = const std::string&;

constexpr std::array catalogue{
    Setting{"listen", Kind::Text, "HOST:PORT", "Where to serve (127.0.0.1:8080)", store_listen},
    Setting{"data", Kind::Path, "DIR", "The folder for Sluice's files and its private PostgreSQL (sluice-data)",
            [](Settings& settings, Text text) { settings.data = not_empty(text); }},
    Setting{"database", Kind::Text, "URL", "A PostgreSQL database to use in place of the private one",
            [](Settings& settings, Text text) { settings.database = text; }},
    Setting{"public_url", Kind::Text, "URL", "Where callbacks reach this server (the listen address)",
            store_public_url},
    Setting{"admin_password", Kind::Secret, "", "The password of the first user, admin (generated)",
            [](Settings& settings, Text text) { settings.admin_password = not_empty(text); }},
    Setting{"job_executor", Kind::Switch, "", "Whether this node runs timers and asynchronous jobs (it does)",
            store_job_executor},
    Setting{"allow_host", Kind::List, "HOST", "A host that computed URLs and redirects may reach; repeatable",
            add_allowed_host},
    Setting{"allow_origin", Kind::List, "ORIGIN", "Another origin whose pages may change state; repeatable",
            add_allowed_origin},
    Setting{"process_path", Kind::Text, "PATH", "Where the simulation endpoints are served (/process)",
            store_process_path},
    Setting{"log_level", Kind::Text, "LEVEL", "debug, info, warn or error (info)",
            [](Settings& settings, Text text) {
                settings.log_level = matching(text, "debug|info|warn|error", "debug, info, warn or error");
            }},
    Setting{"job_lease_seconds", Kind::Number, "N", "How soon a dead node's jobs pass to another (15)",
            [](Settings& settings, Text text) { settings.job_lease_seconds = number(text, 1, max_lease_seconds); }},
    Setting{
        "max_request_megabytes", Kind::Number, "N", "The largest request body (64)",
        [](Settings& settings, Text text) { settings.max_request_megabytes = number(text, 1, max_request_megabytes); }},
};

}  // namespace

std::span<const Setting> all_settings() { return catalogue; }

}  // namespace sluice::cli
