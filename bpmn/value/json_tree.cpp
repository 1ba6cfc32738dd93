#include "bpmn/value/json_tree.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"

namespace sluice {
namespace {

bool extend(JsonRoute& route, const Json& from, const Json& node) {
    if (&from == &node) return true;
    if (!from.is_structured()) return false;
    route.push_back(0);
    for (const Json& member : from) {
        if (extend(route, member, node)) return true;
        ++route.back();
    }
    route.pop_back();
    return false;
}

template <typename Tree>
Tree& descend(Tree& tree, const JsonRoute& route) {
    Tree* node = &tree;
    for (const std::size_t position : route) node = &*std::next(node->begin(), static_cast<std::ptrdiff_t>(position));
    return *node;
}

}  // namespace

std::optional<JsonRoute> route_to(const Json& tree, const Json& node) {
    JsonRoute route;
    return extend(route, tree, node) ? std::optional(std::move(route)) : std::nullopt;
}

const Json& follow(const Json& tree, const JsonRoute& route) { return descend(tree, route); }

Json& follow(Json& tree, const JsonRoute& route) { return descend(tree, route); }

Json as_json(const Value& value) {
    if (value.type() == Type::Json) return value.json();
    if (value.type() == Type::BigInteger || value.type() == Type::BigDecimal) return parse_json(value.text());
    JsonWriter out;
    value.write(out);
    return parse_json(out.take());
}

Json keys_along(const Json& root, const JsonRoute& route) {
    Json keys = Json::array();
    const Json* node = &root;
    for (const std::size_t position : route) {
        const auto member = std::next(node->begin(), static_cast<std::ptrdiff_t>(position));
        keys.push_back(node->is_array() ? Json(position) : Json(member.key()));
        node = &*member;
    }
    return keys;
}

}  // namespace sluice
