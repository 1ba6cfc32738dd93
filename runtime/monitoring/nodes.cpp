#include "runtime/monitoring/nodes.h"

#include "runtime/monitoring/search.h"
#include "runtime/rewind/drawn.h"
#include "runtime/store/monitoring/definitions.h"

namespace sluice::runtime {
namespace {

using bpmn::Kind;

/// Of running instances, and of completed ones.
constexpr int sample_size = 100;

bool is_wrapper(const bpmn::Node& node) { return node.chain && node.chain->wrapper == &node; }

/// A token at a boundary or start event only listens, and one at a wrapper has another within it.
bool is_a_place(const bpmn::Node& node) {
    return node.kind != Kind::BoundaryEvent && node.kind != Kind::StartEvent && !is_wrapper(node);
}

bool takes_time(const bpmn::Node& node) {
    if (node.chain) return !is_wrapper(node);
    return is_drawn_task(node) || node.kind == Kind::SubProcess || node.kind == Kind::CatchEvent;
}

}  // namespace

const std::string& shape_of(const bpmn::Node& node) {
    return node.chain && node.chain->pre_expanded ? node.id : drawn_id(node);
}

std::vector<std::string> activities_of(const bpmn::Process& process, std::string_view shape) {
    std::vector<std::string> activities;
    for (const bpmn::Node& node : process.nodes) {
        if (shape_of(node) == shape && !is_wrapper(node)) activities.push_back(node.id);
    }
    return activities;
}

std::map<std::string, NodeCounts> count_by_node(const Survey& survey, const Id& definition_id,
                                                const bpmn::Process& process) {
    std::map<std::string, NodeCounts> counts;
    for (const Slice& slice : survey.slices) {
        for (const store::Tally& tally : slice.counts->tallies) {
            const bpmn::Node* node = tally.definition_id == definition_id ? process.find(tally.activity) : nullptr;
            if (!node) continue;
            if (tally.mark == "failed at") counts[shape_of(*node)].failed += tally.instances;
            if (tally.mark == "running at" && is_a_place(*node)) counts[shape_of(*node)].running += tally.instances;
        }
    }
    return counts;
}

std::map<std::string, Duration> typical_durations(Engine& engine, Census& census, const Id& definition_id,
                                                  const bpmn::Process& process) {
    std::vector<Id> sample;
    for (const char* mark : {"running", "completed"}) {
        const store::InstanceFilter filter{.marks = {mark}, .definition_ids = std::vector{definition_id}};
        for (Id& id : find_instances(engine, census, filter, 0, sample_size).ids) sample.push_back(std::move(id));
    }
    std::map<std::string, Duration> durations;
    for (const auto& [activity, median] : store::median_durations(engine.database(), sample)) {
        const bpmn::Node* node = process.find(activity);
        if (node && takes_time(*node)) durations[shape_of(*node)] += median;
    }
    return durations;
}

}  // namespace sluice::runtime
