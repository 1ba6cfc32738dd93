#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/analysis/review.h"
#include "runtime/runs/handlers.h"

/// Whether a file would deploy, and what it needs. Reads no database.
namespace sluice::runtime {

struct Bindings;

/// One file or archive, judged as one deployment to an empty server. A finding names a file only inside an archive.
struct Checked {
    std::string path;
    /// The keys of the processes that it would define.
    std::vector<std::string> processes;
    /// It would deploy if there is none.
    std::vector<bpmn::Finding> problems;
    std::vector<bpmn::Finding> warnings;
    std::vector<bpmn::Need> needs;
};

/// A model or an archive, by the ending of `name`, which is also the result's `path`. What cannot be read is a result
/// with that problem.
[[nodiscard]] Checked check_upload(const std::string& name, std::string content, const HandlerSettings& handlers);
/// The same for the JSON of a template.
[[nodiscard]] Checked check_template(const std::string& name, std::string_view json, const HandlerSettings& handlers);

/// For a server with no Java bridge: adds a warning for each class, bean and script that the bindings do not run.
void warn_of_unbound(Checked& result, const Bindings* bindings);

[[nodiscard]] std::size_t count_deployable(const std::vector<Checked>& results);
[[nodiscard]] std::string report_as_json(const std::vector<Checked>& results);

}  // namespace sluice::runtime
