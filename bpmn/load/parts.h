#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/load/problems.h"
#include "bpmn/load/xml.h"
#include "bpmn/model/process.h"

/// Readers for what several kinds of element have in common.
namespace sluice::bpmn {

[[nodiscard]] bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);

/// Whether the element is a process or any kind of sub-process.
[[nodiscard]] bool is_container(const Element& element);

/// Whether the element is a process or stands directly in one. Flowable checks some rules only there, so a model that
/// breaks them deeper down must still deploy.
[[nodiscard]] bool is_top_level(const Element& element);

void check_length(const Element& at, std::string_view what, std::string_view text, std::size_t limit,
                  Problems& problems);
/// Reports an id that is too long, or has a space or punctuation that XML forbids.
void check_id(const Element& at, std::string_view id, Problems& problems);

/// No expression for an empty text.
[[nodiscard]] Expression expression_of(std::string_view text);

/// The element's name, if that holds an expression.
[[nodiscard]] Expression read_computed_name(const Element& element);

/// The `sluice:timeZone` of a timer's definition. Reports a literal one that names no zone.
[[nodiscard]] Expression read_time_zone(const Element& definition, Problems& problems);

/// The last one that has text.
[[nodiscard]] std::optional<std::string> read_documentation(const Element& element);

[[nodiscard]] std::vector<Listener> read_execution_listeners(const Element& owner, Problems& problems);
[[nodiscard]] std::vector<Listener> read_task_listeners(const Element& task, Problems& problems);

/// The data objects directly in a process or sub-process that become variables.
[[nodiscard]] std::vector<DataObject> read_data_objects(const Element& container, Problems& problems);

[[nodiscard]] Mapping read_mapping(const Element& element);
/// The extension elements of that name, without any that lacks either end: modelers save such blank rows.
[[nodiscard]] std::vector<Mapping> read_mappings(const Element& owner, std::string_view tag);

struct People {
    std::vector<std::string> users, groups;
};
/// The trimmed entries of a list. A comma inside `${...}` separates nothing.
[[nodiscard]] std::vector<std::string> split_names(std::string_view list);
/// The text of the `formalExpression` of a `humanPerformer`, a `potentialOwner` or their like.
[[nodiscard]] std::string assignment_of(const Element& role);
/// Adds the `user(...)` and `group(...)` entries of such an element. A bare name is a group.
void add_people(const Element& role, People& people);

}  // namespace sluice::bpmn
