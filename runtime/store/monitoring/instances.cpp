#include "runtime/store/monitoring/instances.h"

#include <fmt/format.h>

#include <charconv>

#include "runtime/store/lists/list.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime::store {
namespace {

/// With more candidates than this, it is quicker to look through the newest instances until a page is full.
constexpr int most_candidates = 2000;

bool has_wildcard(const std::string& text) { return text.find('*') != std::string::npos; }

std::string like_pattern(std::string_view text) {
    std::string pattern;
    for (const char letter : text) {
        if (letter == '%' || letter == '_' || letter == '\\') pattern += '\\';
        pattern += letter == '*' ? '%' : letter;
    }
    return pattern;
}

template <typename Number>
std::optional<Number> spelled_by(std::string_view text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, number);
    return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

std::optional<bool> truth_spelled_by(std::string_view text) {
    return text == "true" || text == "false" ? std::optional(text == "true") : std::nullopt;
}

std::vector<int> hashes_of(const InstanceFilter::Variable& variable) {
    std::vector<int> hashes;
    const auto add = [&](const Value& value) {
        if (const auto hash = search_hash(variable.name, value)) hashes.push_back(*hash);
    };
    add(Value::string(variable.value));
    if (const auto number = spelled_by<double>(variable.value)) add(Value::real(*number));
    if (const auto truth = truth_spelled_by(variable.value)) add(Value::boolean(*truth));
    return hashes;
}

/// Builds the conditions on the instances `t`.
class Conditions {
public:
    Conditions(Query& query, const Scope& scope) : query_(query) {
        if (const auto* range = std::get_if<IdRange>(&scope)) {
            const std::string from = query.bind(range->from);
            scope_ = fmt::format("{{0}} >= {} and {{0}} < {}", from, query.bind(range->to));
        } else {
            scope_ = fmt::format("{{0}} = any({})", query.bind(std::get<std::vector<Id>>(scope)));
        }
        parts_.push_back(in_scope("t.id_"));
    }

    std::string of(const InstanceFilter& filter, Time now) {
        if (filter.definition_ids) require("t.proc_def_id_ || '' = any({})", *filter.definition_ids);
        if (filter.tenant) require("t.tenant_id_ = {}", *filter.tenant);
        require_span("t.start_time_", filter.started);
        require_span("t.end_time_", filter.ended);
        if (filter.text) require_text(*filter.text);
        if (!filter.marks.empty()) require_mark(filter, now);
        if (filter.variable) require_variable(*filter.variable);
        return fmt::format("{}", fmt::join(parts_, " and "));
    }

private:
    [[nodiscard]] std::string in_scope(std::string_view column) const {
        return fmt::format(fmt::runtime(scope_), column);
    }

    template <typename T>
    void require(const std::string& sql, const T& value) {
        parts_.push_back(fmt::format(fmt::runtime(sql), query_.bind(value)));
    }

    void require_span(const std::string& column, const Span& span) {
        if (span.first != Time::min()) require(column + " >= {}", span.first);
        if (span.last != Time::max()) require(column + " <= {}", span.last);
    }

    void require_text(const std::string& text) {
        if (has_wildcard(text)) return require("(t.business_key_ ilike {0} or t.name_ ilike {0})", like_pattern(text));
        require(
            "({0} in (t.id_, t.business_key_) or t.id_ = (select process_instance_id from sluice_run"
            " where run_id = {0})) is true",
            text);
    }

    void require_mark(const InstanceFilter& filter, Time now) {
        std::string marked = fmt::format("select instance_id from sluice_mark where {} and mark = any({})",
                                         in_scope("instance_id"), query_.bind(filter.marks));
        marked += fmt::format(" and (due is null or due < {})", query_.bind(now));
        if (!filter.activities.empty())
            marked += fmt::format(" and activity_id = any({})", query_.bind(filter.activities));
        parts_.push_back(among_unpacked("id_", marked));
    }

    /// `is true` keeps the planner from the indexes of hashes, which would read every hit outside the scope too.
    void require_variable(const InstanceFilter::Variable& variable) {
        const std::string hashes = query_.bind(hashes_of(variable));
        const std::string name = query_.bind(variable.name);
        const std::string text = query_.bind(variable.value);
        const std::string number = query_.bind(spelled_by<double>(variable.value));
        const std::string matches = fmt::format(
            "{0} and name_ = {1} and (text_ = {2} or {3} in (long_, double_) or type_ = 'boolean' and long_ = "
            "{4}::int)",
            in_scope("proc_inst_id_"), name, text, number, query_.bind(truth_spelled_by(variable.value)));
        parts_.push_back(among_unpacked(
            "id_", fmt::format("select proc_inst_id_ from act_ru_variable where (hash_ = any({0})) is true and {1}"
                               " union all select proc_inst_id_ from sluice_past_variable"
                               " where (hashes_ && {0}) is true and {1}",
                               hashes, matches)));
    }

    Query& query_;
    /// With `{0}` for a column.
    std::string scope_;
    std::vector<std::string> parts_;
};

std::optional<std::vector<Id>> if_few(Database& database, Query candidates) {
    // Materialized, it is planned as if all were wanted, so by index, and is still read only as far as the limit.
    candidates.sql = fmt::format("with candidates as materialized ({}) select * from candidates limit {}",
                                 candidates.sql, most_candidates + 1);
    const Result rows = database.searches.run(candidates);
    return rows.size() > most_candidates ? std::nullopt : std::optional(rows.texts());
}

}  // namespace

Hits find_in(Database& database, const Scope& scope, const InstanceFilter& filter, int limit, Time now) {
    Query query;
    const std::string conditions = Conditions(query, scope).of(filter, now);
    query.sql = fmt::format(
        "select start_time_, id_, count(*) over () from sluice_instance t where {} order by 1 desc, 2 desc limit {}",
        conditions, query.bind(limit));
    const Result rows = database.indexed_searches.run(query);
    Hits hits{{}, rows.empty() ? 0 : rows.at(0, 2).number()};
    for (int row = 0; row < rows.size(); ++row)
        hits.newest.push_back({rows.at(row).as<Time>(), rows.at(row, 1).text()});
    return hits;
}

std::optional<std::vector<Id>> few_candidates(Database& database, const InstanceFilter& filter) {
    if (filter.text && !has_wildcard(*filter.text)) {
        return if_few(database, Query("select $1 union all select process_instance_id from sluice_run where run_id = $1"
                                      " union all select id_ from sluice_instance where business_key_ = $1",
                                      *filter.text));
    }
    if (!filter.variable) return std::nullopt;
    return if_few(database, Query("select proc_inst_id_ from act_ru_variable where hash_ = any($1)"
                                  " union all select proc_inst_id_ from sluice_pack where hashes_ && $1",
                                  hashes_of(*filter.variable)));
}

}  // namespace sluice::runtime::store
