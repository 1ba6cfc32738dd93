#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compat/importer/source/selection.h"
#include "compat/importer/transfer.h"

namespace sluice::importer {

/// Throws Fault::Invalid for a `TABLE` or `TABLE.COLUMN` that is not one of the simulation application's.
void check_application_name(std::string_view standard);

/// One of the simulation application's three tables, under whatever names the application has for it and its columns.
class ApplicationTable {
public:
    /// Empty if the source has no such table, or the operator leaves it out. Enters it into the final comparison.
    /// Throws Fault::Invalid, saying how to name it, if a column is missing that the import cannot do without.
    [[nodiscard]] static std::optional<ApplicationTable> find(const Transfer& transfer, std::string_view standard);

    /// Selects every column as text or as a time: those that Sluice knows by their standard names, and the rest by
    /// theirs.
    [[nodiscard]] Selection select() const;
    /// The names that `select` gives the columns.
    [[nodiscard]] std::vector<std::string> names() const;
    /// A column as text, in a query that calls the table `alias`. NULL if there is none.
    [[nodiscard]] std::string text_of(std::string_view standard, std::string_view alias = "t") const;
    [[nodiscard]] const std::string& sql() const { return source_->table(name_).sql; }

private:
    const Source* source_ = nullptr;
    std::string name_;
    std::vector<std::pair<std::string, SourceColumn>> columns_;
};

}  // namespace sluice::importer
