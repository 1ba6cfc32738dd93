#pragma once

#include <optional>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// The versions of templates. A function that returns a Query only builds it, for a command to commit.
namespace sluice::runtime::store {

/// A version without its document, which can be large.
struct TemplateVersion {
    Id uuid;
    int version = 1;
    Text name;
    Id definition_id;
    Text approve_flow_id;
    Id approval_instance_id;
    /// Whether a run has found that the approval passed.
    bool approved = false;
    bool deleted = false;
    Text create_user;
    Time create_time;
};

/// The newest version, unless one is named. Empty for a deleted template.
[[nodiscard]] std::optional<TemplateVersion> template_version(Database& database, const Id& uuid,
                                                              std::optional<int> version = {});
/// Also if it was deleted.
[[nodiscard]] std::optional<TemplateVersion> template_of_definition(Database& database, const Id& definition_id);
/// Oldest first.
[[nodiscard]] std::vector<TemplateVersion> template_versions(Database& database, const Id& uuid);

/// That of the template's version which the run is running, or else of its newest. Empty if there is no such template.
[[nodiscard]] Text definition_for_run(Database& database, const Id& uuid, const std::string& id_or_run);

struct TemplatePage {
    std::vector<TemplateVersion> rows;
    std::int64_t total = 0;
};
/// The newest version of each template, or of each with this name; the latest template first.
[[nodiscard]] TemplatePage list_templates(Database& database, const Text& name, const Text& tenant, int start,
                                          int size);

[[nodiscard]] std::string template_document(Database& database, const TemplateVersion& version);

/// Whether history has the instance, running or ended, and why it was ended.
struct InstanceEnd {
    bool ended = false;
    Text delete_reason;
};
[[nodiscard]] std::optional<InstanceEnd> instance_end(Database& database, const Id& instance_id);

[[nodiscard]] Query insert_template(const TemplateVersion& version, std::string_view document,
                                    std::string_view view_content);
/// Gives a new version the runs of the one before that have not started, and a copy of their nodes' parameters.
[[nodiscard]] Query carry_over_runs(const TemplateVersion& version);
[[nodiscard]] Query mark_template_approved(const TemplateVersion& version);
[[nodiscard]] Query mark_template_deleted(const Id& uuid);

}  // namespace sluice::runtime::store
