#pragma once

#include <optional>
#include <string_view>

#include "bpmn/load/graph_builder.h"
#include "bpmn/load/problems.h"
#include "bpmn/model/approval.h"

/// Reads the `sluice:` attributes of approvals.
namespace sluice::bpmn {

/// Whether the attribute is one of them. Reports it if it stands on an element that cannot have it.
bool check_approval_attribute(const Element& element, std::string_view name, Problems& problems);

/// Gives the process and each of its nodes their rules, if any of them has such an attribute.
void read_rules(const Element& process, GraphBuilder& graph, Problems& problems);

// The parts of that.

/// The trimmed attribute; empty if there is none.
[[nodiscard]] std::string sluice_attribute(const Element& element, std::string_view name);
[[nodiscard]] Parties read_parties(std::string_view list, const Element& at, Problems& problems);
/// A number above 0, followed by `unit`.
[[nodiscard]] std::optional<double> read_amount(std::string_view text, std::string_view unit = {});
[[nodiscard]] std::optional<Approval> read_approval(const Element& task, const Node& node, Problems& problems);
[[nodiscard]] std::optional<Sla> read_sla(const Element& task, Problems& problems);
[[nodiscard]] Join read_join(const Element& gateway, const Node& node, Problems& problems);

}  // namespace sluice::bpmn
