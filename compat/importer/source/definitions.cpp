#include "compat/importer/source/definitions.h"

#include <fmt/core.h>

#include "compat/importer/source/selection.h"

namespace sluice::importer {

void each_definition(const Source& source, const std::function<void(const SourceDefinition&)>& visit) {
    Selection row(source, "act_re_procdef", "id_ key_ tenant_id_ version_ resource_name_ engine_version_");
    row.add("resource", fmt::format("(select min(b.id_) from {} b where b.deployment_id_ = t.deployment_id_"
                                    " and b.name_ = t.resource_name_)",
                                    source.table("act_ge_bytearray").sql))
        .add("newest", fmt::format("(select max(d.version_) from {} d where d.key_ = t.key_"
                                   " and coalesce(d.tenant_id_, '') = coalesce(t.tenant_id_, ''))",
                                   row.table().sql))
        .add("running", "r.instances")
        .join(fmt::format("left join (select proc_def_id_, count(*) as instances from {} where parent_id_ is null"
                          " group by proc_def_id_) r on r.proc_def_id_ = t.id_",
                          source.table("act_ru_execution").sql))
        .then("order by t.key_, t.tenant_id_, t.version_");
    while (row.next()) {
        visit({.id = row.word("id_"),
               .key = row.word("key_"),
               .tenant = row.word("tenant_id_"),
               .version = row.number("version_"),
               .newest = row.number("version_") == row.number("newest"),
               .of_version_5 = row.word("engine_version_") == "v5",
               .running = row.cell("running").number(),
               .resource_id = row.word("resource"),
               .resource = {row.word("resource_name_"),
                            source.bytes("act_ge_bytearray", row.word("resource")).value_or("")}});
    }
}

}  // namespace sluice::importer
