#include "bpmn/expression/members.h"

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

Value read_property(const Value& receiver, const Value& key) {
    if (key.is_null()) return {};
    if (receiver.type() == Type::Json) return json_member(receiver, key);
    const std::string name = key.to_string();
    if (receiver.type() == Type::Object) return receiver.object().property(name);

    // As in a Java bean, `text.blank` stands for `text.isBlank()`.
    if (!name.empty() && name.front() >= 'a' && name.front() <= 'z') {
        const std::string capitalised = to_upper(name.substr(0, 1)) + name.substr(1);
        for (const char* verb : {"get", "is"}) {
            const Method* getter = find_method(receiver.type(), verb + capitalised);
            if (getter != nullptr && getter->fewest_arguments == 0) return getter->run({receiver, {}});
        }
    }
    fail(Fault::Execution, "{} has no property {}", describe(receiver), quote(name));
}

Value call_method(const Value& receiver, std::string_view name, std::span<const Value> arguments) {
    if (receiver.type() == Type::Object) return receiver.object().call(name, arguments);
    const Method* method = find_method(receiver.type(), name);
    if (method == nullptr) fail(Fault::Execution, "{} has no method {}", describe(receiver), quote(name));
    if (arguments.size() < method->fewest_arguments || arguments.size() > method->most_arguments) {
        fail(Fault::Execution, "the method {} cannot be called with {} argument{}", quote(name), arguments.size(),
             arguments.size() == 1 ? "" : "s");
    }
    return method->run({receiver, arguments});
}

}  // namespace sluice::bpmn
