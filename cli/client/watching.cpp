#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "bpmn/error.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"
#include "cli/client/actions.h"
#include "cli/client/server.h"
#include "cli/client/status_tree.h"
#include "cli/client/terminal.h"

namespace sluice::cli {
namespace {

using bpmn::is_one_of;

constexpr std::chrono::milliseconds poll_interval{500};
constexpr std::size_t log_piece_bytes = 4UL << 20;
constexpr std::size_t dead_letter_page = 1000;
constexpr std::size_t longest_cell = 200;

/// Waits, then takes the next step of a watch. Runs last for days, so a server that restarts does not end it.
template <typename Step>
auto poll(const Step& step) {
    for (bool told = false;; told = true) {
        std::this_thread::sleep_for(poll_interval);
        try {
            return step();
        } catch (const Failure& failure) {
            if (failure.status != exits::unreachable) throw;
            if (!told) complain(failure.message + " Waiting for the server.");
        }
    }
}

bool is_working(const Json& node) { return is_one_of(text_in(node, "status"), {"RUNNING", "WAITING_CALLBACK"}); }

bool has_ended(const Json& run) { return is_one_of(text_in(run, "status"), {"SUCCESS", "CANCELLED"}); }

bool has_stopped(const Json& run) {
    const Json& nodes = run.at("nodes");
    return has_ended(run) ||
           (text_in(run, "status") == "ERROR" && std::none_of(nodes.begin(), nodes.end(), is_working));
}

const Json& node_in(const Json& run, const std::string& id) {
    for (const Json& node : run.at("nodes")) {
        if (text_in(node, "id") == id) return node;
    }
    fail(Fault::NotFound, "The run has no node {}", quote(id));
}

/// Prints a node's log from where it last stopped.
class LogReader {
public:
    LogReader(Server& server, const Arguments& arguments) : server_(server), arguments_(arguments) {}

    /// A log that does not exist is an error only if it is `required`.
    void read(const std::string& attempt, bool required) {
        if (std::exchange(attempt_, attempt) != attempt) offset_ = 0;
        while (read_piece(required) == log_piece_bytes) {
        }
    }

private:
    std::size_t read_piece(bool required) {
        const std::string range = fmt::format("bytes={}-{}", offset_, offset_ + log_piece_bytes - 1);
        runtime::HttpResponse response = server_.send({"GET", node_path(arguments_) + "/log", {}, {{"Range", range}}});
        if (response.status == 416 || (response.status == 404 && !required)) return 0;
        if (response.status >= 300) Server::refuse(response);
        print(std::move(response.body));
        // The body has been made valid UTF-8, so only the header tells how many bytes it had.
        constexpr std::string_view length = "content-length:";
        const std::string headers = to_lower(response.headers);
        const std::size_t header = headers.find(length);
        const std::size_t size = header == std::string::npos ? 0 : std::stoull(headers.substr(header + length.size()));
        offset_ += size;
        return size;
    }

    void print(std::string text) const {
        if (text.empty()) return;
        if (arguments_.has("--json")) return show_line(to_text(Json{{"offset", offset_}, {"text", text}}));
        // Windows ends its lines with a carriage return too, and progress bars redraw theirs with one.
        std::string lines;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text.compare(at, 2, "\r\n") != 0) lines += text[at] == '\r' ? '\n' : text[at];
        }
        show(lines);
    }

    Server& server_;
    const Arguments& arguments_;
    std::string attempt_;
    std::size_t offset_ = 0;
};

}  // namespace

int actions::status(const Arguments& arguments) {
    Server server(arguments);
    const StatusTree tree(server, arguments);
    Json run = server.get(run_path(arguments));
    if (!arguments.has("--watch")) return tree.present(run);
    for (Json shown;; poll([&] { run = server.get(run_path(arguments)); })) {
        if (run == shown) continue;
        if (!arguments.has("--json") && !clear_screen() && !shown.is_null()) show_line("");
        static_cast<void>(tree.present(run));
        if (has_stopped(run)) return text_in(run, "status") == "SUCCESS" ? EXIT_SUCCESS : exits::run_failed;
        shown = run;
    }
}

int actions::logs(const Arguments& arguments) {
    Server server(arguments);
    LogReader reader(server, arguments);
    // The status is read first, so that nothing is missed that was written just before the end.
    const auto step = [&] {
        const Json run = server.get(run_path(arguments));
        const Json& node = node_in(run, arguments.get("NODE"));
        const bool done = !arguments.has("--follow") || has_ended(run) ||
                          is_one_of(text_in(node, "status"), {"SUCCESS", "ERROR", "CANCELLED"});
        reader.read(text_in(node, "attempt"), done);
        return done;
    };
    for (bool done = step(); !done;) done = poll(step);
    return EXIT_SUCCESS;
}

int actions::dead_letters(const Arguments& arguments) {
    Server server(arguments);
    std::string path = fmt::format("/api/v1/dead-letters?size={}", dead_letter_page);
    if (arguments.has("RUN")) path += "&runId=" + encoded(text_in(server.get(run_path(arguments)), "id"));
    Json letters = Json::array();
    for (bool more = true; more;) {
        const Json page = server.get(fmt::format("{}&start={}", path, letters.size())).at("deadLetters");
        letters.insert(letters.end(), page.begin(), page.end());
        more = page.size() == dead_letter_page;
    }
    std::vector<Row> rows{{"RUN", "NODE", "ATTEMPT", "JOB", "MESSAGE"}};
    for (const Json& letter : letters) {
        Row& row = rows.emplace_back();
        const char* run = text_in(letter, "runId").empty() ? "processInstanceId" : "runId";
        for (const char* field : {run, "nodeId", "attempt", "externalId", "message"}) {
            row.push_back(one_line(text_in(letter, field), longest_cell));
        }
    }
    return present(arguments, {{"deadLetters", letters}}, letters.empty() ? "No dead letters" : table(rows));
}

}  // namespace sluice::cli
