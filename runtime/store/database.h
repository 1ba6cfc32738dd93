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
    /// Two pools, so that slow searches never hold up a command.
    Pool by_key;
    Pool searches;
};

}  // namespace sluice::runtime::store
