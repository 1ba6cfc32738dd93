#pragma once

#include <string>
#include <string_view>

namespace sluice::flowable {

/// A deployed BPMN file as the JSON of Flowable's `BpmnModel`.
[[nodiscard]] std::string model_json(std::string_view file, std::string_view resource_name);

}  // namespace sluice::flowable
