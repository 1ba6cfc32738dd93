#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bpmn/value/value.h"

namespace sluice::runtime::store {

/// A value in the columns where Flowable keeps it.
struct StoredValue {
    std::string type;
    /// For JSON, 1 if it is a collection.
    std::optional<std::int64_t> number;
    std::optional<double> real;
    /// For a value that `is_large`, the bytes in ACT_GE_BYTEARRAY when reading, and empty when writing.
    std::optional<std::string> text;
};

/// The name in TYPE_ for a value that is not large.
[[nodiscard]] std::string_view stored_name(Type type);
/// Whether the value lives in ACT_GE_BYTEARRAY, under its variable's id.
[[nodiscard]] bool is_large(const Value& value);
[[nodiscard]] StoredValue to_stored(const Value& value);
[[nodiscard]] Value from_stored(StoredValue stored);

/// What the search index holds for a variable. Equal numbers of any type hash alike. Empty for a value that a search
/// cannot name. Stored in the database, so it must never change.
[[nodiscard]] std::optional<int> search_hash(std::string_view name, const Value& value);

}  // namespace sluice::runtime::store
