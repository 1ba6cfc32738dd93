#include "runtime/store/lists/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"
#include "runtime/store/history_levels.h"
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

void check_choice(std::string_view name, const Filter& filter, const Value& value) {
    const std::string text = value.to_string();
    if (filter.choices.empty() || std::count(filter.choices.begin(), filter.choices.end(), to_lower(text)) > 0) return;
    fail(Fault::Invalid, "Expected {} for '{}', found {}", fmt::join(filter.choices, " or "), name, quote(text));
}

void require(Conditions& conditions, std::string_view sql) { conditions.sql.append(" and (").append(sql).append(")"); }

void apply(Conditions& conditions, const Search& search, std::string_view name, const Filter& filter,
           const Value& value) {
    check_choice(name, filter, value);
    const bool is_flag = filter.argument == Argument::Flag;
    const std::string& sql = is_flag && !is_true(value) ? filter.otherwise : filter.sql;
    if (sql.empty()) return;
    std::string placeholder = is_flag ? "" : bind_argument(conditions.parameters, name, filter.argument, value);
    require(conditions, fill(sql, placeholder));
    if (filter.unassigned && !search.ignores_assignee()) require(conditions, "t.assignee_ is null");
    conditions.narrow = conditions.narrow || filter.narrow;
    conditions.costly = conditions.costly || filter.costly;
    conditions.filters.push_back({name, &filter, std::move(placeholder)});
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
    if (const auto number = to_stored(value.as_collection(false)).number)
        return fmt::format("{} and {}.long_ {} {}", typed, v, compare, query.bind(*number));
    const bool any_case =
        test.operation == Operation::EqualIgnoreCase || test.operation == Operation::NotEqualIgnoreCase;
    return fmt::format("{0} and {4}({1}.text_) {2} {4}({3})", typed, v, compare, query.bind(value.text()),
                       any_case ? "lower" : "");
}

std::string variable_sql(Conditions& conditions, const Listing& listing, const VariableGroup& group,
                         const VariableTest& test) {
    Query& query = conditions.parameters;
    const std::optional<int> hash =
        test.name && test.operation == Operation::Equal ? search_hash(*test.name, test.value) : std::nullopt;
    const std::string placeholder = hash ? query.bind(*hash) : "";
    const std::string running = hash ? fmt::format("hash_ = {} and ", placeholder) : "";
    std::string past = hash ? fmt::format("hashes_ @> array[{}] and ", placeholder) : "";
    if (group.column.empty()) {
        // Each alternative is decided by its first term in one of the two halves of history.
        const std::string either =
            hash ? fmt::format("(running_ and hash_ = {} or not running_ and {}true) and ", placeholder, past) : "";
        return (listing.historic ? either : running) + value_sql(query, test, "t");
    }
    if (!hash && test.name && listing.historic) past = fmt::format("{} = any(names_) and ", query.bind(*test.name));

    const std::string condition = fmt::format("{} and {}", group.condition, value_sql(query, test, "v"));
    std::string matches =
        fmt::format("select v.{} from act_ru_variable v where {}{}", group.variable_column, running, condition);
    if (listing.historic) {
        matches += fmt::format(" and v.{} union all select v.{} from sluice_past_variable v where {}{}",
                               variable_is_kept(), group.variable_column, past, condition);
    }
    if (!hash && listing.historic && !conditions.narrow) return among_unpacked(group.column, matches);
    // The planner cannot know that a hash matches few rows; an array makes it look them up one by one.
    return fmt::format(fmt::runtime(hash ? "t.{} = any(array({}))" : "t.{} in ({})"), group.column, matches);
}

}  // namespace

bool Search::asks(std::string_view name) const {
    const auto found = filters.find(name);
    return found != filters.end() && is_true(found->second);
}

bool Search::ignores_assignee() const { return asks("ignoreAssignee") || asks("ignoreTaskAssignee"); }

std::string fill(std::string_view sql, std::string_view placeholder) {
    std::string filled;
    for (const char letter : sql) letter == '?' ? filled += placeholder : filled += letter;
    return filled;
}

Conditions conditions_of(const Listing& listing, const Search& search) {
    Conditions conditions{Query(), listing.condition};
    for (const auto& [name, value] : search.filters) {
        const auto filter = listing.filters.find(name);
        if (filter != listing.filters.end()) apply(conditions, search, filter->first, filter->second, value);
    }
    for (const VariableTest& test : search.variables) {
        const auto group = listing.variable_groups.find(test.group);
        if (group == listing.variable_groups.end()) continue;
        require(conditions, variable_sql(conditions, listing, group->second, test));
        conditions.only_filters = false;
        conditions.costly = listing.historic;
    }
    if (search.viewer) {
        if (listing.own.empty()) fail(Fault::Forbidden, "This list needs the operator privilege.");
        require(conditions, fill(listing.own, conditions.parameters.bind(*search.viewer)));
        conditions.only_filters = false;
    }
    if (search.tenant) {
        if (listing.in_tenant.empty()) fail(Fault::Forbidden, "This list concerns every tenant.");
        require(conditions, fill(listing.in_tenant, conditions.parameters.bind(*search.tenant)));
        conditions.only_filters = false;
    }
    return conditions;
}

}  // namespace sluice::runtime::store
