#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/model/process.h"

namespace sluice::bpmn {

/// One file of a deployment, byte for byte as it was uploaded.
struct Resource {
    std::string name;
    std::string content;
};

/// The files of an upload: the entries of a `.zip` or `.bar`, or else the one `.bpmn` or `.bpmn20.xml` file.
/// Throws Fault::Invalid for another ending or a damaged archive, and Fault::TooLarge past the limits.
[[nodiscard]] std::vector<Resource> unpack(std::string_view file_name, std::string content);

/// Whether `unpack` accepts a file of this name.
[[nodiscard]] bool is_deployable(std::string_view file_name);

/// Whether a resource of this name is read as BPMN.
[[nodiscard]] bool is_model(std::string_view resource_name);

struct LoadedProcess {
    std::string resource_name;
    std::shared_ptr<const Process> process;
};

/// By the application's name for a class or bean, the built-in bean that stands in for it.
using Aliases = std::map<std::string, std::string, std::less<>>;

/// Loads, validates and expands the executable processes in those resources that are models.
/// Throws InvalidModel with every problem of every file.
[[nodiscard]] std::vector<LoadedProcess> load(const std::vector<Resource>& resources, const Aliases& aliases = {});

}  // namespace sluice::bpmn
