#include "compat/flowable/paging.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "bpmn/value/text.h"

namespace sluice::flowable {
namespace {

using runtime::store::Search;
using runtime::store::VariableTest;
using Operation = VariableTest::Operation;

/// In the order of Operation.
constexpr std::array<std::string_view, 10> operations{
    "equals",      "notEquals",           "equalsIgnoreCase", "notEqualsIgnoreCase", "like", "likeIgnoreCase",
    "greaterThan", "greaterThanOrEquals", "lessThan",         "lessThanOrEquals"};
constexpr std::array variable_groups{"variables", "taskVariables", "processVariables", "processInstanceVariables"};

VariableTest read_test(const Body& body, std::string_view group) {
    const std::string operation = body.required_text("operation");
    const auto* known = std::find(operations.begin(), operations.end(), operation);
    if (known == operations.end()) fail(Fault::Invalid, "Unsupported variable query operation: {}", quote(operation));
    VariableTest test{std::string(group), body.text("name"), static_cast<Operation>(known - operations.begin()),
                      read_value(body)};

    if (test.value.is_null())
        fail(Fault::Invalid, "Variable value is missing for variable: {}", test.name.value_or(""));
    if (test.value.type() == Type::Json) fail(Fault::Invalid, "JSON variables cannot be searched by value");
    if (!test.name && test.operation != Operation::Equal) {
        fail(Fault::Invalid,
             "Value-only query (without a variable-name) is only supported when using 'equals' operation.");
    }
    const bool on_text = test.operation >= Operation::EqualIgnoreCase && test.operation <= Operation::LikeIgnoreCase;
    if (on_text && test.value.type() != Type::String) {
        fail(Fault::Invalid, "Only string variable values are supported for '{}'", operation);
    }
    return test;
}

/// A negative number means the default.
std::int64_t read_count(const Search& search, std::string_view name, std::int64_t otherwise) {
    const auto given = search.filters.find(name);
    if (given == search.filters.end()) return otherwise;
    const std::string text = given->second.to_string();
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) {
        fail(Fault::Invalid, "Expected a whole number for '{}', found {}", name, quote(text));
    }
    return number < 0 ? otherwise : number;
}

}  // namespace

Search read_search(const Call& call) {
    Search search;
    if (!call.entitled) search.viewer = call.user.value_or("");
    search.tenant = call.tenant;
    if (call.request.method == "POST") {
        const Body body = call.body();
        for (auto& [name, value] : body.members()) {
            if (!value.is_null()) search.filters.emplace(name, std::move(value));
        }
        for (const char* group : variable_groups) {
            for (const Body& test : body.objects(group)) search.variables.push_back(read_test(test, group));
        }
    }
    for (const auto& [name, value] : call.request.parameters) search.filters.emplace(name, Value::string(value));

    search.start = read_count(search, "start", search.start);
    search.size = read_count(search, "size", search.size);
    if (const auto sort = search.filters.find("sort"); sort != search.filters.end())
        search.sort = sort->second.to_string();
    if (const auto order = search.filters.find("order"); order != search.filters.end()) {
        const std::string direction = order->second.to_string();
        if (direction != "asc" && direction != "desc") {
            fail(Fault::Invalid, "Value for param 'order' is not valid : {}, must be 'asc' or 'desc'",
                 quote(direction));
        }
        search.descending = direction == "desc";
    }
    if (search.asks("timersOnly") && search.asks("messagesOnly")) {
        fail(Fault::Invalid, "Only one of 'timersOnly' or 'messagesOnly' can be provided.");
    }
    return search;
}

void lists_own_rows(const Call& /*call*/) {}

void write_paging(Shape& out, const runtime::store::Listing& list, const Search& search, std::int64_t total,
                  std::size_t size) {
    out.field("total", total)
        .field("start", search.start)
        .field("sort", search.sort.empty() ? list.default_sort : search.sort)
        .field("order", search.descending ? "desc" : "asc")
        .field("size", size);
}

void add_list(Router& router, std::string_view collection, const api::Endpoint& endpoint) {
    router.add(fmt::format("GET {}", collection), endpoint);
    router.add(fmt::format("POST query{}", collection.substr(collection.rfind('/'))), endpoint);
}

}  // namespace sluice::flowable
