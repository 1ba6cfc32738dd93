#include "compat/importer/simulation/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bpmn/value/text.h"

namespace sluice::importer {
namespace {

/// The names of the columns, which spaces separate.
struct Columns {
    std::string_view required, optional;
};

const std::map<std::string_view, Columns> standard_tables{
    {"async_task_record",
     {"async_task_id process_instance_id callback_node_id status",
      "execution_id run_id message request_json result_json external_id create_time update_time"}},
    {"process_node_param",
     {"run_id node_id process_definition_id param_json", "process_instance_id create_time update_time"}},
    {"simulation_local_job", {"async_task_id", ""}},
};

std::vector<std::string> all_of(const Columns& columns) {
    return split(fmt::format("{} {}", columns.required, columns.optional), ' ');
}

}  // namespace

void check_application_name(std::string_view standard) {
    const std::size_t dot = standard.find('.');
    const auto table = standard_tables.find(standard.substr(0, dot));
    if (table == standard_tables.end()) {
        fail(Fault::Invalid, "Expected async_task_record, process_node_param or simulation_local_job, found {}",
             quote(standard.substr(0, dot)));
    }
    const std::vector<std::string> columns = all_of(table->second);
    if (dot != std::string_view::npos && std::count(columns.begin(), columns.end(), standard.substr(dot + 1)) == 0) {
        fail(Fault::Invalid, "The columns of {} are {}, and not {}", table->first, fmt::join(columns, ", "),
             quote(standard.substr(dot + 1)));
    }
}

std::optional<ApplicationTable> ApplicationTable::find(const Transfer& transfer, std::string_view standard) {
    const std::map<std::string, std::string>& names = transfer.options.names;
    const auto renamed = names.find(std::string(standard));
    ApplicationTable found;
    found.source_ = &transfer.source;
    found.name_ = renamed == names.end() ? std::string(standard) : renamed->second;
    if (found.name_.empty() || (renamed == names.end() && !transfer.source.find(standard))) return std::nullopt;
    const SourceTable& table = transfer.source.table(found.name_);
    for (const SourceColumn& column : table.columns) found.columns_.emplace_back(column.name, column);

    const Columns& wanted = standard_tables.at(standard);
    const std::vector<std::string> required = split(wanted.required, ' ');
    for (const std::string& name : all_of(wanted)) {
        const auto given = names.find(fmt::format("{}.{}", standard, name));
        const std::string& theirs = given == names.end() ? name : given->second;
        const SourceColumn* column = table.find(theirs);
        if (column) {
            found.columns_.at(column - table.columns.data()).first = name;
        } else if (given != names.end() || std::count(required.begin(), required.end(), name) > 0) {
            fail(Fault::Invalid,
                 "{0} has no column {1}. Give its name with --name {2}.{3}=COLUMN, or leave the table out with --name "
                 "{2}=",
                 found.name_, quote(theirs), standard, name);
        }
    }
    transfer.report.tables[std::string(standard)].source = transfer.source.count(table);
    return found;
}

Selection ApplicationTable::select() const {
    Selection rows(*source_, name_);
    for (const auto& [name, column] : columns_) rows.add_loosely(name, column);
    return rows;
}

std::vector<std::string> ApplicationTable::names() const {
    std::vector<std::string> all;
    all.reserve(columns_.size());
    for (const auto& [name, column] : columns_) all.push_back(name);
    return all;
}

std::string ApplicationTable::text_of(std::string_view standard, std::string_view alias) const {
    const Driver& driver = source_->driver();
    for (const auto& [name, column] : columns_) {
        if (name == standard) return driver.as_text(fmt::format("{}.{}", alias, driver.quoted(column.name)));
    }
    return driver.as_text("null");
}

}  // namespace sluice::importer
