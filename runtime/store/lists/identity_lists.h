#pragma once

#include "runtime/store/identity.h"
#include "runtime/store/lists/list.h"

namespace sluice::runtime::store {

const List<User>& users();
const List<Group>& groups();

}  // namespace sluice::runtime::store
