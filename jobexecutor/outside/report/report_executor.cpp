#include "jobexecutor/outside/report/report_executor.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "bpmn/embedded.h"

namespace sluice::jobexecutor {
namespace {

/// The distribution's python3-docx is for this interpreter, and not for another that comes first in PATH.
constexpr const char* system_python = "/usr/bin/python3";

}  // namespace

void ReportExecutor::complete(Order& order, const runtime::Work& work, const StepConfig& config) const {
    if (config.text("command")) {
        CommandExecutor::complete(order, work, config);
    } else {
        order.arguments = {std::filesystem::exists(system_python) ? system_python : "python3", "-c",
                           std::string(embedded::executor_scripts().at("report.py"))};
    }
    if (work.calls_back) order.terms.settling = AttemptFolder::Settling::Exit;

    Json input = parse_json(order.input);
    input["config"] = parse_json(work.config.empty() ? "{}" : work.config);
    input["runId"] = work.run_id;
    input["run"] = parse_json(engine_.summarise(work.instance_id));
    order.input = to_text(input);
}

}  // namespace sluice::jobexecutor
