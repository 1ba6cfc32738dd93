#pragma once

#include "runtime/store/lists/list.h"

/// Flowable's "models": what a modeler saves before, or beside, a deployment. The engine never reads one.
namespace sluice::runtime::store {

struct Draft {
    Id id;
    Text name, key, category, meta_info, deployment_id, tenant;
    std::optional<int> version = 1;
    Time create_time, update_time;
    /// Empty until that file has been uploaded.
    Id source_id, extra_id;
};

/// The modeler's own file, and one more, such as a picture.
enum class DraftFile { Source, Extra };

void fields(Fields& walk, Draft& draft);

const List<Draft>& drafts();

// These only build a statement, for a command to commit.
[[nodiscard]] Query insert_draft(const Draft& draft);
/// Leaves its files as they are.
[[nodiscard]] Query update_draft(const Draft& draft);
[[nodiscard]] Query save_draft_file(const Id& id, DraftFile file, std::string_view content, Time now);
[[nodiscard]] Query delete_draft(const Id& id);

}  // namespace sluice::runtime::store
