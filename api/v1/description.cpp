#include "api/v1/description.h"

#include <nlohmann/json.hpp>

#include "bpmn/embedded.h"
#include "bpmn/value/json.h"

namespace sluice::api {

std::string openapi_description() {
    Json whole = parse_json(embedded::documents().at("openapi.json"));
    for (const auto& [name, text] : embedded::openapi_topics()) {
        Json topic = parse_json(text);
        for (Json& path : topic["paths"]) {
            for (Json& member : path) {
                const bool is_operation = member.contains("responses");
                if (is_operation) member["tags"] = Json::array({std::string(name.substr(0, name.find('.')))});
            }
        }
        whole.update(topic, /*merge_objects=*/true);
    }
    return to_text(whole);
}

}  // namespace sluice::api
