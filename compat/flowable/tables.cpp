/// The parts of `management/` that show the database: its tables and the engine's properties.
#include "runtime/store/tables.h"

#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/properties.h"
#include "runtime/store/properties.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

void write_table(Shape& out, const store::Relation& table) {
    out.field("name", table.name)
        .field("url", out.url("management/tables", table.name))
        .field("count", store::count_rows(out.call.database(), table));
}

Response show_table(const Call& call) {
    return object(call, [&](Shape& out) { write_table(out, store::table_named(call.database(), call.id())); });
}

Response show_columns(const Call& call) {
    const store::Relation table = store::table_named(call.database(), call.id());
    return object(call, [&](Shape& out) {
        out.field("tableName", table.name).key("columnNames").begin_array();
        for (const store::Column& column : table.columns) out.value(column.name);
        out.end_array().key("columnTypes").begin_array();
        for (const store::Column& column : table.columns) out.value(column.type);
        out.end_array();
    });
}

Response show_data(const Call& call) {
    const store::Relation table = store::table_named(call.database(), call.id());
    const Text ascending = call.parameter("orderAscendingColumn");
    const Text descending = call.parameter("orderDescendingColumn");
    if (ascending && descending) {
        fail(Fault::Invalid, "Only one of 'orderAscendingColumn' or 'orderDescendingColumn' can be supplied.");
    }
    const store::Search paging = read_search(call);
    const store::TableRange range{ascending.value_or(descending.value_or("")), descending.has_value(), paging.start,
                                  paging.size};
    const std::vector<std::string> rows = store::rows_as_json(call.database(), table, range);
    const std::string_view order = descending ? "desc" : "asc";
    return object(call, [&](Shape& out) {
        out.key("data").begin_array();
        for (const std::string& row : rows) out.raw(row);
        out.end_array()
            .field("total", store::count_rows(call.database(), table))
            .field("start", range.start)
            .field_or_null("sort", range.sort_column)
            .field_or_null("order", range.sort_column.empty() ? "" : order)
            .field("size", rows.size());
    });
}

Response show_properties(const Call& call) {
    return object(call, [&](Shape& out) {
        for (const auto& [name, value] : store::properties(call.database())) out.field(name, value);
    });
}

}  // namespace

void add_tables(Router& router) {
    const auto add = [&](std::string_view pattern, api::Endpoint endpoint) {
        router.add(pattern, std::move(endpoint)).access = api::Access::Administrator;
    };
    add("GET management/tables",
        [](const Call& call) { return objects(call, store::tables(call.database()), write_table); });
    add("GET management/tables/{}", show_table);
    add("GET management/tables/{}/columns", show_columns);
    add("GET management/tables/{}/data", show_data);

    router.add("GET management/properties", show_properties);
    router.add("GET management/engine-properties", show_properties);
    add("POST management/engine-properties", [](const Call& call) {
        const Body body = call.body();
        runtime::create_property(call.engine, call.caller(), body.required_text("name"), body.text("value"));
        return Response::empty(201);
    });
    add("PUT management/engine-properties/{}", [](const Call& call) {
        runtime::update_property(call.engine, call.caller(), call.id(), call.body().text("value"));
        return Response::empty(200);
    });
    add("DELETE management/engine-properties/{}", [](const Call& call) {
        runtime::delete_property(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
}

}  // namespace sluice::flowable
