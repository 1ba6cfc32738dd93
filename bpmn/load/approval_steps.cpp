/// Who approves a step, and how their answers count.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "bpmn/load/approvals.h"
#include "bpmn/load/conditions.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr int most_levels = 20;
/// By Approval::Mode.
constexpr std::array<std::string_view, 4> modes{"all", "any", "sequence", "vote"};

/// What stands in the brackets of `name(...)`.
std::optional<std::string_view> argument_of(std::string_view entry, std::string_view name) {
    if (!entry.starts_with(name) || !entry.substr(name.size()).starts_with('(') || !entry.ends_with(')')) return {};
    return trim(entry.substr(name.size() + 1, entry.size() - name.size() - 2));
}

Party read_party(std::string_view entry, const Element& at, Problems& problems) {
    if (const auto group = argument_of(entry, "group")) return {Party::Kind::Group, expression_of(*group)};
    if (argument_of(entry, "starter")) return {Party::Kind::Starter};
    if (const auto argument = argument_of(entry, "manager")) {
        const double levels = argument->empty() ? 1 : read_amount(*argument).value_or(0);
        if (levels >= 1 && levels <= most_levels && levels == std::floor(levels)) {
            return {Party::Kind::Manager, {}, static_cast<int>(levels)};
        }
        problems.add(at, "manager() takes nothing, or a number of levels from 1 to {}, not {}", most_levels,
                     quote(*argument));
    }
    return {Party::Kind::Users, expression_of(argument_of(entry, "user").value_or(entry))};
}

void read_vote(const Element& task, Approval& approval, Problems& problems) {
    const std::string quorum = sluice_attribute(task, "quorum");
    approval.weights = expression_of(sluice_attribute(task, "weights"));
    if (approval.mode != Approval::Mode::Vote && (approval.weights || !quorum.empty())) {
        problems.add(task, "sluice:quorum and sluice:weights need sluice:approval=\"vote\"");
    }
    approval.quorum = read_amount(quorum);
    approval.quorum_percent = read_amount(quorum, "%");
    if (!quorum.empty() && !approval.quorum && approval.quorum_percent.value_or(101) > 100) {
        problems.add(task, "sluice:quorum must be a number above 0 or a share up to 100%, not {}", quote(quorum));
    }
}

const SequenceFlow* read_reject_flow(const Element& task, const Node& node, Problems& problems) {
    const std::string id = sluice_attribute(task, "onReject");
    if (id.empty()) return nullptr;
    const auto flow = std::find_if(node.outgoing.begin(), node.outgoing.end(),
                                   [&](const SequenceFlow* each) { return trim(each->id) == id; });
    if (flow == node.outgoing.end()) {
        problems.add(task, "sluice:onReject {} names no sequence flow that leaves this task", quote(id));
        return nullptr;
    }
    if (node.outgoing.size() == 1 || *flow == node.default_flow) {
        problems.add(task, "the flow {} is for rejection, so approval needs another flow, and it cannot be the default",
                     quote(id));
    }
    return *flow;
}

}  // namespace

std::optional<double> read_amount(std::string_view text, std::string_view unit) {
    double amount = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, amount);
    const bool whole = read.ec == std::errc() && trim({read.ptr, end}) == unit;
    return whole && amount > 0 && std::isfinite(amount) ? std::optional(amount) : std::nullopt;
}

Parties read_parties(std::string_view list, const Element& at, Problems& problems) {
    Parties parties;
    for (const std::string& entry : split_names(list)) parties.push_back(read_party(entry, at, problems));
    return parties;
}

std::optional<Approval> read_approval(const Element& task, const Node& node, Problems& problems) {
    const auto has = [&](std::string_view name) { return task.find(Space::Sluice, name).has_value(); };
    if (!has("approvers")) {
        for (const std::string_view name : {"approval", "fallback", "quorum", "weights"}) {
            if (has(name)) problems.add(task, "sluice:{} needs sluice:approvers beside it", name);
        }
        if (!has("rejectWhen") && !has("onReject")) return std::nullopt;
    } else if (node.loop) {
        problems.add(task, "a task with sluice:approvers cannot also be multi-instance or a loop");
    }

    Approval approval;
    approval.approvers = read_parties(sluice_attribute(task, "approvers"), task, problems);
    // An attribute that names nobody is an empty list, which goes to the fallback.
    if (has("approvers") && approval.approvers.empty()) approval.approvers.emplace_back();
    approval.fallback = read_parties(sluice_attribute(task, "fallback"), task, problems);
    const std::string mode = has("approval") ? sluice_attribute(task, "approval") : "all";
    if (const auto* known = std::find(modes.begin(), modes.end(), mode); known != modes.end()) {
        approval.mode = static_cast<Approval::Mode>(known - modes.begin());
    } else {
        problems.add(task, "sluice:approval must be all, any, sequence or vote, not {}", quote(mode));
    }
    read_vote(task, approval, problems);
    approval.reject_when = condition_of(sluice_attribute(task, "rejectWhen"), task, problems);
    approval.on_reject = read_reject_flow(task, node, problems);
    return approval;
}

}  // namespace sluice::bpmn
