#pragma once

#include "api/router.h"

namespace sluice::flowable {

/// Flowable's process API, under all its prefixes.
[[nodiscard]] api::Surface process_api();

/// Flowable's API for external workers.
[[nodiscard]] api::Surface worker_api();

// Their parts.
void add_workers(api::Router& router);
void add_repository(api::Router& router);
void add_diagrams(api::Router& router);
void add_instances(api::Router& router);
void add_executions(api::Router& router);
void add_tasks(api::Router& router);
void add_variables(api::Router& router);
void add_management(api::Router& router);
void add_history(api::Router& router);
void add_identity(api::Router& router);
void add_tables(api::Router& router);
void add_links(api::Router& router);
void add_notes(api::Router& router);
void add_forms(api::Router& router);
void add_drafts(api::Router& router);
void add_migrations(api::Router& router);

// Who may use them besides operators, and how a tenant's users are kept in it.
void admit_to_own_tasks(api::Router& router);
void admit_to_own_instances(api::Router& router);
void entrust_designers(api::Router& router);
void confine_process_api(api::Router& router);
void confine_worker_api(api::Router& router);

/// Throws Fault::Invalid.
[[noreturn]] void unknown_action(std::string_view action);

}  // namespace sluice::flowable
