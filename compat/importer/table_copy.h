#pragma once

#include <string>
#include <string_view>

#include "compat/importer/source/selection.h"
#include "compat/importer/transfer.h"

namespace sluice::importer {

/// Copies those of the columns, which spaces separate, that the source has, from a table that has the same name and
/// meaning on both sides. `only` is a condition on its rows, and `otherwise` says why the rest stay behind.
void copy_table(const Transfer& transfer, const std::string& table, std::string_view columns,
                std::string_view only = {}, std::string_view otherwise = {});

/// Copies the rows of a table of byte arrays for which the condition `only` holds.
void copy_files(const Transfer& transfer, std::string_view byte_table, const std::string& only);

/// The condition that a column of that table holds the row's id.
[[nodiscard]] std::string named_by(const Source& source, std::string_view table, std::string_view column);

}  // namespace sluice::importer
