#pragma once

#include <string>

#include "runtime/store/postgres/pool.h"

namespace sluice::runtime::store {

/// One Sluice database, with its schema up to date.
class Database {
public:
    /// Applies the migrations that it lacks. Throws if the database belongs to Flowable or to a newer Sluice.
    explicit Database(const std::string& database_url);

    const std::string url;
    /// Searches have pools of their own, so that slow ones never hold up a command.
    Pool by_key;
    /// For searches that are planned like `by_key`, but may find many rows.
    Pool indexed_searches;
    Pool searches;
};

}  // namespace sluice::runtime::store
