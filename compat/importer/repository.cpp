#include "compat/importer/table_copy.h"

namespace sluice::importer {

void copy_repository(const Transfer& transfer) {
    const Source& source = transfer.source;
    copy_table(
        transfer, "act_re_deployment",
        "id_ name_ category_ key_ tenant_id_ deploy_time_ derived_from_ derived_from_root_ parent_deployment_id_");
    copy_table(transfer, "act_re_procdef",
               "id_ rev_ category_ name_ key_ version_ deployment_id_ resource_name_ dgrm_resource_name_ description_"
               " has_start_form_key_ has_graphical_notation_ suspension_state_ tenant_id_ derived_from_"
               " derived_from_root_ derived_version_");
    copy_table(transfer, "act_re_model",
               "id_ rev_ name_ key_ category_ create_time_ last_update_time_ version_ meta_info_ deployment_id_"
               " editor_source_value_id_ editor_source_extra_value_id_ tenant_id_");

    // Its other rows come with their variables, jobs, models and attachments.
    transfer.report.tables["act_ge_bytearray"].source =
        source.count(source.table("act_ge_bytearray"), "deployment_id_");
    copy_files(transfer, "act_ge_bytearray", "t.deployment_id_ is not null");
    for (const std::string_view column : {"editor_source_value_id_", "editor_source_extra_value_id_"})
        copy_files(transfer, "act_ge_bytearray", named_by(source, "act_re_model", column));
}

}  // namespace sluice::importer
