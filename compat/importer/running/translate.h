#pragma once

#include <functional>
#include <memory>
#include <string>

#include "compat/importer/source_root.h"
#include "runtime/state/root.h"

namespace sluice::importer {

/// What a translation may use besides its root's rows.
struct Surroundings {
    /// The model of a definition. Throws Error, with the reason, if Sluice cannot load it.
    std::function<std::shared_ptr<const bpmn::Process>(const Id& definition_id)> model;
    /// Tells the operator about this root. Equal texts are counted together, so leave the ids of rows out.
    std::function<void(const std::string& text)> notice;
    runtime::IdSource& ids;
    Time now;
    /// The time zone that Flowable ran in; empty if the operator has named none.
    std::string zone;
};

/// Turns what is running in Flowable into what would be running in Sluice. Inserts into the empty `root` its
/// executions, with `process` and `node` set, and its tasks, variables, links, jobs and subscriptions; packs its closed
/// visits, those of ended called instances too; and sets each activity's `visit_number`. The caller adds the rest of
/// the history, and the attempts of long-running steps. Throws Error, with the reason, if the root could not run.
void translate_running(SourceRoot& source, runtime::Root& root, const Surroundings& surroundings);

}  // namespace sluice::importer
