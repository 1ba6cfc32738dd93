#pragma once

#include <functional>

#include "runtime/engine/engine.h"
#include "runtime/store/drafts.h"

/// Saving a modeler's drafts. Each throws Fault::NotFound for a draft or a deployment that does not exist.
namespace sluice::runtime {

using store::Draft;

/// Stores what `edit` makes of the draft, or of a new one if `id` is empty.
Draft save_draft(Engine& engine, Caller caller, const Text& id, const std::function<void(Draft&)>& edit);
void save_draft_file(Engine& engine, Caller caller, const Id& id, store::DraftFile file, std::string_view content);
void delete_draft(Engine& engine, Caller caller, const Id& id);

}  // namespace sluice::runtime
