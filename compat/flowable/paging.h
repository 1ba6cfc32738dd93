#pragma once

#include "compat/flowable/shapes.h"
#include "compat/flowable/variable_shapes.h"
#include "runtime/store/lists/list.h"

/// Serves a list in both its forms: GET with parameters, and POST with a body.
namespace sluice::flowable {

/// From the URL and, for a POST, the body, which wins.
[[nodiscard]] runtime::store::Search read_search(const Call& call);

/// Admits anyone to a list, which `read_search` narrows to their own.
void lists_own_rows(const Call& call);

/// The fields of a page other than `data`.
void write_paging(Shape& out, const runtime::store::Listing& list, const runtime::store::Search& search,
                  std::int64_t total, std::size_t size);

/// `prepare(call, search, rows)` gives the function that writes the fields of one row.
template <typename R, typename Prepare>
api::Endpoint paged_with(const runtime::store::List<R>& list, Prepare prepare) {
    return [&list, prepare](const Call& call) {
        const runtime::store::Search search = read_search(call);
        const runtime::store::Page<R> page = runtime::store::find(call.database(), list, search);
        return object(call, [&](Shape& out) {
            out.key("data");
            write_objects(out, page.rows, prepare(call, search, page.rows));
            write_paging(out, list, search, page.total, page.rows.size());
        });
    };
}

template <typename R, typename Write>
api::Endpoint paged(const runtime::store::List<R>& list, Write write) {
    return paged_with(list, [write](const auto&... /*request*/) { return write; });
}

/// Serves the row that the path names.
template <typename R, typename Write>
api::Endpoint single(const runtime::store::List<R>& list, Write write) {
    return [&list, write](const Call& call) {
        const R row = runtime::store::get(call.database(), list, call.id());
        return object(call, [&](Shape& out) { write(out, row); });
    };
}

/// Adds an empty `variables` to what `write` writes.
template <typename Write>
auto without_variables(Write write) {
    return [write](Shape& out, const auto& row) {
        write(out, row);
        out.key("variables").raw("[]");
    };
}

/// A list of instances or tasks, each with the variables that the search asks for.
template <typename R, typename Write>
api::Endpoint paged_with_variables(const runtime::store::List<R>& list, Write write) {
    constexpr bool of_tasks = std::is_base_of_v<runtime::Task, R>;
    return paged_with(
        list, [&list, write](const Call& call, const runtime::store::Search& search, const std::vector<R>& rows) {
            std::vector<Id> instance_ids;
            std::vector<Id> task_ids;
            for (const R& row : rows) {
                instance_ids.push_back(of_tasks ? row.instance_id : row.id);
                if (of_tasks) task_ids.push_back(row.id);
            }
            return [write, included = IncludedVariables(call, search, list.historic, instance_ids, task_ids)](
                       Shape& out, const R& row) {
                write(out, row);
                if constexpr (of_tasks) {
                    included.write_of_task(out, row);
                } else {
                    included.write_of_instance(out, row.id);
                }
            };
        });
}

/// `GET collection`, and `POST query/<its last part>`.
void add_list(Router& router, std::string_view collection, const api::Endpoint& endpoint);

}  // namespace sluice::flowable
