#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "bpmn/model/process.h"

/// What the `sluice:` attributes of approvals say.
namespace sluice::bpmn {

/// One entry of a list of people.
struct Party {
    enum class Kind { Users, Group, Starter, Manager };
    Kind kind = Kind::Users;
    /// For users and groups: one name, names separated by commas, or a list.
    Expression names = {};
    /// For a manager: how many levels above the starter.
    int levels = 1;
};
using Parties = std::vector<Party>;

/// A user task whose outcome is approval or rejection.
struct Approval {
    enum class Mode { All, Any, Sequence, Vote };
    Mode mode = Mode::All;
    /// With no approvers, the task is offered as its Flowable attributes say.
    Parties approvers, fallback;
    /// What a vote needs: a weight, or a percentage of all weight. With neither, more than half.
    std::optional<double> quorum, quorum_percent;
    /// Gives a JSON object of weights by user.
    Expression weights;
    Expression reject_when;
    const SequenceFlow* on_reject = nullptr;
};

struct SlaLevel {
    enum class Action { Remind, Escalate, Alert, Approve, Reject, Terminate };
    /// When: a percentage of the time allowed, or else what gives a duration or a date.
    std::optional<double> percent;
    Expression at = {};
    Action action = Action::Remind;
    bool until_accepted = false;
    /// Empty for the action's usual recipients.
    Parties to = {};
};

struct Sla {
    /// Gives a duration or a date. It may be missing if no level is a percentage.
    Expression allowed;
    std::vector<SlaLevel> levels;
};

/// A gateway where parallel paths meet.
struct Join {
    enum class Policy { All, Min, Timeout };
    Policy policy = Policy::All;
    /// The fewest paths that must arrive.
    int count = 0;
    /// An ISO 8601 duration.
    std::string timeout;
    /// The policy as JSON.
    std::string condition = R"({"type":"ALL"})";

    const Node* gateway = nullptr;
    /// The last node that every way to the gateway passes.
    const Node* fork = nullptr;
    /// By node index, whether a node lies between the two. `paths` says it for each incoming flow, if it is tolerant.
    std::vector<bool> between;
    std::vector<std::vector<bool>> paths;

    /// Whether it may go on without some of its paths.
    [[nodiscard]] bool is_tolerant() const { return policy != Policy::All; }
};

struct NodeRules {
    std::optional<Approval> approval;
    std::optional<Sla> sla;
    /// The working calendar of its SLA or timeout; empty for clock time.
    std::string calendar;
    /// Judged as a token arrives.
    Expression terminate_when, suspend_when, reason, resume_on;
    /// The joins whose paths it lies on, innermost first, and the join that it is.
    std::vector<const Join*> within;
    const Join* join = nullptr;
    bool is_fork = false;
};

struct ProcessRules {
    /// How late the starter may withdraw: until the step in hand has had a decision, until the first step has, or
    /// never.
    enum class Withdrawal { Pending, Untouched, Never };
    Withdrawal withdrawal = Withdrawal::Pending;
    /// The URL that is told when an instance is cut short.
    Expression end_callback;
    /// Inner ones first.
    std::deque<Join> joins;
    bool has_tolerant_join = false;
};

/// Each is null if the node has none.
inline const Approval* approval_of(const Node& node) {
    return node.rules && node.rules->approval ? &*node.rules->approval : nullptr;
}
inline const Sla* sla_of(const Node& node) { return node.rules && node.rules->sla ? &*node.rules->sla : nullptr; }
inline const Join* tolerant_join_of(const Node& node) {
    return node.rules && node.rules->join && node.rules->join->is_tolerant() ? node.rules->join : nullptr;
}

}  // namespace sluice::bpmn
