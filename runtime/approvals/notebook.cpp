#include "runtime/approvals/notebook.h"

#include <nlohmann/json.hpp>

namespace sluice::runtime {

Json noted(const Text& notebook, const std::string& name) {
    return notebook ? parse_json(*notebook).value(name, Json()) : Json();
}

void note(Text& notebook, const std::string& name, const Json& value) {
    Json members = parse_json(notebook.value_or("{}"));
    value.is_null() ? void(members.erase(name)) : void(members[name] = value);
    notebook = members.empty() ? Text() : to_text(members);
}

}  // namespace sluice::runtime
