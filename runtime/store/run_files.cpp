#include "runtime/store/run_files.h"

namespace sluice::runtime::store {

Text newest_parameters(Database& database, std::string_view run_id, std::string_view node_id) {
    const Result result =
        database.by_key.run(Query("select param_json from process_node_param where run_id = $1 and node_id = $2 order "
                                  "by update_time desc limit 1",
                                  run_id, node_id));
    return result.empty() ? Text() : result.at(0).text();
}

}  // namespace sluice::runtime::store
