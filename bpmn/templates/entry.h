#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/templates/topology.h"
#include "bpmn/value/json.h"

namespace sluice::bpmn::templates {

/// One object of a template's JSON, which must outlive it. A null member reads like a missing one. Each function
/// throws Fault::Invalid, naming the member's place, if it holds something else than is asked for.
class Entry {
public:
    /// `place` is like `viewContent.nodes[3]`, and empty for the whole document.
    Entry(const Json& object, std::string place);

    [[nodiscard]] const Json& json() const { return *object_; }
    [[nodiscard]] const std::string& place() const { return place_; }

    /// Null if it is missing.
    [[nodiscard]] const Json* find(std::string_view name) const;
    /// The first of the members that is not empty. A whole number is taken as text.
    [[nodiscard]] std::string text(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] std::string required_text(std::string_view name) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view name) const;
    [[nodiscard]] std::optional<Entry> object(std::string_view name) const;
    [[nodiscard]] std::vector<Entry> objects(std::string_view name) const;
    /// A lone text is a list of one.
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;

private:
    [[nodiscard]] std::string place_of(std::string_view name) const;

    const Json* object_;
    std::string place_;
};

/// What both forms say alike about a node: its id, name, default edge, and who does it.
[[nodiscard]] DrawnNode read_node(const Entry& entry);

/// The same for an edge: its id, name and condition.
[[nodiscard]] DrawnEdge read_edge(const Entry& entry);

/// The event or gateway that a word such as `end` or `parallelGateway` names, in any case; otherwise a task.
[[nodiscard]] DrawnNode::Type type_named(std::string_view word);

}  // namespace sluice::bpmn::templates
