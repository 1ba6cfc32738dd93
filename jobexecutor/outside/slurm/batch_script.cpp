#include "jobexecutor/outside/slurm/batch_script.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/json.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/programs/supervisor.h"

namespace sluice::jobexecutor {
namespace {

/// No pattern admits a space, a quote or a line break, with which a value could add an option.
struct Form {
    const char* pattern;
    const char* description;
};
constexpr Form count{R"([1-9]\d{0,6})", "a whole number above 0"};
constexpr Form names{R"([\w.:@+=/,-]{1,200})", "a name, or names separated by commas"};
constexpr Form memory{R"(\d{1,9}[KMGT]?)", "megabytes, or a size such as 4G"};
constexpr Form period{R"((\d{1,4}-)?\d{1,7}(:\d\d?){0,2})", "minutes, or a time such as 2:30:00 or 3-12:00:00"};
constexpr Form features{R"([\w.&|,*()\[\]-]{1,200})", "features such as intel&ib"};

struct Resource {
    std::string_view key, option;
    Form form;
};
constexpr std::array known_resources{
    Resource{"partition", "partition", names},
    Resource{"account", "account", names},
    Resource{"qos", "qos", names},
    Resource{"reservation", "reservation", names},
    Resource{"time", "time", period},
    Resource{"nodes", "nodes", count},
    Resource{"ntasks", "ntasks", count},
    Resource{"ntasksPerNode", "ntasks-per-node", count},
    Resource{"cpusPerTask", "cpus-per-task", count},
    Resource{"mem", "mem", memory},
    Resource{"memPerCpu", "mem-per-cpu", memory},
    Resource{"gres", "gres", names},
    Resource{"licenses", "licenses", names},
    Resource{"constraint", "constraint", features},
};

Json resources_in(const std::string& object, const std::string& node_id) {
    Json resources = parse_json(object.empty() ? "{}" : object).value("resources", Json());
    if (resources.is_null()) return Json::object();
    if (!resources.is_object()) fail(Fault::Execution, "Expected the \"resources\" of '{}' to be an object", node_id);
    return resources;
}

const Resource& resource_named(const std::string& key, const std::string& node_id) {
    std::string keys;
    for (const Resource& resource : known_resources) {
        if (resource.key == key) return resource;
        keys.append(keys.empty() ? "" : ", ").append(resource.key);
    }
    fail(Fault::Execution, "The resource {} of '{}' is unknown; there are {}", quote(key), node_id, keys);
}

std::string resource_options(const runtime::Work& work) {
    Json resources = resources_in(work.config, work.node_id);
    resources.update(resources_in(work.params, work.node_id));
    std::string lines;
    for (const auto& [key, value] : resources.items()) {
        const Resource& resource = resource_named(key, work.node_id);
        const std::string text = value.is_string() ? value.get<std::string>() : to_text(value);
        if (value.is_null() || text.empty()) continue;
        if (!RE2::FullMatch(text, resource.form.pattern)) {
            fail(Fault::Execution, "Expected the resource \"{}\" of '{}' to be {}, found {}", key, work.node_id,
                 resource.form.description, quote(text));
        }
        lines += fmt::format("#SBATCH --{}={}\n", resource.option, text);
    }
    return lines;
}

/// As `sbatch` does, this reads up to the first command.
std::string own_options(const std::filesystem::path& program) {
    std::ifstream script(program);
    if (!program.is_absolute() || script.peek() != '#') return {};
    std::string lines;
    for (std::string line; std::getline(script, line) && (trim(line).empty() || trim(line).starts_with('#'));) {
        if (!line.starts_with("#SBATCH")) continue;
        if (RE2::PartialMatch(line, R"(^[^#]*#SBATCH[^#]*\s(--array|-a))")) {
            fail(Fault::Execution, "{} asks for a job array, but a step is one job. Use a multi-instance task",
                 program.string());
        }
        lines.append(trim(line)).append("\n");
    }
    return lines;
}

}  // namespace

std::string batch_script(const runtime::Work& work, const std::filesystem::path& program, const std::string& folder) {
    if (folder.find_first_of("\"\\%\n") != std::string::npos) {
        fail(Fault::Execution, "Slurm cannot use the folder {}: it holds one of \" \\ % or a line break", folder);
    }
    // A job that Slurm ran again would start on the output of its first run, so a retry is left to Sluice.
    return fmt::format(
        "#!/bin/bash\n{0}{1}#SBATCH --chdir=\"{2}\"\n"
        "#SBATCH --output=\"{2}/{3}\" --error=\"{2}/{3}\" --open-mode=append --no-requeue\n{4}",
        own_options(program), resource_options(work), folder, AttemptFolder::log_file, supervisor_script());
}

}  // namespace sluice::jobexecutor
