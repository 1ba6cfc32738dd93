#include "files/place.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "files/lineage.h"
#include "runtime/commands/runs.h"
#include "runtime/commands/tenants.h"
#include "runtime/rewind/drawn.h"
#include "runtime/runs/setup.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/roots.h"
#include "runtime/store/steps.h"

namespace sluice::files {
namespace {

namespace store = runtime::store;
using runtime::Attempt;
using runtime::Engine;
using runtime::Execution;
using runtime::Id;
using runtime::Text;

/// A node's settings: its parameters, which beat its config.
class Options {
public:
    explicit Options(const runtime::Work& work) : sources_{parse_json(work.params), parse_json(work.config)} {}

    /// As the node's next attempt would have them. `node` is null if the run's definition is not known yet.
    Options(Engine& engine, const store::NodeKey& key, const bpmn::Node* node) {
        store::Database& database = engine.database();
        sources_.push_back(parse_json(store::node_parameters(database, key).value_or("{}")));
        sources_.push_back(parse_json(store::run_by_id(database, key.run_id).parameters));
        const auto add_config = [&](const bpmn::Chain& step) {
            sources_.push_back(parse_json(runtime::handling_of(step, engine.handlers.get()).config.text()));
        };
        const auto* task = node ? std::get_if<bpmn::UserTask>(&node->details) : nullptr;
        if (node && node->chain) {
            add_config(*node->chain);
        } else if (task && !task->config.is_null()) {
            add_config({.pre_expanded = task->pre_expanded, .config = task->config});
        }
    }

    /// A number or Boolean is taken as text, and an empty text as none.
    [[nodiscard]] Text text(const char* name) const {
        for (const Json& source : sources_) {
            const auto found = source.find(name);
            if (found == source.end() || found->is_null() || *found == "") continue;
            if (found->is_structured()) fail(Fault::Invalid, "Expected a text for '{}'", name);
            return found->is_string() ? found->get<std::string>() : to_text(*found);
        }
        return std::nullopt;
    }

    void apply(Place& place) const {
        place.input_id = text("inputDirId");
        place.slot.output_id = text("outputDirId");
        place.pattern = text("inputPattern");
        place.links_inputs = text("linkInputs") == "true";
    }

private:
    std::vector<Json> sources_;
};

[[noreturn]] void refuse_ended(const Attempt& attempt) {
    fail(Fault::Conflict, "This attempt of '{}' has ended or was abandoned", attempt.node_id);
}

const bpmn::Node& require_task(const bpmn::Node* node, const Address& address) {
    if (!node || !Lineage::has_directories(*node))
        fail(Fault::NotFound, "The run has no task {}", quote(address.node_id));
    return *node;
}

/// Visits are numbered within a root, and a run that is started again has a new root.
std::string attempt_name(const Execution& outermost, int visit) {
    return fmt::format("{:013}-{:08}", outermost.start_time.time_since_epoch().count(), visit);
}

/// A root, running or ended, as the database has it now.
class Snapshot {
public:
    Snapshot(Engine& engine, const Id& root_id)
        : engine_(engine),
          stored_(load(engine, root_id)),
          instance_(instance(root_id)),
          model_(engine.model(*stored_.root, instance_.definition_id)),
          trail_(engine, *stored_.root, stored_.packs),
          lineage_(trail_, model_, model_.find(instance_.start_activity_id)),
          run_id_(read_run_id()) {
        // A job can set the variable `runId`, which must not lead into another tenant's directories.
        if (!instance_.tenant.empty()) runtime::require_own_or_new_run(engine, run_id_, instance_.tenant);
    }

    [[nodiscard]] Place of_attempt(const Attempt& attempt, const runtime::Work* work) const {
        const Execution* token = stored_.root->executions.find(attempt.execution_id);
        if (!token || !stored_.root->attempts.find(attempt.id)) refuse_ended(attempt);
        const Stay stay = lineage_.stay_at(*trail_.find(token->visit.number));
        return describe(stay, *token->node, work ? Options(*work) : options(stay));
    }

