#include "jobexecutor/outside/programs/supervisor.h"

#include <re2/re2.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "bpmn/embedded.h"
#include "bpmn/error.h"
#include "jobexecutor/outside/step.h"
#include "runtime/commands/steps.h"

namespace sluice::jobexecutor {
namespace {

namespace fs = std::filesystem;
using Mark = AttemptFolder::Mark;

constexpr const char* status_file = ".status";
constexpr const char* result_file = "result.json";
/// A shell's status for a program that a signal ended is the signal's number plus this.
constexpr int signalled = 128;
/// Linux limits the size of an environment. What does not fit is in the input file only.
constexpr std::size_t max_variable_bytes = 4096;
constexpr std::size_t max_parameter_variables = 200;

std::string records(const std::vector<std::string>& texts) {
    std::string joined;
    for (const std::string& text : texts) joined += text + '\0';
    return joined;
}

std::vector<std::string> parameter_variables(const std::string& params) {
    static const RE2 plain_name(R"(\w{1,100})");
    std::vector<std::string> variables;
    const Json parameters = parse_json(params.empty() ? "{}" : params);
    for (const auto& [name, value] : parameters.items()) {
        if (value.is_null() || value.is_structured() || !RE2::FullMatch(name, plain_name)) continue;
        const std::string text = value.is_string() ? value.get<std::string>() : to_text(value);
        if (text.size() > max_variable_bytes || text.find('\0') != std::string::npos) continue;
        variables.push_back(fmt::format("SLUICE_PARAM_{}={}", name, text));
        if (variables.size() == max_parameter_variables) break;
    }
    return variables;
}

/// A link is not followed, since it could show a file that only Sluice may read.
std::optional<std::string> read_result(const fs::path& path) {
    const fs::file_status status = fs::symlink_status(path);
    if (!fs::exists(status)) return std::nullopt;
    if (!fs::is_regular_file(status)) fail(Fault::Invalid, "it is not a plain file");
    if (fs::file_size(path) > max_result_bytes) fail(Fault::Invalid, "it has more than {} bytes", max_result_bytes);
    const std::ifstream file(path, std::ios::binary);
    if (!file) fail(Fault::Invalid, "Sluice may not read it");
    std::ostringstream text;
    text << file.rdbuf();
    return to_text(parse_json(text.str()));
}

}  // namespace

std::string_view supervisor_script() { return embedded::executor_scripts().at("supervise.sh"); }

Order order_for(const runtime::Work& work, const std::string& callback_url, const fs::path& folder) {
    Order order{.directory = folder,
                .environment = parameter_variables(work.params),
                .input = submission(work, callback_url),
                .terms = {.node_id = work.node_id, .output_dir = work.output_dir}};
    order.environment.insert(order.environment.end(),
                             {"SLUICE_ASYNC_TASK_ID=" + work.token, "SLUICE_CALLBACK_URL=" + callback_url,
                              "SLUICE_PROCESS_INSTANCE_ID=" + work.instance_id, "SLUICE_NODE_ID=" + work.node_id,
                              "SLUICE_INPUT_DIR=" + work.input_dir, "SLUICE_OUTPUT_DIR=" + work.output_dir,
                              "SLUICE_WORK_FILE=" + (folder / AttemptFolder::input_file).string()});
    return order;
}

void write_order(const AttemptFolder& folder, const Order& order) {
    folder.set_terms(order.terms);
    folder.write(AttemptFolder::input_file, order.input);
    folder.write(".arguments", records({order.directory}) + records(order.arguments));
    folder.write(".environment", records(order.environment));
    if (folder.has(Mark::Failed) && !order.terms.output_dir.empty()) {
        fs::remove(fs::path(order.terms.output_dir) / result_file);
    }
    folder.erase(status_file);
    for (const Mark mark : {Mark::Stopped, Mark::Overdue, Mark::Failed}) folder.clear(mark);
}

std::optional<int> exit_status(const AttemptFolder& folder) {
    int status = 0;
    if (!RE2::FullMatch(folder.read(status_file), "(\\d+)\n", &status)) return std::nullopt;
    return status;
}

std::string describe_exit(int status) {
    if (status <= signalled || status >= signalled + NSIG) return fmt::format("exited with status {}", status);
    return fmt::format("was ended by signal {} (status {})", status - signalled, status);
}

runtime::Callback success_of(const AttemptFolder& folder) {
    const AttemptFolder::Terms terms = folder.terms();
    runtime::Callback success{folder.token(), std::string(runtime::statuses::success)};
    try {
        if (!terms.output_dir.empty()) success.result = read_result(fs::path(terms.output_dir) / result_file);
    } catch (const std::exception& error) {
        return failure_of(folder, fmt::format("The {} of '{}' is unusable: {}", result_file, terms.node_id,
                                              quotable(error.what(), folder.token())));
    }
    return success;
}

runtime::Callback failure_of(const AttemptFolder& folder, std::string_view sentence) {
    return {folder.token(), std::string(runtime::statuses::failed), folder.describe_failure(sentence)};
}

void deliver(const EngineLink& engine, const AttemptFolder& folder, const runtime::Callback& callback) {
    try {
        if (!folder.has(Mark::Cancelled)) engine.call_back(callback);
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
    }
}

}  // namespace sluice::jobexecutor
