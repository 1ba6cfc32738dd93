#pragma once

#include "runtime/store/database.h"
#include "runtime/store/fields.h"

/// Statements for a row that no root holds, made from its layout. Each throws Fault::Invalid for a text that does not
/// fit its column.
namespace sluice::runtime::store {

enum class Saving {
    Insert,
    /// Of the row that the first column names.
    Update,
};

/// `record` is what Fields wrote for a row with these columns.
[[nodiscard]] Query save_record(Saving saving, std::string_view table, const Fields::Description& columns,
                                std::string_view record);

template <typename R>
Query save_row(Saving saving, std::string_view table, R row) {
    static const Fields::Description columns = describe<R>();
    std::string record;
    Fields walk(record);
    fields(walk, row);
    return save_record(saving, table, columns, record);
}

/// Puts bytes into ACT_GE_BYTEARRAY, in place of any that have this id.
[[nodiscard]] Query save_bytes(std::string_view id, std::string_view name, std::string_view content);

/// Empty if there are none.
[[nodiscard]] std::optional<std::string> load_bytes(Database& database, std::string_view id);

}  // namespace sluice::runtime::store