    [[nodiscard]] Place of_node(Id instance_id, const Address& address) const {
        const bpmn::Node* node = model_of(instance_id).find(address.node_id);
        if (const Id called = node ? Id() : lineage_.instance_at(address.node_id); !called.empty()) {
            instance_id = called;
            node = model_of(called).find(address.node_id);
        }
        require_task(node, address);
        std::vector<Stay> stays = lineage_.stays_at(instance_id, runtime::drawn_id(*node));
        if (address.round) {
            std::erase_if(stays, [&](const Stay& stay) {
                return fmt::format("{}", fmt::join(stay.rounds, ".")) != *address.round;
            });
            if (stays.empty()) fail(Fault::NotFound, "'{}' has no round {}", node->id, quote(*address.round));
        }
        const Stay stay =
            stays.empty() ? Stay{runtime::drawn_id(*node), instance_id, lineage_.calls_to(instance_id)} : stays.front();
        Place place = describe(stay, *node, options(stay));
        place.lacks_round = stays.size() > 1;
        return place;
    }

    [[nodiscard]] std::vector<Place> user_tasks() const {
        std::vector<Place> places;
        for (const runtime::Task* task : stored_.root->tasks.all()) {
            const Execution* token = stored_.root->executions.find(task->execution_id);
            if (!token || !token->visit.open || token->node->chain) continue;
            const Stay stay = lineage_.stay_at(*trail_.find(token->visit.number));
            places.push_back(describe(stay, *token->node, options(stay)));
        }
        return places;
    }

private:
    static store::RootWithPast load(Engine& engine, const Id& root_id) {
        store::RootWithPast stored = store::load_with_past(engine.database(), root_id);
        engine.bind_models(*stored.root);
        return stored;
    }

    [[nodiscard]] Execution instance(const Id& id) const {
        if (const Execution* running = stored_.root->executions.find(id)) return *running;
        return store::get(engine_.database(), store::past_instances(), id);
    }

    [[nodiscard]] const bpmn::Process& model_of(const Id& instance_id) const {
        return instance_id == instance_.id ? model_ : engine_.model(*stored_.root, definition_of(instance_id));
    }

    [[nodiscard]] Id definition_of(const Id& instance_id) const {
        if (instance_id == instance_.id) return instance_.definition_id;
        const Execution* running = stored_.root->executions.find(instance_id);
        return running ? running->definition_id : trail_.definition_of(instance_id);
    }

    [[nodiscard]] std::string read_run_id() const {
        Value value;
        if (const runtime::Variable* variable = stored_.root->variables.first_of(instance_.id, "runId")) {
            value = variable->value;
        } else if (stored_.root->executions.empty()) {
            for (const runtime::Variable& past :
                 store::past_variables(engine_.database(), instance_.id, instance_.id)) {
                if (past.name == "runId") value = past.value;
            }
        }
        if (!value.is_null() && !value.to_string().empty()) return value.to_string();
        // The history level may have kept no variables.
        const auto run =
            stored_.root->executions.empty() ? store::locate(engine_.database(), instance_.id) : std::nullopt;
        return run && !run->run_id.empty() ? run->run_id : instance_.id;
    }

    [[nodiscard]] Options options(const Stay& stay) const {
        const bpmn::Node* node = model_of(stay.instance_id).find(stay.node_id);
        const store::NodeKey key{definition_of(stay.instance_id), run_id_, stay.node_id};
        return {engine_, key, node};
    }

    [[nodiscard]] std::string attempt_of(const Stay& stay) const {
        return stay.visit == 0 ? "" : attempt_name(instance_, stay.visit);
    }

    [[nodiscard]] Slot slot_of(const Stay& stay) const {
        return {stay.node_id, stay.calls, stay.rounds, std::nullopt, attempt_of(stay)};
    }

    [[nodiscard]] Place describe(const Stay& stay, const bpmn::Node& node, const Options& own) const {
        Place place{.run_id = run_id_, .instance_id = stay.instance_id, .slot = slot_of(stay)};
        own.apply(place);
        const bool reached = stay.step && !stay.step->undone;
        place.outdated = stay.step && (!reached || stay.visit == 0);
        if (reached) place.execution_id = stay.step->execution_id;
        if (const runtime::Task* task = reached ? stored_.root->tasks.first_of(place.execution_id) : nullptr) {
            if (stay.step->state == runtime::Trail::State::Open) place.assignee = task->assignee;
        }
        for (const Stay& open : lineage_.open_stays_at(stay.node_id)) place.running.push_back(attempt_of(open));
        if (!place.pattern) return place;

        for (const Stay& before :
             reached ? lineage_.predecessors(stay) : lineage_.expected_predecessors(stay.instance_id, node)) {
            Slot& slot = place.predecessors.emplace_back(slot_of(before));
            if (before.visit == 0) slot.output_id = options(before).text("outputDirId");
        }
        return place;
    }

