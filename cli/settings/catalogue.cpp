#include "cli/settings/catalogue.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/settings/application.h"
#include "cli/settings/bindings.h"
#include "cli/settings/calendars.h"
#include "cli/settings/notices.h"
#include "runtime/webhooks/approval_events.h"
#include "runtime/webhooks/events.h"

namespace sluice::cli {
namespace {

constexpr int max_port = 65535;
constexpr int max_shell_seconds = 7 * 24 * 60 * 60;
constexpr int max_retention_days = 36'500;
constexpr int most_commands = 500;
constexpr int max_poll_seconds = 60 * 60;
constexpr int max_lease_seconds = 24 * 60 * 60;
/// PostgreSQL holds no value larger than a gigabyte.
constexpr int max_request_megabytes = 1000;
constexpr int max_kept_attempts = 1000;
constexpr int max_upload_megabytes = 1 << 30;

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

std::pair<std::string, int> host_and_port(const std::string& text) {
    matching(text, fmt::format(R"({}:\d+)", host_pattern), "host:port or [IPv6 address]:port");
    const std::size_t colon = text.rfind(':');
    return {text.starts_with('[') ? text.substr(1, colon - 2) : text.substr(0, colon),
            number(text.substr(colon + 1), 0, max_port, "a port")};
}

void store_listen(Settings& settings, const std::string& text) {
    std::tie(settings.host, settings.port) = host_and_port(text);
}

void store_public_url(Settings& settings, const std::string& text) {
    settings.public_url = without_trailing_slashes(matching(
        text, fmt::format(R"((https?://{}(:\d+)?(/[^\s?#]*)?)?)", host_pattern), "an http or https URL with no query"));
}

bool is_on(const std::string& text) {
    matching(text, "true|false|1|0", "true or false");
    return text == "true" || text == "1";
}

void store_job_executor(Settings& settings, const std::string& text) { settings.job_executor = is_on(text); }

void add_webhook(Settings& settings, const std::string& text) {
    std::string name;
    std::string url;
    // The text is not quoted, since the URL may hold a secret.
    if (!RE2::FullMatch(text, R"(([\w.-]{1,64})=(https?://\S+))", &name, &url)) {
        fail(Fault::Invalid, "expected NAME=URL, such as audit=https://example.com/events");
    }
    if (!settings.webhooks.emplace(name, url).second) fail(Fault::Invalid, "the name '{}' is used twice", name);
}

void add_webhook_event(Settings& settings, const std::string& text) {
    std::vector<std::string_view> known = runtime::approval_event_types();
    known.insert(known.begin(), runtime::event_types::all.begin(), runtime::event_types::all.end());
    for (std::string& type : events_named(text, known)) settings.webhook_events.push_back(std::move(type));
}

void store_mail_url(Settings& settings, const std::string& text) {
    settings.mail.url = matching(text, fmt::format(R"(smtps?://{}(:\d+)?(/[\w.-]*)?)", host_pattern),
                                 "smtp://host:port or smtps://host:port");
}

void store_ldap_url(Settings& settings, const std::string& text) {
    settings.company.directory.url =
        matching(text, fmt::format(R"(ldaps?://{}(:\d+)?/?)", host_pattern), "ldap://host:port or ldaps://host:port");
}

void store_ldap_filter(Settings& settings, const std::string& text) {
    settings.company.directory.user_filter =
        matching(text, R"(\(.*\{user\}.*\))", "a filter with {user}, such as (uid={user})");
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

void store_files_pattern(Settings& settings, const std::string& text) {
    const std::string pattern = fmt::format(R"(({0}/)*({0})?\{{runId\}}({1})?/({0}/)*({0})?\{{dirId\}}({1})?)",
                                            R"([\pL\w][\pL\w.-]{0,63})", R"([\w.-]{1,16})");
    settings.files.pattern = matching(text, pattern, "a relative path such as runs/{runId}/{dirId}");
}

void store_history_level(Settings& settings, const std::string& text) {
    const std::optional<bpmn::HistoryLevel> level = bpmn::find_history_level(text);
    if (!level) refuse(text, "none, instance, task, activity, audit or full");
    settings.history_level = *level;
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
    Setting{"ldap_url", Kind::Text, "URL", "The ldap:// or ldaps:// directory that checks passwords", store_ldap_url},
    Setting{"ldap_starttls", Kind::Switch, "", "Whether an ldap:// directory must change to TLS (it must)",
            [](Settings& settings, Text text) { settings.company.directory.starttls = is_on(text); }},
    Setting{"ldap_ca_file", Kind::Path, "FILE", "The certificates to trust for the directory (the system's)",
            [](Settings& settings, Text text) { settings.company.directory.ca_file = text; }},
    Setting{"ldap_bind_dn", Kind::Text, "DN", "Who searches the directory (nobody)",
            [](Settings& settings, Text text) { settings.company.directory.bind_dn = text; }},
    Setting{"ldap_bind_password", Kind::Secret, "", "That entry's password",
            [](Settings& settings, Text text) { settings.company.directory.bind_password = text; }},
    Setting{"ldap_base_dn", Kind::Text, "DN", "Where users are searched for",
            [](Settings& settings, Text text) { settings.company.directory.base_dn = text; }},
    Setting{"ldap_user_filter", Kind::Text, "FILTER", "What finds the entry of a user ((uid={user}))",
            store_ldap_filter},
    Setting{"ldap_id_attribute", Kind::Text, "NAME", "The attribute that holds a user's id (uid)",
            [](Settings& settings, Text text) { settings.company.directory.id_attribute = not_empty(text); }},
    Setting{"gateway_issuer", Kind::Text, "TEXT", "The iss of the tokens that a gateway signs",
            [](Settings& settings, Text text) { settings.company.gateway.issuer = text; }},
    Setting{"gateway_audience", Kind::Text, "TEXT", "Their aud",
            [](Settings& settings, Text text) { settings.company.gateway.audience = text; }},
    Setting{"gateway_secret", Kind::Secret, "", "Their key, for HS256",
            [](Settings& settings, Text text) { settings.company.gateway.secret = text; }},
    Setting{"gateway_key_file", Kind::Path, "FILE", "Their public keys or certificates, for RS256 and ES256",
            [](Settings& settings, Text text) { settings.company.gateway.key_file = text; }},
    Setting{"gateway_user_claim", Kind::Text, "NAME", "The claim that holds a user's id (sub)",
            [](Settings& settings, Text text) { settings.company.gateway.user_claim = not_empty(text); }},
    Setting{"job_executor", Kind::Switch, "", "Whether this node runs timers and asynchronous jobs (it does)",
            store_job_executor},
    Setting{"history_level", Kind::Text, "LEVEL", "none, instance, task, activity, audit or full (audit)",
            store_history_level},
    Setting{"allow_host", Kind::List, "HOST", "A host that computed URLs and redirects may reach; repeatable",
            add_allowed_host},
    Setting{"allow_origin", Kind::List, "ORIGIN", "Another origin whose pages may change state; repeatable",
            add_allowed_origin},
    Setting{"mail_url", Kind::Text, "URL", "The smtp:// or smtps:// server for mail tasks", store_mail_url},
    Setting{"mail_starttls", Kind::Switch, "", "Whether an smtp:// server must change to TLS (it must)",
            [](Settings& settings, Text text) { settings.mail.starttls = is_on(text); }},
    Setting{"mail_user", Kind::Text, "NAME", "Who signs in to the mail server (nobody)",
            [](Settings& settings, Text text) { settings.mail.user = text; }},
    Setting{"mail_password", Kind::Secret, "", "That user's password",
            [](Settings& settings, Text text) { settings.mail.password = text; }},
    Setting{"mail_from", Kind::Text, "ADDRESS", "The sender of a mail that names none",
            [](Settings& settings, Text text) { settings.mail.from = text; }},
    Setting{"mail_ca_file", Kind::Path, "FILE", "The certificates to trust for the mail server (the system's)",
            [](Settings& settings, Text text) { settings.mail.ca_file = text; }},
    Setting{"shell_timeout_seconds", Kind::Number, "N", "How long the program of a shell task may run (300)",
            [](Settings& settings, Text text) { settings.shell_timeout_seconds = number(text, 1, max_shell_seconds); }},
    Setting{"work_retention_days", Kind::Number, "N", "How long the folder of a step's program is kept (30)",
            [](Settings& settings, Text text) { settings.work_retention_days = number(text, 1, max_retention_days); }},
    Setting{"files_root", Kind::Path, "DIR", "The folder of the runs' inputs and outputs (files, under data)",
            [](Settings& settings, Text text) { settings.files.root = not_empty(text); }},
    Setting{
        "files_cluster_root", Kind::Text, "DIR", "Where compute nodes mount that folder (the same path)",
        [](Settings& settings, Text text) { settings.files.cluster_root = matching(text, "/.*", "an absolute path"); }},
    Setting{"files_pattern", Kind::Text, "PATTERN", "Where a directory id is, in that folder ({runId}/{dirId})",
            store_files_pattern},
    Setting{"files_kept_attempts", Kind::Number, "N", "How many earlier outputs of a node are kept (1)",
            [](Settings& settings, Text text) { settings.files.kept_attempts = number(text, 0, max_kept_attempts); }},
    Setting{"max_upload_megabytes", Kind::Number, "N", "The largest file that may be uploaded to a run (1048576)",
            [](Settings& settings, Text text) {
                settings.files.max_upload_megabytes = number(text, 1, max_upload_megabytes);
            }},
    Setting{"max_commands", Kind::Number, "N", "How many command and report steps run at once (32)",
            [](Settings& settings, Text text) { settings.max_commands = number(text, 1, most_commands); }},
    Setting{"slurm_prefix", Kind::List, "WORD",
            "A word of what stands before Slurm's commands, such as ssh; repeatable",
            [](Settings& settings, Text text) { settings.slurm.prefix.push_back(not_empty(text)); }},
    Setting{"slurm_conf", Kind::Path, "FILE", "The cluster's slurm.conf (the one that Slurm finds)",
            [](Settings& settings, Text text) { settings.slurm.conf = std::filesystem::absolute(not_empty(text)); }},
    Setting{"slurm_poll_seconds", Kind::Number, "N", "How often Slurm is asked about its jobs (5)",
            [](Settings& settings, Text text) {
                settings.slurm.poll_interval = std::chrono::seconds(number(text, 1, max_poll_seconds));
            }},
    Setting{"webhook", Kind::List, "NAME=URL", "Where the engine's events are posted; repeatable", add_webhook},
    Setting{"webhook_secret", Kind::Secret, "", "The key of their signatures",
            [](Settings& settings, Text text) { settings.webhook_secret = text; }},
    Setting{"webhook_event", Kind::List, "TYPE", "A type of event to post; repeatable (all but approval.*)",
            add_webhook_event},
    Setting{"mail_notice", Kind::List, "EVENT",
            "An event that people are mailed about, or * for all; repeatable (none)",
            [](Settings& settings, Text text) { add_notice_events(settings.approvals.notices.mail_events, text); }},
    Setting{"dingtalk_notice", Kind::List, "EVENT", "An event that the robot tells of, or * for all; repeatable (none)",
            [](Settings& settings, Text text) { add_notice_events(settings.approvals.notices.dingtalk_events, text); }},
    Setting{"dingtalk_url", Kind::Secret, "", "The webhook of a DingTalk custom robot", store_robot_url},
    Setting{"dingtalk_secret", Kind::Secret, "", "The secret that its messages are signed with",
            [](Settings& settings, Text text) { settings.approvals.notices.robot.secret = trim(text); }},
    Setting{"dingtalk_keyword", Kind::Text, "WORD", "A keyword that the robot requires in each message",
            [](Settings& settings, Text text) {
                settings.approvals.notices.robot.keyword = matching(text, ".{0,100}", "a word");
            }},
    Setting{"notice_language", Kind::Text, "LANGUAGE", "zh or en, for people who have chosen none (zh)",
            [](Settings& settings, Text text) {
                settings.approvals.notices.language = matching(text, "zh|en", "zh or en");
            }},
    Setting{"notice_time_zone", Kind::Text, "ZONE", "The zone that notices show due dates in (UTC)",
            [](Settings& settings, Text text) { settings.approvals.notices.zone = bpmn::Zone::named(text); }},
    Setting{"notice_templates", Kind::Path, "FILE", "A TOML file of templates that replace the built-in ones",
            [](Settings& settings, Text text) { read_notice_templates(settings.approvals.notices, text); }},
    Setting{"approval_administrator", Kind::List, "USER",
            "Who is asked when an approval has nobody else; repeatable (admin)",
            [](Settings& settings, Text text) { settings.approvals.administrators.push_back(not_empty(text)); }},
    Setting{"calendars", Kind::Path, "FILE", "A TOML file of the working calendars that SLAs count by",
            [](Settings& settings, Text text) { settings.approvals.calendars = read_calendars(text); }},
    Setting{"bindings", Kind::Path, "FILE", "A TOML file that says where the models' classes and beans run",
            [](Settings& settings, Text text) {
                settings.bindings = std::make_shared<const runtime::Bindings>(read_bindings(text));
            }},
    Setting{"java_bridge", Kind::Switch, "", "Whether to run the Java bridge as a child JVM (no)",
            [](Settings& settings, Text text) { settings.bridge.as_child = is_on(text); }},
    Setting{"java_classpath", Kind::List, "PATH", "A jar, or a folder of classes or jars, for that JVM; repeatable",
            [](Settings& settings, Text text) { settings.bridge.class_path.push_back(not_empty(text)); }},
    Setting{"java_package", Kind::List, "NAME", "A package whose classes that JVM may run; repeatable",
            [](Settings& settings, Text text) {
                settings.bridge.packages.push_back(
                    matching(text, R"([\pL\w]+(\.[\pL\w]+)*)", "a package such as com.example"));
            }},
    Setting{"java_bean", Kind::List, "NAME=CLASS", "A bean that it makes; repeatable",
            [](Settings& settings, Text text) {
                settings.bridge.beans.push_back(matching(text, R"([\pL\w$]+=[\pL\w.$]+)", "NAME=CLASS"));
            }},
    Setting{"java_bridge_address", Kind::Text, "HOST:PORT", "Where a bridge in the application's own JVM listens",
            [](Settings& settings, Text text) {
                std::tie(settings.bridge.host, settings.bridge.port) = host_and_port(text);
            }},
    Setting{"java_bridge_secret", Kind::Secret, "", "That bridge's secret",
            [](Settings& settings, Text text) { settings.bridge.secret = text; }},
    Setting{"java_timeout_seconds", Kind::Number, "SECONDS", "How long Java code may take (3600)",
            [](Settings& settings, Text text) {
                settings.bridge.timeout = std::chrono::seconds(number(text, 1, max_shell_seconds));
            }},
    Setting{"process_path", Kind::Text, "PATH", "Where the simulation endpoints are served (/process)",
            store_process_path},
    Setting{"process_endpoint", Kind::List, "STANDARD=THEIRS", "A frontend's path for one of them; repeatable",
            rename_endpoint},
    Setting{"process_field", Kind::List, "STANDARD=THEIRS", "Its name for a field of a request; repeatable",
            rename_request_field},
    Setting{"process_envelope", Kind::List, "STANDARD=THEIRS", "Its name for a field of the envelope; repeatable",
            rename_envelope_field},
    Setting{"process_data", Kind::List, "STANDARD=THEIRS", "Its name for a field within data; repeatable",
            rename_data_field},
    Setting{"process_status", Kind::List, "STANDARD=THEIRS", "Its value for a status, outcome or code; repeatable",
            rename_value},
    Setting{"process_get", Kind::Switch, "", "Whether those endpoints also take GET (they do not)",
            [](Settings& settings, Text text) { settings.dialect.allows_get = is_on(text); }},
    Setting{"process_errors_as_200", Kind::Switch, "", "Whether they answer errors with HTTP 200 (they do not)",
            [](Settings& settings, Text text) { settings.dialect.hides_errors = is_on(text); }},
    Setting{"handler_config_in", Kind::List, "PLACE",
            "Where an expanded task has its BaseExecuteConfig; repeatable (anywhere)", add_handler_place},
    Setting{"handler_field", Kind::List, "FIELD", "Its field that names the handler; repeatable (the usual ones)",
            [](Settings& settings, Text text) { settings.handlers.handler_fields.push_back(not_empty(text)); }},
    Setting{"handler_setting", Kind::List, "KEY=FIELD", "Its field for a key of sluice:config; repeatable",
            add_handler_setting},
    Setting{"retry_variable", Kind::Text, "NAME",
            "The variable that says where the shared retry task goes (targetNodeId)",
            [](Settings& settings, Text text) { settings.handlers.retry_variable = not_empty(text); }},
    Setting{
        "log_level", Kind::Text, "LEVEL", "debug, info, warn or error (info)",
        [](Settings& settings,
           Text text) { settings.log_level = matching(text, "debug|info|warn|error", "debug, info, warn or error"); }},
    Setting{"job_lease_seconds", Kind::Number, "N", "How soon a dead node's jobs pass to another (15)",
            [](Settings& settings, Text text) { settings.job_lease_seconds = number(text, 1, max_lease_seconds); }},
    Setting{
        "max_request_megabytes", Kind::Number, "N", "The largest request body (64)",
        [](Settings& settings, Text text) { settings.max_request_megabytes = number(text, 1, max_request_megabytes); }},
};

}  // namespace

std::span<const Setting> all_settings() { return catalogue; }

}  // namespace sluice::cli
