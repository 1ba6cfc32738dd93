#pragma once

#include <string_view>
#include <vector>

#include "bpmn/load/xml.h"
#include "bpmn/value/json_writer.h"

namespace sluice::flowable {

using Elements = std::vector<const bpmn::Element*>;

/// Writes those fields of an element's object that the element gives by itself, without looking at its neighbours.
void write_part(JsonWriter& out, const bpmn::Element& element);

/// Writes an array with an object for each element, whose fields `write` writes.
template <typename Write>
void write_parts(JsonWriter& out, std::string_view name, const Elements& elements, const Write& write) {
    out.key(name).begin_array();
    for (const bpmn::Element* element : elements) {
        write(out.begin_object(), *element);
        out.end_object();
    }
    out.end_array();
}

}  // namespace sluice::flowable
