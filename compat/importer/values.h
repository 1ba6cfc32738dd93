#pragma once

#include <string_view>

#include "bpmn/value/value.h"
#include "compat/importer/report.h"
#include "compat/importer/source/selection.h"

namespace sluice::importer {

/// What `read_value` needs of a table of variables or details, besides the content of BYTEARRAY_ID_.
inline constexpr std::string_view value_columns = "id_ name_ bytearray_id_ double_ long_ text_ text2_";

[[nodiscard]] bool is_known_type(std::string_view flowable_type);

/// The value in the row. One of a type that Sluice does not know keeps its bytes, or else becomes a JSON object of its
/// columns. Whatever does not become a value of the same kind is noticed.
[[nodiscard]] Value read_value(const Selection& row, std::string_view flowable_type, Remarks& notices);

}  // namespace sluice::importer
