#include "jobexecutor/outside/programs/command_executor.h"

#include "jobexecutor/outside/programs/child.h"

namespace sluice::jobexecutor {

runtime::Submission CommandExecutor::execute(const runtime::Work& work) {
    const StepConfig config(work);
    Order order = order_for(work, settings_.callback_url, queue_.folder_of(work.token));
    order.terms.timeout = config.timeout();
    if (work.calls_back) order.terms.settling = AttemptFolder::Settling::Callback;
    complete(order, work, config);
    return queue_.run(work.token, order);
}

std::string CommandExecutor::log_of(const std::string& token) const {
    return queue_.folder_of(token) / AttemptFolder::log_file;
}

void CommandExecutor::complete(Order& order, const runtime::Work& work, const StepConfig& config) const {
    order.arguments =
        listed_launch(settings_.commands, config.required_text("command"), config.texts("args"), work.node_id)
            .arguments;
}

}  // namespace sluice::jobexecutor
