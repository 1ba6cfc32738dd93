#pragma once

#include <map>

#include "compat/flowable/shapes.h"
#include "runtime/commands/variables.h"
#include "runtime/store/lists/list.h"

/// Variables as Flowable's API takes and shows them.
namespace sluice::flowable {

/// `{name, type, value, scope}`.
struct RestVariable {
    std::string name;
    Value value;
    std::optional<runtime::Side> scope;
};

/// Throws Fault::Invalid without a name, or for a value that is not of its type.
[[nodiscard]] RestVariable read_variable(const Body& body);
/// The value alone: of the declared type if there is one.
[[nodiscard]] Value read_value(const Body& body);
/// The list in a member of the body, whatever their scopes.
[[nodiscard]] runtime::NamedValues read_values(const Body& body, std::string_view member);
/// Throws Fault::Invalid for anything but `local` and `global`.
[[nodiscard]] std::optional<runtime::Side> read_scope(const Text& name);

/// `name`, `type` and `value`.
void write_typed_value(Shape& out, std::string_view name, const Value& value);
/// `owner` is the path of what holds the variable, for the address of binary data. An empty scope is null.
void write_variable(Shape& out, std::string_view name, const Value& value, std::string_view scope,
                    std::string_view owner);
/// The field `variables` of an instance that has just been started.
void write_start_variables(Shape& out, const Id& instance_id, const runtime::NamedValues& variables);
/// The field `variable` of the row at `url`.
void write_nested_variable(Shape& out, std::string_view name, const Value& value, std::string_view scope,
                           const std::string& url);
/// A row of the variable-instance lists.
void write_variable_instance(Shape& out, const runtime::Variable& variable, bool historic);

/// The content of a binary variable. Throws Fault::NotFound for another type.
[[nodiscard]] Response binary_content(const Value& value);

/// The variables that a search asks to have shown with its instances or tasks, read in one query.
class IncludedVariables {
public:
    IncludedVariables(const Call& call, const runtime::store::Search& search, bool historic,
                      std::vector<Id> instance_ids, std::vector<Id> task_ids);

    /// Each writes the field `variables`.
    void write_of_instance(Shape& out, const Id& id) const;
    void write_of_task(Shape& out, const runtime::Task& task) const;

private:
    void write(Shape& out, const Id& holder, std::string_view scope, std::string_view owner) const;

    bool historic_;
    std::multimap<Id, runtime::Variable, std::less<>> by_holder_;
};

}  // namespace sluice::flowable
