// The methods that change a JSON array or object. Values are immutable, so each changes a copy of the whole tree,
// which then takes its place in the variable. Where Jackson and Java's collections differ, they return what Jackson
// does.

#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/json_tree.h"

namespace sluice::bpmn {
namespace {

/// The receiver in the copy, and what the call is to return: the receiver, unless one of these is set.
struct Edit {
    const Call& call;
    Json& node;
    const Json* inner = nullptr;
    std::optional<Value> result = {};

    [[nodiscard]] Json& expect(bool fits, std::string_view what) const {
        if (!fits) fail(Fault::Execution, "expected a JSON {}, found {}", what, describe(call.receiver));
        return node;
    }
    [[nodiscard]] Json& array() const { return expect(node.is_array(), "array"); }
    [[nodiscard]] Json& field() const { return expect(node.is_object(), "object")[call.text(0)]; }
    [[nodiscard]] Json last_argument() const { return as_json(call.arguments.back()); }

    /// The place in the array that the first argument names, which may lie `beyond` its last element.
    [[nodiscard]] Json::iterator place(std::size_t beyond = 0) const {
        const std::int32_t index = call.integer(0);
        if (static_cast<std::size_t>(index) >= array().size() + beyond) {
            fail(Fault::Execution, "the index {} is not in a list of {}", index, node.size());
        }
        return node.begin() + index;
    }
};

template <void (*change)(Edit&)>
Value edited(const Call& call) {
    const Value whole = call.names.whole_of(call.receiver);
    Json copy = whole.json();
    Edit edit{call, follow(copy, route_to(whole.json(), call.receiver.json()).value())};
    change(edit);
    std::string text = sluice::to_text(copy);
    check_text_size(text.size());
    const Value changed = Value::of_text(Type::Json, std::move(text));
    // Parsing it here refuses a tree that has grown too deep before it is stored.
    const Json& returned = follow(changed.json(), route_to(copy, edit.inner ? *edit.inner : edit.node).value());
    call.names.replace(whole, changed);
    return edit.result.value_or(changed.part(returned));
}

void put(Edit& edit) { edit.field() = edit.last_argument(); }

void put_null(Edit& edit) { edit.field() = nullptr; }

void put_if_absent(Edit& edit) {
    edit.result = json_member(edit.call.receiver, edit.call.arguments[0]);
    if (edit.result->is_null()) put(edit);
}

void set(Edit& edit) { (edit.node.is_array() ? *edit.place() : edit.field()) = edit.last_argument(); }

void replace(Edit& edit) {
    edit.result = json_member(edit.call.receiver, edit.call.arguments[0]);
    put(edit);
}

void add(Edit& edit) {
    edit.array().insert(edit.call.arguments.size() == 2 ? edit.place(1) : edit.node.end(), edit.last_argument());
}

void add_null(Edit& edit) { edit.array().push_back(nullptr); }

void merge(Edit& edit) {
    const Json more = edit.last_argument();
    if (more.type() != edit.node.type()) {
        fail(Fault::Execution, "cannot add the members of {} to a JSON {}", describe(edit.call.arguments[0]),
             edit.node.type_name());
    }
    more.is_array() ? void(edit.node.insert(edit.node.end(), more.begin(), more.end())) : edit.node.update(more);
}

template <Json::value_t kind>
void put_new(Edit& edit) {
    edit.inner = &(edit.field() = Json(kind));
}

template <Json::value_t kind>
void add_new(Edit& edit) {
    edit.inner = &edit.array().emplace_back(kind);
}

template <Json::value_t kind>
void with(Edit& edit) {
    Json& field = edit.field();
    if (field.is_null()) field = Json(kind);
    edit.inner = &field;
}

/// Takes a field, the element at an index, or else the first element that is equal.
void remove_one(Edit& edit) {
    const Value& key = edit.call.arguments[0];
    edit.result = json_member(edit.call.receiver, key);
    if (edit.node.is_object()) {
        edit.node.erase(key.to_string());
    } else if (key.is_number()) {
        edit.node.erase(edit.place());
    } else {
        const std::int32_t position = position_in(edit.call.receiver, key);
        if (position >= 0) edit.node.erase(edit.node.begin() + position);
        edit.result = Value::boolean(position >= 0);
    }
}

void without(Edit& edit) {
    const Value& keys = edit.call.arguments[0];
    Json& object = edit.expect(edit.node.is_object(), "object");
    for (const std::string& key : keys.is_list() ? to_texts(keys) : std::vector{keys.to_string()}) object.erase(key);
}

/// Keeps the elements that are in the argument, or those that are not.
template <bool keep>
void filter(Edit& edit) {
    const Value& listed = edit.call.arguments[0];
    if (!listed.is_list()) fail(Fault::Execution, "expected a JSON array, found {}", describe(listed));
    const auto erased = std::erase_if(edit.array().get_ref<Json::array_t&>(), [&](const Json& element) {
        return (position_in(listed, Value::of_json(element)) >= 0) != keep;
    });
    edit.result = Value::boolean(erased > 0);
}

void remove_all(Edit& edit) { edit.call.arguments.empty() ? edit.node.clear() : filter<false>(edit); }

void clear(Edit& edit) {
    edit.node.clear();
    edit.result = Value();
}

void take_first(Edit& edit) {
    edit.node.erase(edit.place());
    edit.result = edit.call.receiver.node(edit.call.receiver.json().front());
}

constexpr auto array = Json::value_t::array;
constexpr auto object = Json::value_t::object;

constexpr auto methods = std::to_array<Method>({
    {"put", 2, 2, edited<put>},
    {"putNull", 1, 1, edited<put_null>},
    {"putIfAbsent", 2, 2, edited<put_if_absent>},
    {"putArray", 1, 1, edited<put_new<array>>},
    {"putObject", 1, 1, edited<put_new<object>>},
    {"withArray", 1, 1, edited<with<array>>},
    {"withObject", 1, 1, edited<with<object>>},
    {"with", 1, 1, edited<with<object>>},
    {"set", 2, 2, edited<set>},
    {"replace", 2, 2, edited<replace>},
    {"add", 1, 2, edited<add>},
    {"insert", 2, 2, edited<add>},
    {"addNull", 0, 0, edited<add_null>},
    {"addArray", 0, 0, edited<add_new<array>>},
    {"addObject", 0, 0, edited<add_new<object>>},
    {"addAll", 1, 1, edited<merge>},
    {"putAll", 1, 1, edited<merge>},
    {"setAll", 1, 1, edited<merge>},
    {"remove", 1, 1, edited<remove_one>},
    {"without", 1, 1, edited<without>},
    {"removeAll", 0, 1, edited<remove_all>},
    {"retainAll", 1, 1, edited<filter<true>>},
    {"clear", 0, 0, edited<clear>},
    {"next", 0, 0, edited<take_first>},
});

}  // namespace

std::span<const Method> json_edit_methods() { return methods; }

}  // namespace sluice::bpmn
