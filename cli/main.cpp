#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>

#include "cli/check.h"
#include "cli/client/verbs.h"
#include "cli/cluster.h"
#include "cli/demo.h"
#include "cli/import.h"
#include "cli/logging.h"
#include "cli/node.h"
#include "runtime/log.h"

namespace sluice::cli {
namespace {

/// A job that is still calling the outside after this long runs again once its lease has expired.
constexpr std::chrono::seconds grace{20};

/// Must come before any thread starts, so that only `sigwait` sees them.
sigset_t block_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    return signals;
}

void stop(std::optional<Node>& node, std::optional<Cluster>& cluster) {
    log::info("Stopping");
    const std::future<void> stopped = std::async(std::launch::async, [&] { node.reset(); });
    if (stopped.wait_for(grace) == std::future_status::ready) return;
    log::warn("Some work is still running after {} s. Its jobs will run again.", grace.count());
    cluster.reset();
    std::_Exit(EXIT_SUCCESS);
}

void serve(Invocation invocation) {
    const sigset_t signals = block_stop_signals();
    Settings& settings = invocation.settings;
    const bool is_demo = invocation.action == Invocation::Action::Demo;
    start_logging(settings.log_level);
    if (is_demo) prepare_demo(settings);

    std::optional<Cluster> cluster;
    if (settings.database.empty()) settings.database = cluster.emplace(settings.data).url();
    const runtime::Clock clock;
    std::optional<Node> node;
    node.emplace(settings, clock);
    log::info("Serving at {}", node->address());
    // Not in the log, which others may collect.
    if (node->generated_password())
        fmt::print("The password of admin is {}. It is not shown again.\n", *node->generated_password());
    if (is_demo) run_demo(*node, settings, !invocation.exit_after_demo);
    std::fflush(stdout);

    int received = 0;
    if (!invocation.exit_after_demo) sigwait(&signals, &received);
    stop(node, cluster);
}

int run(Invocation invocation) {
    if (invocation.action == Invocation::Action::Client) return run_verb(invocation.verb, {invocation.arguments});
    if (invocation.action == Invocation::Action::Import) return run_import(invocation.settings, {invocation.arguments});
    if (invocation.action == Invocation::Action::Check) return run_check(invocation);
    serve(std::move(invocation));
    return EXIT_SUCCESS;
}

}  // namespace
}  // namespace sluice::cli

int main(int argc, char** argv) {
    try {
        return sluice::cli::run(sluice::cli::read_invocation(argc, argv));
    } catch (const sluice::cli::Exit& exit) {
        return exit.status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "sluice: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
