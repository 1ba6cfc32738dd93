#include "bpmn/expression/members.h"

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

const Method* method_of(const Value& receiver, std::string_view name) {
    return receiver.is_leaf() ? find_in(node_methods(), name) : find_method(receiver.type(), name);
}

}  // namespace

std::string accessor_name(std::string_view verb, std::string_view property) {
    std::string name = std::string(verb).append(property);
    char& initial = name[verb.size()];
    if (initial >= 'a' && initial <= 'z') initial = static_cast<char>(initial - 'a' + 'A');
    return name;
}

Value read_property(Names& names, const Value& receiver, const Value& key) {
    if (key.is_null() || receiver.is_null()) return {};
    if (receiver.is_leaf()) return read_property(names, receiver.plain(), key);
    if (receiver.type() == Type::Json) return json_member(receiver, key);
    const std::string name = key.to_string();
    if (receiver.type() == Type::Object) return receiver.object().property(name);

    // As in a Java bean, `text.blank` stands for `text.isBlank()`.
    if (!name.empty() && name.front() >= 'a' && name.front() <= 'z') {
        for (const char* verb : {"get", "is"}) {
            const Method* getter = find_method(receiver.type(), accessor_name(verb, name));
            if (getter != nullptr && getter->fewest_arguments == 0) return getter->run({receiver, {}, names});
        }
    }
    fail(Fault::Execution, "{} has no property {}", describe(receiver), quote(name));
}

Value call_method(Names& names, const Value& receiver, std::string_view name, std::span<const Value> arguments) {
    if (receiver.is_null()) return {};
    if (receiver.type() == Type::Object) return receiver.object().call(name, arguments);
    const Method* method = method_of(receiver, name);
    // What `get` returns is a JSON node to one model, and the element of a Java list to another.
    if (method == nullptr && receiver.is_leaf()) return call_method(names, receiver.plain(), name, arguments);
    if (method == nullptr) fail(Fault::Execution, "{} has no method {}", describe(receiver), quote(name));
    method->check_arguments(arguments.size());
    return method->run({receiver, arguments, names});
}

bool has_method(const Value& receiver, std::string_view name) {
    if (receiver.type() == Type::Object) return receiver.object().has_method(name);
    return method_of(receiver, name) != nullptr || (receiver.is_leaf() && has_method(receiver.plain(), name));
}

}  // namespace sluice::bpmn
