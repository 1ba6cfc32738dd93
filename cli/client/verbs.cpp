#include "cli/client/verbs.h"

#include <algorithm>
#include <exception>

#include "cli/client/actions.h"
#include "cli/client/terminal.h"

namespace sluice::cli {
namespace {

using Kind = Parameter::Kind;

constexpr Parameter run{"RUN", Kind::Required, "A run's id, or a process instance's"};
constexpr Parameter node{"NODE", Kind::Required, "A node's id, as drawn"};
constexpr Parameter reason{"--reason", Kind::Optional, "Why, for the log of repairs"};

/// Secrets have no flag, because others can read a command line.
Verb signed_in(Verb verb) {
    verb.parameters.insert(
        verb.parameters.end(),
        {{"--url", Kind::Optional, "The server; http://127.0.0.1:8080 by default", "SLUICE_URL"},
         {"--user", Kind::Optional, "admin by default. Set SLUICE_PASSWORD, or else SLUICE_TOKEN", "SLUICE_USER"},
         {"--json", Kind::Switch, "Print the server's answer as JSON"}});
    return verb;
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view name) const {
    const auto found = given.find(name);
    return found == given.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::find(std::string_view name) const {
    const std::vector<std::string> values = all(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

const std::vector<Verb>& all_verbs() {
    static const std::vector<Verb> verbs{
        signed_in({"deploy",
                   "Deploy a model or an archive, or save a template",
                   {{"FILE", Kind::Required, "A .bpmn, .bpmn20.xml, .zip or .bar file, or a template's .json"},
                    {"--template", Kind::Optional, "The uuid of the template that this is a new version of"}},
                   actions::deploy}),
        signed_in({"start",
                   "Start a run, and print its id",
                   {{"FLOW", Kind::Required, "A template's uuid or name, or a process definition's key or id"},
                    {"--param", Kind::List, "NAME=VALUE, where the value is JSON or else text"},
                    {"--params", Kind::Optional, "A file with a JSON object of parameters"},
                    {"--at", Kind::Optional, "The node to start at"},
                    {"--run-id", Kind::Optional, "The run's id, under which parameters and files may be waiting"},
                    {"--watch", Kind::Switch, "Go on as status --watch does"}},
                   actions::start}),
        signed_in({"status",
                   "Show a run's nodes and progress",
                   {run, {"--watch", Kind::Switch, "Keep it up to date until the run ends or can go no further"}},
                   actions::status}),
        signed_in({"logs",
                   "Print the log of a node's latest attempt",
                   {run, node, {"--follow", Kind::Switch, "Go on printing until the node has finished"}},
                   actions::logs}),
        signed_in({"continue", "Confirm a node that waits for a user", {run, node}, actions::continue_node}),
        signed_in({"retry", "Run a failed node again", {run, node, reason}, actions::retry}),
        signed_in({"force-pass", "Go on as if a failed node had succeeded", {run, node, reason}, actions::force_pass}),
        signed_in({"rewind",
                   "Go back to a node, and run all that follows it again",
                   {run,
                    node,
                    reason,
                    {"--dry-run", Kind::Switch, "Only tell what would happen"},
                    {"--all-branches", Kind::Switch, "Also restart the other unfinished branches"}},
                   actions::rewind}),
        signed_in({"cancel",
                   "End a run, and stop its running work",
                   {run, {"--reason", Kind::Optional, "Kept in its history"}},
                   actions::cancel}),
        signed_in({"dead-letters",
                   "List the steps that have failed and wait for an operator",
                   {{"RUN", Kind::Optional, "Only those of this run"}},
                   actions::dead_letters}),
        {"callback",
         "Report a step's result, and keep trying until the server has it",
         {{"--status", Kind::Optional, "SUCCESS (the default), FAILED or RUNNING"},
          {"--message", Kind::Optional, "What to tell the run's user"},
          {"--result", Kind::Optional, "A file whose text becomes the step's resultJson"},
          {"--url", Kind::Optional, "The step's callbackUrl", "SLUICE_CALLBACK_URL"},
          {"--task-id", Kind::Optional, "The step's asyncTaskId", "SLUICE_ASYNC_TASK_ID"},
          {"--spool", Kind::Optional, "Where results wait; ~/.local/state/sluice/callbacks by default", "SLUICE_SPOOL"},
          {"--timeout", Kind::Number, "Seconds after which to leave the result to a later call"}},
         actions::call_back},
    };
    return verbs;
}

int run_verb(std::string_view name, const Arguments& arguments) {
    const auto named = [&](const Verb& verb) { return verb.name == name; };
    try {
        return std::find_if(all_verbs().begin(), all_verbs().end(), named)->run(arguments);
    } catch (const Failure& failure) {
        complain(failure.message);
        return failure.status;
    } catch (const std::exception& error) {
        complain(error.what());
        return exits::refused;
    }
}

}  // namespace sluice::cli
