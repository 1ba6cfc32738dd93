#include "compat/importer/simulation/attempts.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

#include "bpmn/model/process.h"
#include "bpmn/value/text.h"
#include "runtime/runs/setup.h"
#include "runtime/store/fields.h"

namespace sluice::importer {
namespace {

using namespace runtime;

constexpr std::size_t longest_id = 64;

/// SUCCESS or FAILED, in the standard's words or the application's, or else RUNNING.
std::string_view standard_status(const std::string& theirs, const simulation::Renames& renames) {
    std::string status = to_upper(theirs);
    for (const auto& [standard, renamed] : renames) {
        if (to_upper(renamed) == to_upper(theirs) && (standard == statuses::success || standard == statuses::failed))
            status = standard;
    }
    if (status == statuses::success) return statuses::success;
    return status == statuses::failed ? statuses::failed : statuses::running;
}

/// Sluice reads these texts as JSON.
void keep_as_json(Text& text) {
    if (text && !Json::accept(*text)) text = to_text(Json(*text));
}

class AttemptJoiner {
public:
    AttemptJoiner(Root& root, const Options& options, const Surroundings& surroundings)
        : root_(root), options_(options), surroundings_(surroundings) {}

    void join(SourceAttempts& by_token) {
        for (auto& [token, attempt] : by_token) all_.push_back(&describe(attempt));
        std::sort(all_.begin(), all_.end(), [](const Attempt* left, const Attempt* right) {
            // Without times, the one that is still running is the latest.
            return std::tuple(left->create_time, !left->is_final()) <
                   std::tuple(right->create_time, !right->is_final());
        });
        for (Attempt* attempt : all_) attempt->number = ++numbers_[{attempt->instance_id, attempt->node_id}];
        for (const Execution* token : root_.executions.all()) {
            if (token->node && token->node->chain && !token->loop_root && !token->is_instance()) settle(*token);
        }
        for (Attempt* attempt : all_) {
            const bool is_open = open_.contains(attempt);
            if (!is_open && !attempt->is_final()) attempt->status = statuses::cancelled;
            const Attempt& added = root_.attempts.insert(std::move(*attempt));
            if (!is_open) root_.attempts.remove(added);
        }
    }

private:
    /// Null if the instance has ended, and it or its model is gone.
    std::shared_ptr<const bpmn::Process> model_of(const Id& instance_id) const {
        const Execution* instance = root_.executions.find(instance_id);
        for (const PastInstance& past : root_.closed.instances) {
            if (past.id == instance_id) instance = &past;
        }
        try {
            return instance ? surroundings_.model(instance->definition_id) : nullptr;
        } catch (const Error& error) {
            if (error.fault() == Fault::Unavailable) throw;
            return nullptr;
        }
    }

    Attempt& describe(Attempt& attempt) const {
        store::Fields::check_text("async_task_id", attempt.id, longest_id);
        const auto model = model_of(attempt.instance_id);
        const bpmn::Node* node = model ? model->find(attempt.callback_node_id) : nullptr;
        const bpmn::Chain* chain = node ? node->chain : nullptr;
        attempt.node_id = chain ? chain->id : attempt.callback_node_id;
        if (chain && attempt.executor.empty()) attempt.executor = handling_of(*chain, &options_.handlers).executor;
        attempt.status = standard_status(attempt.status, options_.statuses);
        keep_as_json(attempt.request);
        keep_as_json(attempt.result);
        return attempt;
    }

    void settle(const Execution& token) {
        const bpmn::Chain& chain = *token.node->chain;
        if (token.node == chain.submit) return open_new(token, chain);
        if (token.node != chain.wait && token.node != chain.check) return;
        Attempt* attempt = latest_for(token, chain);
        if (!attempt) {
            if (token.node == chain.wait)
                surroundings_.notice(
                    "A step awaits a callback and has no row in async_task_record: only a trigger moves it");
            return;
        }
        open_.insert(attempt);
        attempt->execution_id = token.id;
        attempt->callback_node_id = chain.wait->id;
        if (!attempt->run_id) attempt->run_id = run_id_of(root_, token);
        if (token.node == chain.check && !attempt->is_final()) attempt->status = reported_status(token);
        if (token.node == chain.wait && attempt->is_final()) {
            attempt->status = statuses::running;
            surroundings_.notice("A callback was recorded but did not move its step: send it again");
        }
    }

    /// What the application's callback left in the variables.
    std::string_view reported_status(const Execution& token) const {
        for (const Execution* at = &token; at; at = root_.parent_of(*at)) {
            const Variable* status = root_.variables.first_of(at->id, "ReceivetaskCallbackeStatus");
            if (status && standard_status(status->value.to_string(), options_.statuses) == statuses::success)
                return statuses::success;
            if (status) break;
        }
        return statuses::failed;
    }

    /// The token's own, or else one of that step that no other token has.
    Attempt* latest_for(const Execution& token, const bpmn::Chain& chain) const {
        Attempt* unclaimed = nullptr;
        for (auto each = all_.rbegin(); each != all_.rend(); ++each) {
            Attempt* attempt = *each;
            if (attempt->instance_id != token.instance_id || attempt->node_id != chain.id || open_.contains(attempt))
                continue;
            if (attempt->execution_id == token.id) return attempt;
            const Execution* holder = root_.executions.find(attempt->execution_id);
            if (!unclaimed && !(holder && holder->node && holder->node->chain == &chain)) unclaimed = attempt;
        }
        return unclaimed;
    }

    /// Flowable has not submitted the work, or that was rolled back. In Sluice the attempt is opened before its job
    /// runs.
    void open_new(const Execution& token, const bpmn::Chain& chain) {
        Attempt attempt;
        attempt.id = new_secret();
        attempt.execution_id = token.id;
        attempt.instance_id = token.instance_id;
        attempt.root_id = token.root_id;
        attempt.node_id = chain.id;
        attempt.callback_node_id = chain.wait ? chain.wait->id : "";
        attempt.executor = handling_of(chain, &options_.handlers).executor;
        attempt.status = statuses::init;
        attempt.run_id = run_id_of(root_, token);
        attempt.number = ++numbers_[{token.instance_id, chain.id}];
        attempt.create_time = attempt.update_time = surroundings_.now;
        root_.attempts.insert(std::move(attempt));
    }

    Root& root_;
    const Options& options_;
    const Surroundings& surroundings_;
    /// Oldest first.
    std::vector<Attempt*> all_;
    std::set<const Attempt*> open_;
    /// By instance and drawn node.
    std::map<std::pair<Id, std::string>, int> numbers_;
};

}  // namespace

void add_attempts(SourceAttempts& attempts, Root& root, const Options& options, const Surroundings& surroundings) {
    AttemptJoiner(root, options, surroundings).join(attempts);
}

}  // namespace sluice::importer
