#include "compat/importer/source/source.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::importer {
namespace {

std::unique_ptr<Driver> connect(std::string url) {
    if (url.starts_with("jdbc:")) url.erase(0, url.find(':') + 1);
    if (url.starts_with("mysql://") || url.starts_with("mariadb://")) return connect_to_mysql(url);
    if (RE2::PartialMatch(url, R"(^(postgres(ql)?://|\s*\w+\s*=))")) return connect_to_postgres(url);
    fail(Fault::Invalid, "Expected Flowable's database as a postgresql://, mysql:// or mariadb:// URL");
}

SourceColumn::Kind kind_of(std::string_view type) {
    using Kind = SourceColumn::Kind;
    if (type == "timestamp with time zone") return Kind::Instant;
    // MySQL shows a TIMESTAMP in the session's zone, as it did to Flowable, and so gives back what Flowable wrote.
    if (type.starts_with("timestamp") || type == "datetime") return Kind::WallTime;
    if (type == "boolean" || type == "tinyint" || type == "bit") return Kind::Flag;
    if (type == "integer" || type.ends_with("int")) return Kind::Number;
    if (type.starts_with("double")) return Kind::Real;
    return type == "bytea" || type.ends_with("blob") ? Kind::Bytes : Kind::Text;
}

std::string folded(std::string_view name) {
    std::string letters = to_lower(name);
    std::erase(letters, '_');
    return letters;
}

}  // namespace

const SourceColumn* SourceTable::find(std::string_view name) const {
    const std::string wanted = folded(name);
    const auto found = std::find_if(columns.begin(), columns.end(),
                                    [&](const SourceColumn& column) { return folded(column.name) == wanted; });
    return found == columns.end() ? nullptr : &*found;
}

Source::Source(const SourceAddress& address) : driver_(connect(address.url)), zone_(address.zone) {
    read_catalogue(address.schema);
    if (find("sluice_schema")) fail(Fault::Invalid, "The database to read is Sluice's, and not Flowable's");
    check_version();
}

void Source::read_catalogue(const std::string& wanted_schema) {
    std::set<std::string> flowables;
    std::set<std::string> own;
    for (const auto rows = driver_->open(std::string(driver_->columns_sql())); rows->next();) {
        const std::string schema = rows->at(0).text();
        const std::string name = to_lower(rows->at(1).view());
        const std::string sql = driver_->quoted(schema) + "." + driver_->quoted(rows->at(1).view());
        SourceTable& table = schemas_[schema].try_emplace(name, SourceTable{sql}).first->second;
        table.columns.push_back({rows->at(2).text(), kind_of(rows->at(3).view())});
        if (name != "act_ge_property") continue;
        if (table.sql != sql) fail(Fault::Invalid, "{} and {} differ only in case. Rename one.", table.sql, sql);
        flowables.insert(schema);
        if (rows->at(4).as<bool>()) own.insert(schema);
    }

    if (flowables.empty()) fail(Fault::Invalid, "The database is not Flowable's: it has no table ACT_GE_PROPERTY");
    schema_ = wanted_schema.empty() && own.size() == 1 ? *own.begin() : wanted_schema;
    if (!flowables.contains(schema_)) {
        fail(Fault::Invalid, "Flowable's tables are in {}. Choose with --source-schema.",
             fmt::join(flowables, " and "));
    }
}

void Source::check_version() {
    version_ = driver_
                   ->look_up(fmt::format("select value_ from {} where name_ = ", table("act_ge_property").sql),
                             "schema.version")
                   .value_or("");
    if (version_.empty()) fail(Fault::Invalid, "The database has no process engine: its schema.version is missing");
    // Activiti numbers its schemas alike.
    if (!RE2::FullMatch(version_, R"((6\.[78]|[78])\..*)") || !find("act_ru_external_job")) {
        fail(Fault::Invalid,
             "The schema has version {}, and Sluice reads those of Flowable 6.7, 6.8, 7 and 8. Let one of these "
             "upgrade a copy first.",
             quote(version_));
    }
}

const bpmn::Zone& Source::zone() const {
    if (!zone_) {
        fail(Fault::Invalid,
             "Flowable's timestamps have no time zone. Name the one that Flowable ran in, as in --source-timezone "
             "Asia/Shanghai or --source-timezone UTC.");
    }
    return *zone_;
}

const SourceTable* Source::find(std::string_view name) const {
    const std::size_t dot = name.find('.');
    const auto schema = schemas_.find(dot == std::string_view::npos ? schema_ : std::string(name.substr(0, dot)));
    if (schema == schemas_.end()) return nullptr;
    const auto found = schema->second.find(to_lower(name.substr(dot + 1)));
    return found == schema->second.end() ? nullptr : &found->second;
}

const SourceTable& Source::table(std::string_view name) const {
    const SourceTable* found = find(name);
    if (!found) fail(Fault::Invalid, "Flowable's database has no table {} that this user may read", quote(name));
    return *found;
}

std::int64_t Source::count(const SourceTable& table, std::string_view what) const {
    const auto counted = driver_->open(fmt::format("select count({}) from {}", what, table.sql));
    counted->next();
    return counted->at(0).number();
}

std::optional<std::string> Source::bytes(std::string_view table_name, std::string_view id) const {
    return driver_->look_up(fmt::format("select bytes_ from {} where id_ = ", table(table_name).sql), id);
}

}  // namespace sluice::importer
