#pragma once

#include "bpmn/templates/document.h"
#include "runtime/engine/engine.h"
#include "runtime/store/templates.h"

/// Each version of a template is a deployment of the BPMN that it compiles to.
namespace sluice::runtime {

/// As `read_document`, with the operator's handlers, which may be null.
[[nodiscard]] bpmn::templates::Document read_template(std::string_view json, const HandlerSettings* handlers);

/// Saves a new template, or a new version of the one with that uuid, and starts its approval. A version that does not
/// mention `approveFlowId` keeps that of the one before, and every version has the `tenant` of the first.
/// Throws Fault::Invalid and Fault::NotFound, and saves nothing.
store::TemplateVersion save_template(Engine& engine, Caller caller, const Text& uuid, std::string_view json,
                                     const std::string& tenant = {});

/// No version can be read or started afterwards. Their runs go on, and keep their snapshots.
void delete_template(Engine& engine, Caller caller, const Id& uuid);

/// The newest version, unless one is named. Throws Fault::NotFound.
[[nodiscard]] store::TemplateVersion require_template(Engine& engine, const Id& uuid, std::optional<int> version = {});

/// Throws Fault::NotFound if its deployment has been deleted.
[[nodiscard]] std::string template_bpmn(Engine& engine, const store::TemplateVersion& version);

/// The id itself, unless it is a template's uuid. Then it is the definition of the version that the run is running, if
/// one is named and running, or else of the newest.
[[nodiscard]] Id resolve_definition(Engine& engine, const Id& definition_or_template,
                                    const std::string& id_or_run = {});

/// `NONE` if it needs no approval; otherwise `PENDING`, `APPROVED` or `REJECTED`.
[[nodiscard]] std::string_view approval_status(Engine& engine, const store::TemplateVersion& version);

/// Throws Fault::Conflict if the definition is a version of a template that is deleted or awaits its approval.
void admit_template_run(Command& command, const Definition& definition);

}  // namespace sluice::runtime
