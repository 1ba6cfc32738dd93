#include "compat/importer/table_copy.h"
#include "compat/importer/values.h"
#include "runtime/store/stored_value.h"

namespace sluice::importer {
namespace {

namespace store = runtime::store;
using store::PlainRows;
using store::SqlType;

void copy_details(const Transfer& transfer) {
    const std::int64_t total = transfer.expect("act_hi_detail");
    Selection row(
        transfer.source, "act_hi_detail",
        fmt::format("{} type_ proc_inst_id_ execution_id_ task_id_ act_inst_id_ var_type_ rev_ time_", value_columns));
    row.add_content("bytearray_id_");
    PlainRows details("act_hi_detail", {{"id_"},
                                        {"type_"},
                                        {"proc_inst_id_"},
                                        {"execution_id_"},
                                        {"task_id_"},
                                        {"act_inst_id_"},
                                        {"name_"},
                                        {"rev_", SqlType::Integer},
                                        {"time_", SqlType::Timestamp},
                                        {"var_type_"},
                                        {"long_", SqlType::BigInt},
                                        {"double_", SqlType::Double},
                                        {"text_"},
                                        {"bytearray_id_"}});
    PlainRows files("act_ge_bytearray", {{"id_"}, {"name_"}, {"bytes_", SqlType::Bytes}});
    for (std::int64_t done = 0; row.next(); ++done) {
        transfer.options.progress("Copying ACT_HI_DETAIL", done, total);
        // A form property is always text, and has no type.
        const bool is_property = row.word("type_") == "FormProperty";
        const Value value = read_value(row, is_property ? "string" : row.word("var_type_"), transfer.report.notices);
        const store::StoredValue stored = store::to_stored(value);
        for (const char* name : {"id_", "type_", "proc_inst_id_", "execution_id_", "task_id_", "act_inst_id_", "name_"})
            details << row.text(name);
        details << row.cell("rev_").as<std::optional<int>>() << row.time("time_")
                << (is_property ? std::nullopt : std::optional(stored.type)) << stored.number << stored.real
                << stored.text << (store::is_large(value) ? row.text("id_") : std::nullopt);
        if (store::is_large(value))
            files << row.word("id_") << std::string_view("detail") << store::Bytes{value.text()};
        transfer.load.drain_if_full(details);
        transfer.load.drain_if_full(files);
    }
    transfer.load.add(details.take());
    transfer.load.add(files.take());
}

}  // namespace

void copy_notes(const Transfer& transfer) {
    copy_table(transfer, "act_hi_comment",
               "id_ type_ time_ user_id_ task_id_ proc_inst_id_ action_ message_ full_msg_");
    copy_table(transfer, "act_hi_attachment",
               "id_ rev_ user_id_ name_ description_ type_ task_id_ proc_inst_id_ url_ content_id_ time_");
    copy_files(transfer, "act_ge_bytearray", named_by(transfer.source, "act_hi_attachment", "content_id_"));
    copy_table(transfer, "act_hi_tsk_log",
               "id_ type_ task_id_ time_stamp_ user_id_ data_ execution_id_ proc_inst_id_ proc_def_id_ scope_id_"
               " scope_definition_id_ sub_scope_id_ scope_type_ tenant_id_");
    copy_details(transfer);
}

}  // namespace sluice::importer
