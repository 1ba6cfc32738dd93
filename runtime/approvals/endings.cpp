#include "runtime/approvals/endings.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/people.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/outside.h"
#include "runtime/webhooks/webhooks.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t longest_answer = 1000;
constexpr std::chrono::seconds callback_timeout{30};

LogEntry& log_termination(Run& run, const Execution& at, const Text& reason) {
    People affected = holders_below(run, outermost(run));
    affected.push_back(outermost(run).start_user.value_or(""));
    return write_log(run, at, actions::terminate, reason, distinct(std::move(affected)));
}

std::string callback_body(Run& run, const Execution& instance, const Text& reason) {
    const std::string_view outcome = outcomes::in(reason);
    const std::string text = reason.value_or("");
    JsonWriter out;
    out.begin_object().field("action", "rollback").field("status", outcome.empty() ? statuses::cancelled : outcome);
    out.field_or_null("reason", outcome.empty() ? text : text.substr(std::min(text.size(), outcome.size() + 2)));
    out.field("processInstanceId", instance.id).field("processDefinitionId", instance.definition_id);
    out.field("businessKey", instance.business_key).key("variables").begin_object();
    for (const auto& [name, value] : all_variables(run, instance)) value.write(out.key(name));
    return out.end_object().end_object().take();
}

}  // namespace

void cut_short(Run& run, std::string_view outcome, const Text& reason) {
    const std::string word(outcome);
    discard(run, outermost(run),
            Ending::cancellation(reason ? word + ": " + abbreviate(*reason, longest_reason) : word));
}

void terminate(Run& run, const Execution& at, const Text& reason) {
    log_termination(run, at, reason);
    cut_short(run, outcomes::terminated, reason);
}

void terminate_by_rule(Run& run, const Execution& at, const std::string& reason) {
    log_termination(run, at, abbreviate(reason, longest_reason)).user.reset();
    cut_short(run, outcomes::terminated, reason);
}

void order_end_callback(Run& run, const Execution& instance, const Text& reason) {
    const bpmn::Expression& url = instance.process->rules->end_callback;
    if (!url || run.quiet) return;
    Json payload{{"literal", url.literal_prefix()}, {"body", callback_body(run, instance, reason)}};
    try {
        payload["url"] = evaluate_text(run, url, instance).value_or("");
    } catch (const Error& error) {
        // The instance ends all the same, and the dead letter keeps what was to be sent.
        if (error.fault() != Fault::Execution) throw;
        payload["problem"] = error.what();
    }
    Job job = new_job(run.command, end_callback_handler);
    job.configuration = instance.id;
    job.element_id = instance.process->key;
    job.tenant = instance.tenant;
    job.payload = to_text(payload);
    send_patiently(run.command, std::move(job));
}

void send_end_callback(Command& command, const Job& job) {
    const Json payload = parse_json(job.payload.value_or(""));
    if (payload.contains("problem")) throw FinalFailure(payload["problem"]);
    const HttpRequest request{
        .method = "POST",
        .url = payload["url"],
        .literal_prefix = payload["literal"],
        .headers = {{"Content-Type", "application/json"}, {"Idempotency-Key", job.correlation_id}},
        .body = payload["body"],
        .timeout = callback_timeout,
        .follow_redirects = false};
    command.call_outside(job.element_id, [&outside = command.outside(), request](const std::string& /*key*/) {
        const HttpResponse response = outside.http(request);
        if (response.status / 100 != 2) {
            fail(Fault::Execution, "The endCallback answered {}: {}", response.status,
                 abbreviate(printable(response.body), longest_answer));
        }
        return std::string();
    });
}

}  // namespace sluice::runtime
