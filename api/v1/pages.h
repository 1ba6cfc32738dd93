#pragma once

#include <cstdint>
#include <limits>

#include "api/v1/runs.h"
#include "bpmn/value/json_writer.h"
#include "runtime/store/lists/list.h"

/// Lists that take `start` and `size`, and answer with `total`, `start` and `data`.
namespace sluice::api {

struct Window {
    static constexpr int usual_size = 20;
    static constexpr int largest_size = 1000;

    explicit Window(const Call& call)
        : start(count_in(call, "start", 0, std::numeric_limits<int>::max())),
          size(count_in(call, "size", usual_size, largest_size)) {}

    int start, size;
};

/// `write` writes the members of one row. `out` may hold an open object with further members.
template <typename R, typename Write>
Response show_page(const Window& window, const runtime::store::Page<R>& page, Write write, JsonWriter out = {}) {
    if (out.empty()) out.begin_object();
    out.field("total", page.total).field("start", window.start).key("data").begin_array();
    for (const R& row : page.rows) {
        write(out.begin_object(), row);
        out.end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

}  // namespace sluice::api
