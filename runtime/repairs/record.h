#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/variables.h"

/// Writing the log of repairs.
namespace sluice::runtime {

/// Who repairs, and why.
struct Repairer {
    Caller caller;
    Text reason = {};
    /// Set for one step of a bulk repair.
    Id bulk_id = {};
};

namespace repairs {
inline constexpr std::string_view retry = "RETRY";
inline constexpr std::string_view force_pass = "FORCE_PASS";
inline constexpr std::string_view rewind = "REWIND";
/// A change-state that is no rewind.
inline constexpr std::string_view move = "MOVE";
inline constexpr std::string_view fail = "FAIL";
/// The deletion of a dead letter.
inline constexpr std::string_view discard = "DISCARD";
inline constexpr std::string_view edit_variables = "EDIT_VARIABLES";
inline constexpr std::string_view edit_parameters = "EDIT_PARAMETERS";
}  // namespace repairs

/// One entry, which gathers what a repair changes. Nothing is logged until `write`.
class RepairRecord {
public:
    RepairRecord(Run& run, const Repairer& by, const Execution& instance, std::string node_id);
    /// For the repair of a job, whose failure it notes.
    RepairRecord(Run& run, const Repairer& by, const Job& job);

    // These make the change, and note it. They throw Fault::Conflict if the instance is suspended.
    void set_variables(const Execution& at, const NamedValues& values, Reach reach = Reach::Nearest);
    /// Throws Fault::NotFound unless `at` itself has the variable.
    void remove_variable(const Execution& at, const std::string& name);

    /// Notes nothing if the two are the same. An empty one says that there was or is no such thing.
    void note(std::string_view of, std::string_view name, const std::optional<Value>& before,
              const std::optional<Value>& after);
    /// The same for each member of two JSON objects.
    void note_members(std::string_view of, std::string_view before, std::string_view after);
    /// The steps that a rewind has undone.
    void note_undone(const std::vector<std::string>& node_ids);
    /// Has `write` note where the instance's tokens stand now, and where they stand then.
    void watch_tokens();
    [[nodiscard]] bool has_changes() const { return has_changes_; }

    /// Adds the entry to the command's commit.
    void write(std::string_view action);

private:
    Run& run_;
    const Repairer& by_;
    /// Null for a job that belongs to no instance.
    const Execution* instance_;
    std::string node_id_, tenant_;
    Id definition_id_;
    std::optional<Value> position_;
    JsonWriter changes_;
    bool has_changes_ = false;
};

}  // namespace sluice::runtime
