#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/schedule/zone.h"
#include "compat/importer/source/driver.h"

namespace sluice::importer {

struct SourceAddress {
    /// PostgreSQL's, or `mysql://` or `mariadb://`; either may follow `jdbc:`.
    std::string url;
    /// Empty for the session's own.
    std::string schema;
    /// What times without a zone mean. Only those who read times need it.
    std::optional<bpmn::Zone> zone;
    std::string zone_name;
};

struct SourceColumn {
    enum class Kind { Text, Flag, Number, Real, Bytes, WallTime, Instant };
    std::string name;
    Kind kind = Kind::Text;

    [[nodiscard]] bool is_time() const { return kind == Kind::WallTime || kind == Kind::Instant; }
};

struct SourceTable {
    /// As it is written in a query.
    std::string sql;
    std::vector<SourceColumn> columns;

    /// Neither case nor underscores count, so `run_id` finds `runId`. Null if there is none.
    [[nodiscard]] const SourceColumn* find(std::string_view name) const;
};

/// One read-only snapshot of a Flowable database. Not for sharing between threads.
class Source {
public:
    /// Throws Error if the database cannot be reached, is not Flowable's, or is of a version that Sluice cannot read.
    explicit Source(const SourceAddress& address);

    /// Of Flowable's schema, such as `7.2.0.2`.
    [[nodiscard]] const std::string& version() const { return version_; }
    [[nodiscard]] Driver& driver() const { return *driver_; }
    /// Throws Fault::Invalid if none was given.
    [[nodiscard]] const bpmn::Zone& zone() const;

    /// The tables of Flowable's schema, by their names in lower case.
    [[nodiscard]] const std::map<std::string, SourceTable>& tables() const { return schemas_.at(schema_); }
    /// In any case, and as `schema.table` for another schema's. Null if there is none.
    [[nodiscard]] const SourceTable* find(std::string_view name) const;
    /// As `find`, but throws Fault::Invalid.
    [[nodiscard]] const SourceTable& table(std::string_view name) const;

    /// `what` is `*`, or a column whose values are counted.
    [[nodiscard]] std::int64_t count(const SourceTable& table, std::string_view what = "*") const;
    /// The content of a row of ACT_GE_BYTEARRAY or ACT_ID_BYTEARRAY.
    [[nodiscard]] std::optional<std::string> bytes(std::string_view table_name, std::string_view id) const;

private:
    void read_catalogue(const std::string& wanted_schema);
    void check_version();

    std::unique_ptr<Driver> driver_;
    std::optional<bpmn::Zone> zone_;
    std::map<std::string, std::map<std::string, SourceTable>> schemas_;
    std::string schema_, version_;
};

}  // namespace sluice::importer
