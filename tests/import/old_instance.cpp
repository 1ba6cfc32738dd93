#include "tests/import/old_instance.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"

namespace sluice::testing {
namespace {

Json of_instance(Json row, const Json& more = Json::object()) {
    row.update(Json{{"proc_inst_id_", "i"}, {"proc_def_id_", "p:1"}});
    row.update(more);
    return row;
}

}  // namespace

OldInstance::OldInstance(const std::string& contents) {
    deploy(contents);
    stands("i", "", {{"parent_id_", nullptr}, {"act_id_", nullptr}, {"is_scope_", true}});
    add("act_hi_procinst", {{"id_", "i"}, {"proc_def_id_", "p:1"}, {"start_time_", noon}});
}

void OldInstance::went(const std::string& execution, const std::string& activities, const Json& reason) {
    for (std::string id : split(activities, ' ')) {
        const bool open = id.ends_with("...");
        if (open) id.resize(id.size() - 3);
        const std::size_t arrow = id.find('>');
        const bool is_flow = arrow != std::string::npos;
        if (is_flow) id[arrow] = '-';
        const std::string time = fmt::format("{}.{:03}", noon, ++rows_);
        add("act_hi_actinst", of_instance({{"id_", fmt::format("v{}", rows_)},
                                           {"execution_id_", execution},
                                           {"act_id_", id},
                                           {"act_type_", is_flow ? "sequenceFlow" : "task"},
                                           {"start_time_", time},
                                           {"end_time_", open ? Json() : Json(time)},
                                           {"transaction_order_", rows_},
                                           {"delete_reason_", reason}}));
    }
}

void OldInstance::stands(const std::string& execution, const std::string& node, const Json& more) const {
    add("act_ru_execution", of_instance({{"id_", execution},
                                         {"parent_id_", "i"},
                                         {"root_proc_inst_id_", "i"},
                                         {"act_id_", node},
                                         {"is_active_", true},
                                         {"start_time_", noon}},
                                        more));
}

void OldInstance::works(const std::string& execution, const std::string& task, const Json& more) {
    went(execution, task + "...");
    stands(execution, task, more);
    add("act_ru_task", of_instance({{"id_", execution + "-k"},
                                    {"execution_id_", execution},
                                    {"task_def_key_", task},
                                    {"create_time_", noon}}));
}

void OldInstance::add_job(const std::string& table, const std::string& execution, const std::string& handler,
                          const Json& more) const {
    Json job{{"id_", handler},        {"type_", "message"},         {"handler_type_", handler},
             {"retries_", 3},         {"execution_id_", execution}, {"process_instance_id_", "i"},
             {"proc_def_id_", "p:1"}, {"create_time_", noon}};
    job.update(more);
    add(table, job);
}

void OldInstance::add_local(const std::string& execution, const std::string& name, const Json& columns) {
    Json variable{
        {"id_", fmt::format("x{}", ++rows_)}, {"name_", name}, {"proc_inst_id_", "i"}, {"execution_id_", execution}};
    variable.update(columns);
    add("act_ru_variable", variable);
}

}  // namespace sluice::testing
