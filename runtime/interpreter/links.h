#pragma once

#include "runtime/interpreter/run.h"

/// Identity links: who takes part in a task or an instance.
namespace sluice::runtime {

/// The link of the same owner that means the same; null if there is none.
[[nodiscard]] const Link* find_link(const Root& root, const Link& link);

/// Adds `link` with a new id, unless its owner has the same one. A user of a task also becomes a participant.
void add_link(Run& run, Link link);

/// Makes the user a participant of the instance, unless they have a part in it already.
void add_participant(Run& run, const Id& instance_id, const Text& user);

/// Moves the links of a task or instance into history.
void archive_links(Run& run, const Id& owner, Pack& pack);

}  // namespace sluice::runtime
