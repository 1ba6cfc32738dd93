#include "tests/import/old_database.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <fstream>
#include <map>
#include <vector>

#include "bpmn/value/text.h"
#include "tests/load/models.h"
#include "tests/support/catch.h"

namespace sluice::testing {
namespace {

std::string declaration(const std::string& column, bool on_mariadb) {
    const std::map<std::string, std::string> types{{"", "text"},
                                                   {"time", on_mariadb ? "datetime(3)" : "timestamp"},
                                                   {"real", "double precision"},
                                                   {"bytes", on_mariadb ? "longblob" : "bytea"}};
    std::string name, type;
    RE2::FullMatch(column, R"(\+?(\w+)/?(\w*))", &name, &type);
    if (name.ends_with("id_") && type.empty()) type = "varchar(64)";
    return fmt::format("{} {}", to_upper(name), types.contains(type) ? types.at(type) : type);
}

Json with(Json row, const Json& more) {
    row.update(more);
    return row;
}

}  // namespace

Json bytes_of(const std::string& content) { return Json::binary({content.begin(), content.end()}); }

OldDatabase::OldDatabase(Product product, const std::string& version) {
    options.source.url = product == Product::MariaDB ? mariadb_.emplace().url : postgres_.emplace().url;
    options.source.zone = bpmn::Zone();
    options.target = target.url;
    create_tables(version >= "7");
    add("act_ge_property", {{"name_", "schema.version"}, {"value_", version}});
}

void OldDatabase::create_tables(bool of_version_7) const {
    std::ifstream file(SLUICE_SOURCE "/tests/import/tables.txt");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#')) continue;
        const std::vector<std::string> parts = split(line, ':');
        std::vector<std::string> columns;
        for (const std::string& column : split(parts.at(1), ' ')) {
            if (of_version_7 || !column.starts_with('+')) columns.push_back(declaration(column, mariadb_.has_value()));
        }
        for (const std::string& table : split(parts.at(0), ' '))
            run(fmt::format("create table {} ({})", to_upper(table), fmt::join(columns, ", ")));
    }
}

void OldDatabase::run(const std::string& sql) const { mariadb_ ? mariadb_->run(sql) : postgres_->run(sql); }

std::string OldDatabase::literal(const Json& value) const {
    if (value.is_binary()) {
        const std::string digits = fmt::format("{:02x}", fmt::join(value.get_binary(), ""));
        return mariadb_ ? "x'" + digits + "'" : "'\\x" + digits + "'";
    }
    if (!value.is_string()) return value.dump();
    std::string text = value;
    RE2::GlobalReplace(&text, "'", "''");
    return "'" + text + "'";
}

void OldDatabase::add(const std::string& table, const Json& row) const {
    std::vector<std::string> names, values;
    for (const auto& column : row.items()) {
        names.push_back(column.key());
        values.push_back(literal(column.value()));
    }
    run(fmt::format("insert into {} ({}) values ({})", table.starts_with("act_") ? to_upper(table) : table,
                    fmt::join(names, ", "), fmt::join(values, ", ")));
}

std::string OldDatabase::add_bytes(const std::string& content) {
    std::string id = fmt::format("bytes{}", ++byte_arrays_);
    add("act_ge_bytearray", {{"id_", id}, {"bytes_", bytes_of(content)}});
    return id;
}

void OldDatabase::deploy(const std::string& contents, const std::string& key) const {
    const std::string file = models::file_of(fmt::format("<process id='{}'>{}</process>", key, contents));
    add("act_re_deployment", {{"id_", key + "-d"}, {"deploy_time_", noon}});
    add("act_ge_bytearray",
        {{"id_", key + "-r"}, {"deployment_id_", key + "-d"}, {"name_", "a.bpmn"}, {"bytes_", bytes_of(file)}});
    add("act_re_procdef", {{"id_", key + ":1"},
                           {"key_", key},
                           {"version_", 1},
                           {"deployment_id_", key + "-d"},
                           {"resource_name_", "a.bpmn"},
                           {"suspension_state_", 1}});
}

void OldDatabase::add_running(const std::string& id, const std::string& node, const std::string& type) const {
    const Json of_instance{{"proc_inst_id_", id}, {"proc_def_id_", "p:1"}};
    const Json execution = with(of_instance, {{"root_proc_inst_id_", id}, {"is_active_", true}, {"start_time_", noon}});
    add("act_ru_execution", with(execution, {{"id_", id}, {"is_scope_", true}, {"start_act_id_", "start"}}));
    add("act_ru_execution", with(execution, {{"id_", id + "-t"}, {"parent_id_", id}, {"act_id_", node}}));
    add("act_hi_procinst", {{"id_", id}, {"proc_def_id_", "p:1"}, {"start_time_", noon}});

    const Json of_token = with(of_instance, {{"execution_id_", id + "-t"}});
    Json activity = with(of_token, {{"id_", id + "-v"}, {"act_id_", node}, {"act_type_", type}, {"start_time_", noon}});
    if (type == "userTask") {
        const Json task = with(of_token, {{"id_", id + "-k"}, {"task_def_key_", node}});
        add("act_ru_task", with(task, {{"create_time_", noon}}));
        add("act_hi_taskinst", with(task, {{"start_time_", noon}}));
        activity["task_id_"] = id + "-k";
    }
    // An asynchronous step has no activity until its job has run.
    if (type == "serviceTask") return;
    add("act_hi_actinst", activity);
    add("act_ru_actinst", activity);
}

void OldDatabase::add_ended(const std::string& id, const Json& more) const {
    const Json span{{"proc_def_id_", "p:1"}, {"start_time_", noon}, {"end_time_", "2024-03-05 12:00:01.5"}};
    add("act_hi_procinst", with(with(span, {{"id_", id}}), more));
    const Json of_token = with(span, {{"proc_inst_id_", id}, {"execution_id_", id + "-t"}});
    add("act_hi_taskinst", with(of_token, {{"id_", id + "-k"}, {"task_def_key_", "a"}}));
    add("act_hi_actinst",
        with(of_token, {{"id_", id + "-v"}, {"act_id_", "a"}, {"act_type_", "userTask"}, {"task_id_", id + "-k"}}));
}

void OldDatabase::add_variable(const std::string& instance, const std::string& name, const std::string& type,
                               Json columns, bool running) const {
    columns.update(Json{
        {"id_", instance + "-" + name}, {"name_", name}, {"proc_inst_id_", instance}, {"execution_id_", instance}});
    if (running) add("act_ru_variable", with(columns, {{"type_", type}}));
    add("act_hi_varinst", with(columns, {{"var_type_", type}, {"create_time_", noon}}));
}

std::unique_ptr<TestServer> OldDatabase::cut_over(const TestServer::Adjust& adjust) const {
    const importer::Report report = import();
    for (const auto& [reason, roots] : report.blocked.by_text()) UNSCOPED_INFO(reason);
    REQUIRE(report.committed);
    return std::make_unique<TestServer>(Executor::Off, [&](cli::Settings& settings) {
        settings.database = target.url;
        adjust(settings);
    });
}

bool OldDatabase::target_is_untouched() const {
    return target.select("select count(*) from pg_tables where schemaname = 'public'") == "0";
}

}  // namespace sluice::testing
