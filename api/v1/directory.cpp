#include "api/v1/directory.h"

#include <limits>

#include "api/confinement.h"
#include "api/v1/runs.h"
#include "bpmn/value/text.h"
#include "runtime/store/directory.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

constexpr int usual_page = 100;
constexpr int largest_page = 1000;

Endpoint listing(std::string (*find)(store::Database&, const store::DirectorySearch&), std::string_view relation) {
    return [find, relation](const Call& call) {
        const auto text = [&](std::string_view name) {
            const Text given = call.parameter(name);
            return given ? Text(printable(*given)) : given;
        };
        return Response::json(find(call.database(), {text("search"), text("id"), text(relation), call.tenant,
                                                     count_in(call, "start", 0, std::numeric_limits<int>::max()),
                                                     count_in(call, "size", usual_page, largest_page)}));
    };
}

}  // namespace

void add_directory(Router& router) {
    router.add("GET directory/users", listing(store::find_users, "group")).access = Access::Administrator;
    router.add("GET directory/groups", listing(store::find_groups, "member")).access = Access::Administrator;
    router.confine(confines_itself, {"directory/users", "directory/groups"});
}

}  // namespace sluice::api
