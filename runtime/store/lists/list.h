#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/store/database.h"
#include "runtime/store/layouts.h"

/// Filtered, sorted and paged lists. Each is declared once, as data, under the names of Flowable's API.
namespace sluice::runtime::store {

struct VariableTest {
    enum class Operation {
        Equal,
        NotEqual,
        EqualIgnoreCase,
        NotEqualIgnoreCase,
        Like,
        LikeIgnoreCase,
        Greater,
        GreaterOrEqual,
        Less,
        LessOrEqual
    };
    /// Whose variables, such as `taskVariables`.
    std::string group;
    /// Empty for any name.
    Text name;
    Operation operation = Operation::Equal;
    Value value;
};

struct Search {
    /// Names that the list does not know are ignored. A value may be given as text.
    std::map<std::string, Value, std::less<>> filters;
    std::vector<VariableTest> variables;
    /// Empty for the list's default.
    std::string sort;
    bool descending = false;
    std::int64_t start = 0;
    std::int64_t size = 10;
    /// If set, only this user's own rows are found.
    Text viewer;
    /// If set, only this tenant's rows are found.
    Text tenant;

    /// Whether the filter is given as true.
    [[nodiscard]] bool asks(std::string_view name) const;
    /// Whether a search by candidate also finds tasks that are assigned.
    [[nodiscard]] bool ignores_assignee() const;
};

enum class Argument { Text, Texts, Integer, Time, Flag };

struct Filter {
    Argument argument;
    /// A condition on the table `t`, with `?` for the argument. For a flag, the condition when it is true.
    std::string sql;
    /// For a flag, the condition when it is false, if there is one.
    std::string otherwise;
    /// Whether it narrows the list to a few rows by an index.
    bool narrow = false;
    /// Whether it also requires a task with no assignee, unless the search says to ignore that.
    bool unassigned = false;
    /// Whether it unpacks history.
    bool costly = false;
    /// Optionally, a query by index for the `id_` and `create_time_` of exactly the rows that it finds.
    std::string hits;
    /// The only arguments allowed, in lower case; empty for any.
    std::vector<std::string> choices;
};

/// A summary of packed history that can be read without unpacking. Each of its rows, a part, stands for `weight_` rows
/// of the list, at least one, which all belong to the instance `proc_inst_id_`.
struct Outline {
    /// Bounds on the sort key of the rows that a part stands for.
    struct Range {
        std::string least, greatest;
    };

    std::string from;
    /// The list's rows that belong to one of the instances `?`, or to none.
    std::string owned_by;
    /// The filters whose SQL also holds for parts.
    std::set<std::string, std::less<>> filters;
    std::map<std::string, Range, std::less<>> sorts;
};

/// How a list's rows are tied to one group of variables, in a table called `v`.
struct VariableGroup {
    /// Empty if the list's rows are the variables themselves.
    std::string column;
    std::string variable_column;
    std::string condition;
};

struct Listing {
    /// For messages, such as "a task".
    std::string noun;
    std::string from;
    std::string condition = "true";
    bool historic = false;
    std::map<std::string, Filter, std::less<>> filters;
    std::map<std::string, VariableGroup, std::less<>> variable_groups;
    std::map<std::string, std::string, std::less<>> sorts;
    std::string default_sort;
    /// The condition for the rows that the user `?` may see without any privilege; empty for none.
    std::string own;
    /// The condition for the rows of the tenant `?`; empty if a search cannot be kept to a tenant.
    std::string in_tenant;
    Outline outline;

    // `names` is one name, or several that mean the same, separated by spaces.
    Listing& add(std::string_view names, const Filter& filter);
    Listing& where(std::string_view names, std::string sql, Argument argument = Argument::Text);
    Listing& equal(std::string_view names, std::string_view column, Argument argument = Argument::Text);
    Listing& key(std::string_view names, std::string_view column);
    Listing& one_of(std::string_view names, std::string_view column);
    Listing& flag(std::string_view names, std::string sql, std::string otherwise = {});
    /// `name`, `nameLike` and `nameLikeIgnoreCase`. `around` has `{}` for the comparison.
    Listing& text(std::string_view names, std::string_view column, std::string_view around = "{}");
    /// `stemBefore` and `stemAfter`, which include the bound if `inclusive`.
    Listing& period(std::string_view stem, std::string_view column, bool inclusive = false);
    /// `tenantId`, its variants, and `withoutTenantId`.
    Listing& tenant();
    /// The filters on the definition in `t.proc_def_id_`.
    Listing& definition();
    /// Filters on what belongs to other engines than the process engine: they match nothing.
    Listing& foreign(std::string_view names);
};

/// The condition that `column` is among what `select` finds by unpacking history. The planner cannot guess how many
/// rows that is, so this makes it unpack once and compare by hash.
[[nodiscard]] std::string among_unpacked(std::string_view column, std::string_view select);

template <typename R>
struct List : Listing {
    explicit List(R blank_row = {}) : blank(std::move(blank_row)), select(describe(blank).select) {}
    R blank;
    std::string select;
};

struct RawPage {
    Result rows;
    std::int64_t total;
};
/// Throws Fault::Invalid for an unknown sort key or a bad argument.
[[nodiscard]] RawPage run_search(Database& database, const Listing& listing, std::string_view select,
                                 const Search& search);
/// Throws Fault::NotFound.
[[nodiscard]] Result run_get(Database& database, const Listing& listing, std::string_view select, const Id& id);

template <typename R>
struct Page {
    std::vector<R> rows;
    std::int64_t total = 0;
};

template <typename R>
Page<R> find(Database& database, const List<R>& list, const Search& search) {
    const RawPage page = run_search(database, list, list.select, search);
    return {read_rows(page.rows, list.blank), page.total};
}

template <typename R>
R get(Database& database, const List<R>& list, const Id& id) {
    return std::move(read_rows(run_get(database, list, list.select, id), list.blank).front());
}

}  // namespace sluice::runtime::store
