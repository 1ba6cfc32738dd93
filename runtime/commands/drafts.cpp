#include "runtime/commands/drafts.h"

#include "runtime/store/repository.h"

namespace sluice::runtime {
namespace {

/// With the turn of its id, so that a node's changes to one draft come one after another.
Draft take_draft(Command& command, const Id& id) {
    command.take({id});
    return store::get(command.database(), store::drafts(), id);
}

}  // namespace

Draft save_draft(Engine& engine, Caller caller, const Text& id, const std::function<void(Draft&)>& edit) {
    return engine.run(std::move(caller), [&](Command& command) {
        Draft draft = id ? take_draft(command, *id) : Draft{.id = command.new_id(), .create_time = command.now()};
        edit(draft);
        draft.update_time = command.now();
        if (draft.deployment_id && !store::deployment_by_id(command.database(), *draft.deployment_id)) {
            fail(Fault::NotFound, "Could not find a deployment with id '{}'.", *draft.deployment_id);
        }
        command.also(id ? store::update_draft(draft) : store::insert_draft(draft));
        return draft;
    });
}

void save_draft_file(Engine& engine, Caller caller, const Id& id, store::DraftFile file, std::string_view content) {
    engine.run(std::move(caller), [&](Command& command) {
        const Draft draft = take_draft(command, id);
        command.also(store::save_draft_file(draft.id, file, content, command.now()));
    });
}

void delete_draft(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller),
               [&](Command& command) { command.also(store::delete_draft(take_draft(command, id).id)); });
}

}  // namespace sluice::runtime