    Engine& engine_;
    store::RootWithPast stored_;
    Execution instance_;
    const bpmn::Process& model_;
    runtime::Trail trail_;
    Lineage lineage_;
    std::string run_id_;
};

/// Most attempts take no outputs, and are alone at a top-level node. The root in memory says all about those, which
/// spares a large run reading its whole path for each. Empty for any other.
std::optional<Place> place_from_memory(runtime::Command& command, const Attempt& attempt, const runtime::Work& work) {
    const runtime::Root& root = command.root(attempt.root_id);
    const Execution* token = root.attempts.find(attempt.id) ? root.executions.find(attempt.execution_id) : nullptr;
    if (!token || token->parent_id != root.id || token->node != token->node->chain->submit) return std::nullopt;
    const auto is_rival = [&](const Execution& other) {
        return &other != token && other.node && other.node->chain == token->node->chain;
    };
    const Execution& outermost = root.instance_of(*token);
    // Only a Snapshot checks that the runId is the tenant's.
    if (!outermost.tenant.empty()) return std::nullopt;
    Place place{.run_id = runtime::run_id_of(root, outermost),
                .instance_id = root.id,
                .slot = {.node_id = attempt.node_id, .attempt = attempt_name(outermost, token->visit.number)}};
    Options(work).apply(place);
    if (place.pattern || place.run_id.empty() || root.executions.first_where(root.id, is_rival)) return std::nullopt;
    return place;
}

std::optional<store::Located> find_run(Engine& engine, const std::string& id) {
    try {
        return runtime::locate(engine, id);
    } catch (const Error& error) {
        if (error.fault() != Fault::NotFound) throw;
        return std::nullopt;
    }
}

/// For a run with no instance to look at: it has not started, or has left no history.
Place without_instance(Engine& engine, const Address& address, const std::optional<store::Located>& run) {
    const runtime::DefinitionPtr definition = run ? engine.catalogue()->by_id(run->definition_id) : nullptr;
    const runtime::ModelPtr model = definition ? engine.models().of(*definition) : nullptr;
    const bpmn::Node* node = model ? &require_task(model->find(address.node_id), address) : nullptr;
    Place place{.run_id = run && !run->run_id.empty() ? run->run_id : address.id,
                .run_exists = run.has_value(),
                .slot = {node ? runtime::drawn_id(*node) : address.node_id}};
    Options(engine, {definition ? definition->id : "", place.run_id, place.slot.node_id}, node).apply(place);
    return place;
}

}  // namespace

Place locate(Engine& engine, const Address& address) {
    for (const std::string& id : {address.id, address.node_id, address.token.value_or("")}) {
        if (printable(id) != id) fail(Fault::Invalid, "The id {} is not UTF-8 text", quote(id));
    }
    store::Database& database = engine.database();
    const std::optional<store::Located> run = find_run(engine, address.id);
    const Id root_id = run ? store::root_of_past_instance(database, run->instance_id) : Id();
    if (address.token) {
        const std::optional<Attempt> attempt = store::attempt_by_token(database, *address.token);
        if (!attempt || attempt->node_id != address.node_id) {
            fail(Fault::NotFound, "No attempt of {} has this asyncTaskId", quote(address.node_id));
        }
        if (attempt->gone || attempt->is_final() || attempt->root_id != root_id) refuse_ended(*attempt);
        return Snapshot(engine, root_id).of_attempt(*attempt, nullptr);
    }
    return root_id.empty() ? without_instance(engine, address, run)
                           : Snapshot(engine, root_id).of_node(run->instance_id, address);
}

std::optional<Place> locate(Engine& engine, const runtime::Work& work) {
    const std::optional<Attempt> attempt = store::attempt_by_token(engine.database(), work.token);
    if (!attempt) return std::nullopt;
    const std::optional<Place> simple =
        engine.run({}, [&](runtime::Command& command) { return place_from_memory(command, *attempt, work); });
    return simple ? *simple : Snapshot(engine, attempt->root_id).of_attempt(*attempt, &work);
}

std::vector<Place> locate_user_tasks(Engine& engine, const Id& root_id) {
    return Snapshot(engine, root_id).user_tasks();
}

}  // namespace sluice::files
