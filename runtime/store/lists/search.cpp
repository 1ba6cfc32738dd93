/// Turns a search into SQL.
#include <fmt/format.h>

#include <array>
#include <charconv>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"
#include "runtime/store/lists/list.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime::store {
namespace {

using Operation = VariableTest::Operation;

bool is_true(const Value& value) { return to_lower(value.to_string()) == "true"; }

std::string bind_argument(Query& query, std::string_view name, Argument argument, const Value& value) {
    const std::string text = value.to_string();
    if (argument == Argument::Texts) return query.bind(bpmn::to_texts(value));
    if (argument == Argument::Time) {
        const MaybeTime time = value.is_number() ? Time(Duration(value.number())) : parse_time(text);
        if (!time) fail(Fault::Invalid, "Expected an ISO 8601 date for '{}', found {}", name, quote(text));
        return query.bind(*time);
    }
    if (argument == Argument::Integer) {
        int number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size()) {
            fail(Fault::Invalid, "Expected a whole number for '{}', found {}", name, quote(text));
        }
        return query.bind(number);
    }
    return query.bind(text);
}

std::string filter_sql(Query& query, const Search& search, std::string_view name, const Filter& filter,
                       const Value& value) {
    if (filter.argument == Argument::Flag) return is_true(value) ? filter.sql : filter.otherwise;
    const std::string placeholder = bind_argument(query, name, filter.argument, value);
    std::string sql;
    for (const char letter : filter.sql) letter == '?' ? sql += placeholder : sql += letter;
    if (filter.unassigned && !search.asks("ignoreAssignee") && !search.asks("ignoreTaskAssignee"))
        sql += " and t.assignee_ is null";
    return sql;
}

/// A condition on the name and value of a variable in the table `v`. Numbers compare by value, whatever their types.
std::string value_sql(Query& query, const VariableTest& test, std::string_view v) {
    constexpr std::array comparisons{"=", "<>", "=", "<>", "like", "ilike", ">", ">=", "<", "<="};
    const std::string_view compare = comparisons.at(static_cast<std::size_t>(test.operation));
    const std::string name = test.name ? fmt::format("{}.name_ = {} and ", v, query.bind(*test.name)) : "";
    const Value& value = test.value;
    if (value.is_number()) {
        return fmt::format(
            "{0}case when {1}.type_ in ('short', 'integer', 'long', 'bigdecimal', 'biginteger')"
            " then {1}.text_::numeric {2} {3}::numeric else {1}.double_ {2} {4} end",
            name, v, compare, query.bind(value.to_string()), query.bind(value.real()));
    }
    const std::string typed = fmt::format("{}{}.type_ = '{}'", name, v, stored_name(value.type()));
    if (const auto number = to_stored(value).number)
        return fmt::format("{} and {}.long_ {} {}", typed, v, compare, query.bind(*number));
    const bool any_case =
        test.operation == Operation::EqualIgnoreCase || test.operation == Operation::NotEqualIgnoreCase;
    return fmt::format("{0} and {4}({1}.text_) {2} {4}({3})", typed, v, compare, query.bind(value.text()),
                       any_case ? "lower" : "");
}

std::string variable_sql(Query& query, const Listing& listing, const VariableGroup& group, const VariableTest& test) {
    const std::optional<int> hash =
        test.name && test.operation == Operation::Equal ? search_hash(*test.name, test.value) : std::nullopt;
    const std::string placeholder = hash ? query.bind(*hash) : "";
    const std::string running = hash ? fmt::format("hash_ = {} and ", placeholder) : "";
    const std::string past = hash ? fmt::format("hashes_ @> array[{}] and ", placeholder) : "";
    if (group.column.empty()) return (listing.historic ? past : running) + value_sql(query, test, "t");

    const std::string condition = fmt::format("{} and {}", group.condition, value_sql(query, test, "v"));
    std::string matches =
        fmt::format("select v.{} from act_ru_variable v where {}{}", group.variable_column, running, condition);
    if (listing.historic) {
        matches += fmt::format(" union all select v.{} from sluice_past_variable v where {}{}", group.variable_column,
                               past, condition);
    }
    // The planner cannot know that a hash matches few rows; an array makes it look them up one by one.
    return fmt::format(fmt::runtime(hash ? "t.{} = any(array({}))" : "t.{} in ({})"), group.column, matches);
}

}  // namespace

bool Search::asks(std::string_view name) const {
    const auto found = filters.find(name);
    return found != filters.end() && is_true(found->second);
}

RawPage run_search(Database& database, const Listing& listing, std::string_view select, const Search& search) {
    const auto sort = listing.sorts.find(search.sort.empty() ? listing.default_sort : search.sort);
    if (sort == listing.sorts.end()) {
        fail(Fault::Invalid, "Value for param 'sort' is not valid, {} is not a valid property", quote(search.sort));
    }

    Query count;
    std::string rows = fmt::format(" from {} t where {}", listing.from, listing.condition);
    bool narrow = false;
    for (const auto& [name, value] : search.filters) {
        const auto filter = listing.filters.find(name);
        if (filter == listing.filters.end()) continue;
        const std::string sql = filter_sql(count, search, name, filter->second, value);
        if (!sql.empty()) rows.append(" and (").append(sql).append(")");
        narrow = narrow || filter->second.narrow;
    }
    for (const VariableTest& test : search.variables) {
        const auto group = listing.variable_groups.find(test.group);
        if (group != listing.variable_groups.end()) rows += " and " + variable_sql(count, listing, group->second, test);
    }
    narrow = narrow && search.variables.empty() && !listing.historic;
    Pool& pool = narrow ? database.by_key : database.searches;

    // A narrow search must use its filter's index, so its order is one that no index has.
    const std::string_view unindexed = narrow ? " || ''" : "";
    const std::string_view direction = search.descending ? "desc" : "asc";
    const bool by_id = sort->second.ends_with("id_");
    Query page = count;
    const std::string limit = page.bind(search.size);
    page.sql = fmt::format("select {}{} order by {}{} {}, t.id_ {} limit {} offset {}", select, rows, sort->second,
                           by_id ? unindexed : "", direction, direction, limit, page.bind(search.start));
    Result result = pool.run(page);
    const int found = result.size();
    if (found < search.size && (found > 0 || search.start == 0)) return {std::move(result), search.start + found};
    count.sql = "select count(*)" + rows;
    return {std::move(result), pool.run(count).at(0).number()};
}

Result run_get(Database& database, const Listing& listing, std::string_view select, const Id& id) {
    Result result = database.by_key.run(
        Query(fmt::format("select {} from {} t where {} and t.id_ = $1", select, listing.from, listing.condition), id));
    if (result.empty()) fail(Fault::NotFound, "Could not find {} with id '{}'.", listing.noun, id);
    return result;
}

}  // namespace sluice::runtime::store
