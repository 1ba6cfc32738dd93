#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "bpmn/model/process.h"
#include "compat/importer/transfer.h"

namespace sluice::importer {

struct SourceDefinition;

/// The source's definitions as Sluice's loader sees them.
class Definitions {
public:
    /// Loads each one once, reviews it in the report, and stores the drawings of those with long-running steps.
    explicit Definitions(const Transfer& transfer);

    /// Throws Fault::Invalid, with the reason, if Sluice cannot load it.
    [[nodiscard]] std::shared_ptr<const bpmn::Process> model(const runtime::Id& id);
    [[nodiscard]] bool has_long_running_steps(const runtime::Id& id) const;
    /// The level that the model asks for, or else the server's.
    [[nodiscard]] bpmn::HistoryLevel history_level(const runtime::Id& id) const;

private:
    struct Known {
        std::string key, resource_id, resource_name;
        /// Why it cannot be loaded; empty if it can.
        std::string problem;
        bool has_chains = false;
        std::optional<bpmn::HistoryLevel> history;
    };

    void learn(const SourceDefinition& definition);
    void drop_needs_that_are_met();

    const Transfer& transfer_;
    std::unordered_map<runtime::Id, Known> known_;
    std::unordered_map<runtime::Id, std::shared_ptr<const bpmn::Process>> models_;
    std::size_t model_bytes_ = 0;
};

}  // namespace sluice::importer
