#pragma once

#include "runtime/store/postgres/connection.h"

namespace sluice::runtime::store {

/// Applies the migrations that the database lacks, within the connection's open transaction. Until that ends, any other
/// caller waits, so nodes may start together. Throws if the database belongs to Flowable or to a newer Sluice.
void migrate(Connection& connection);

}  // namespace sluice::runtime::store
