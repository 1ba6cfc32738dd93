#include "compat/importer/definitions.h"

#include <set>

#include "bpmn/load/finding.h"
#include "compat/importer/source/definitions.h"
#include "runtime/commands/checks.h"
#include "runtime/runs/drawing.h"
#include "runtime/store/runs.h"

namespace sluice::importer {
namespace {

/// Once their files are this long together, the models are dropped and loaded again as they are needed.
constexpr std::size_t most_model_bytes = std::size_t{32} << 20U;

std::shared_ptr<const bpmn::Process> load(const bpmn::Resource& resource, const std::string& key,
                                          const Options& options) {
    for (const bpmn::LoadedProcess& loaded : bpmn::load({resource}, options.bindings.aliases)) {
        if (loaded.process->key == key) return loaded.process;
    }
    fail(Fault::Invalid, "{} has no executable process '{}'", resource.name, key);
}

void add_findings(const SourceDefinition& definition, const Options& options, DefinitionReview& review) {
    runtime::Checked checked =
        runtime::check_upload(definition.resource.name, definition.resource.content, options.handlers);
    if (!options.has_bridge) runtime::warn_of_unbound(checked, &options.bindings);
    for (const bpmn::Finding& warning : checked.warnings) review.warnings.push_back(warning.to_string());
    std::set<std::string> needs;
    for (const bpmn::Need& need : checked.needs) needs.insert(fmt::format("{} {}", need.kind, need.place.message));
    review.needs.assign(needs.begin(), needs.end());
}

}  // namespace

Definitions::Definitions(const Transfer& transfer) : transfer_(transfer) {
    const std::int64_t total = transfer.source.count(transfer.source.table("act_re_procdef"));
    each_definition(transfer.source, [&](const SourceDefinition& definition) {
        transfer.options.progress("Checking definitions", static_cast<std::int64_t>(known_.size()), total);
        learn(definition);
    });
    drop_needs_that_are_met();
}

void Definitions::drop_needs_that_are_met() {
    std::set<std::string> met;
    for (const auto& [id, known] : known_) met.insert("process " + known.key);
    std::vector<DefinitionReview>& reviews = transfer_.report.definitions;
    for (DefinitionReview& review : reviews)
        std::erase_if(review.needs, [&](const std::string& need) { return met.contains(need); });
    std::erase_if(reviews, [](const DefinitionReview& review) {
        return review.problems.empty() && review.warnings.empty() && review.needs.empty();
    });
}

void Definitions::learn(const SourceDefinition& definition) {
    Known& known = known_[definition.id] = {definition.key, definition.resource_id, definition.resource.name};
    DefinitionReview review{definition.id, definition.running};
    try {
        const auto process = load(definition.resource, definition.key, transfer_.options);
        known.history = process->history;
        known.has_chains = !process->chains.empty();
        if (known.has_chains)
            transfer_.load.add(runtime::store::save_drawing(definition.id, runtime::drawing_of(*process)));
    } catch (const bpmn::InvalidModel& invalid) {
        for (const bpmn::Finding& problem : invalid.problems) review.problems.push_back(problem.to_string());
    } catch (const Error& error) {
        if (error.fault() == Fault::Unavailable) throw;
        review.problems.emplace_back(error.what());
    }
    if (definition.of_version_5 && definition.running > 0)
        review.problems.emplace_back("Flowable runs it as version 5 did, with execution trees of another shape");
    if (!review.problems.empty()) known.problem = review.problems.front();

    if (!definition.newest && definition.running == 0) {
        if (!review.problems.empty())
            transfer_.report.notices.add("Sluice cannot load this old definition; its history is kept", definition.id);
        return;
    }
    if (review.problems.empty()) add_findings(definition, transfer_.options, review);
    transfer_.report.definitions.push_back(std::move(review));
}

std::shared_ptr<const bpmn::Process> Definitions::model(const runtime::Id& id) {
    if (const auto loaded = models_.find(id); loaded != models_.end()) return loaded->second;
    const auto found = known_.find(id);
    if (found == known_.end()) fail(Fault::Invalid, "The definition '{}' is no longer deployed", id);
    const Known& known = found->second;
    if (!known.problem.empty()) fail(Fault::Invalid, "Sluice cannot load the definition '{}': {}", id, known.problem);

    const bpmn::Resource resource{known.resource_name,
                                  transfer_.source.bytes("act_ge_bytearray", known.resource_id).value_or("")};
    if (model_bytes_ > most_model_bytes) {
        models_.clear();
        model_bytes_ = 0;
    }
    model_bytes_ += resource.content.size();
    return models_[id] = load(resource, known.key, transfer_.options);
}

bool Definitions::has_long_running_steps(const runtime::Id& id) const {
    const auto found = known_.find(id);
    return found != known_.end() && found->second.has_chains;
}

bpmn::HistoryLevel Definitions::history_level(const runtime::Id& id) const {
    const auto found = known_.find(id);
    const bpmn::HistoryLevel usual = transfer_.options.history_level;
    return found == known_.end() ? usual : found->second.history.value_or(usual);
}

}  // namespace sluice::importer
