#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/client/actions.h"
#include "cli/client/server.h"
#include "cli/client/status_tree.h"

namespace sluice::cli {
namespace {

Json with_reason(const Arguments& arguments, Json body) {
    if (const auto reason = arguments.find("--reason")) body["reason"] = *reason;
    return body;
}

/// Each of these calls answers with the run's status, or with nothing if it has ended and left no history.
int act(const Arguments& arguments, const std::string& path) {
    Server server(arguments);
    const StatusTree tree(server, arguments);
    return tree.present(server.post(path, with_reason(arguments, Json::object())));
}

}  // namespace

int actions::continue_node(const Arguments& arguments) { return act(arguments, node_path(arguments) + "/continue"); }

int actions::retry(const Arguments& arguments) { return act(arguments, node_path(arguments) + "/retry"); }

int actions::force_pass(const Arguments& arguments) { return act(arguments, node_path(arguments) + "/force-pass"); }

int actions::cancel(const Arguments& arguments) { return act(arguments, run_path(arguments) + "/cancel"); }

int actions::rewind(const Arguments& arguments) {
    const bool dry_run = arguments.has("--dry-run");
    const Json report = Server(arguments).post(
        run_path(arguments) + "/rewind", with_reason(arguments, {{"target", arguments.get("NODE")},
                                                                 {"dryRun", dry_run},
                                                                 {"allBranches", arguments.has("--all-branches")}}));
    std::string text = dry_run ? "A dry run: nothing has changed." : "Rewound to " + arguments.get("NODE");
    for (const auto& [list, heading] : {std::pair{"reset", "Reset"}, {"kept", "Kept running"}, {"failed", "Failed"}}) {
        const auto nodes = report.at(list).get<std::vector<std::string>>();
        if (!nodes.empty()) text += fmt::format("\n{}: {}", heading, fmt::join(nodes, ", "));
    }
    return present(arguments, report, text);
}

}  // namespace sluice::cli
