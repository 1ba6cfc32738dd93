#include "cli/import.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/client/terminal.h"
#include "cli/cluster.h"
#include "cli/logging.h"
#include "compat/importer/import.h"
#include "compat/importer/simulation/tables.h"

namespace sluice::cli {
namespace {

using namespace std::chrono_literals;
using Stopwatch = std::chrono::steady_clock;

/// One line that is rewritten on a terminal, and a line now and then in a log.
class ProgressLine {
public:
    ~ProgressLine() {
        if (on_terminal_) fmt::print(stderr, "\r\x1b[K");
    }

    void show(std::string_view stage, std::int64_t done, std::int64_t total) {
        const Stopwatch::time_point now = Stopwatch::now();
        if (stage == stage_ && now - shown_ < (on_terminal_ ? 200ms : 5000ms)) return;
        stage_ = stage;
        shown_ = now;
        std::string line = fmt::format("{:>4} s  {}", (now - began_) / 1s, stage);
        if (done > 1) line += total >= done ? fmt::format(": {} of {}", done, total) : fmt::format(": {}", done);
        fmt::print(stderr, fmt::runtime(on_terminal_ ? "\r\x1b[K{}" : "{}\n"), line);
    }

private:
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    Stopwatch::time_point began_ = Stopwatch::now();
    Stopwatch::time_point shown_;
    std::string stage_;
};

importer::Options read_options(const Settings& settings, const Arguments& arguments) {
    importer::Options options{.source = {arguments.get("--from"), arguments.get("--source-schema")},
                              .dry_run = arguments.has("--dry-run"),
                              .leave_blocked = arguments.has("--leave-blocked"),
                              .history_level = settings.history_level,
                              .handlers = settings.handlers,
                              .statuses = settings.dialect.values,
                              .bindings = settings.bindings ? *settings.bindings : runtime::Bindings(),
                              .has_bridge = settings.bridge.is_attached()};
    if (const std::string zone = arguments.get("--source-timezone"); !trim(zone).empty()) {
        try {
            options.source.zone = bpmn::Zone::named(zone);
            options.source.zone_name = zone;
        } catch (const Error& error) {
            fail(Fault::Invalid, "--source-timezone: {}", error.what());
        }
    }
    for (const std::string& given : arguments.all("--name")) {
        const std::size_t sign = given.find('=');
        if (sign == std::string::npos) fail(Fault::Invalid, "--name: expected STANDARD=THEIRS, found {}", quote(given));
        importer::check_application_name(given.substr(0, sign));
        options.names[given.substr(0, sign)] = given.substr(sign + 1);
    }
    if (!settings.database.empty()) options.target = settings.database;
    return options;
}

importer::Report import_showing_progress(importer::Options options) {
    ProgressLine line;
    options.progress = std::bind_front(&ProgressLine::show, &line);
    return importer::import_database(options);
}

}  // namespace

const std::vector<Parameter>& import_parameters() {
    using Kind = Parameter::Kind;
    static const std::vector<Parameter> all{
        {"--from", Kind::Required, "Flowable's database: a postgresql://, mysql:// or mariadb:// URL", "SLUICE_FROM"},
        {"--source-timezone", Kind::Optional, "The time zone that Flowable ran in, such as UTC or Asia/Shanghai"},
        {"--source-schema", Kind::Optional, "The schema of Flowable's tables, if it is not the user's own"},
        {"--name", Kind::List,
         "STANDARD=THEIRS, for a TABLE or TABLE.COLUMN of the simulation application; repeatable"},
        {"--dry-run", Kind::Switch, "Write nothing, and list what would not run"},
        {"--leave-blocked", Kind::Switch, "Import the rest even if some instances cannot be taken over"},
    };
    return all;
}

int run_import(const Settings& settings, const Arguments& arguments) {
    std::signal(SIGPIPE, SIG_IGN);
    start_logging("warn");
    importer::Options options = read_options(settings, arguments);
    std::optional<Cluster> cluster;
    if (!options.target && !options.dry_run) options.target = cluster.emplace(settings.data).url();
    const importer::Report report = import_showing_progress(options);
    show(report_as_text(report));

    if (report.blocked.total() > 0 && !options.leave_blocked) {
        show_line(
            fmt::format("Nothing {} imported, because of what is blocked. End or mend it in Flowable, or pass "
                        "--leave-blocked.",
                        options.dry_run ? "would be" : "was"));
        return EXIT_FAILURE;
    }
    if (options.dry_run) {
        show_line("This was a dry run. Nothing was written.");
        return EXIT_SUCCESS;
    }
    show_line(report.committed ? "Imported. Nothing runs until `sluice serve` starts."
                               : "Nothing was imported, because a count is not as expected.");
    return report.committed ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace sluice::cli
