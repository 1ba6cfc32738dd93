#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/load/loader.h"

/// Small models for the tests of the loader and of the analysis.
namespace sluice::models {

using Ids = std::vector<std::string>;

/// A file whose `content` begins on line 1.
inline std::string file_of(const std::string& content) {
    return "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' xmlns:flowable='http://flowable.org/bpmn'"
           " xmlns:sluice='urn:sluice:bpmn' targetNamespace='urn:test'>" +
           content + "</definitions>";
}

inline std::string model_of(const std::string& body, const std::string& declarations = "") {
    return file_of(declarations + "<process id='p'>" + body + "</process>");
}

/// Has the id `source-target`.
inline std::string flow_of(const std::string& source, const std::string& target, const std::string& condition = "") {
    return fmt::format(
        "<sequenceFlow id='{0}-{1}' sourceRef='{0}' targetRef='{1}'>"
        "<conditionExpression>{2}</conditionExpression></sequenceFlow>",
        source, target, condition);
}

inline std::string path_of(const Ids& ids) {
    std::string flows;
    for (std::size_t next = 1; next < ids.size(); ++next) flows += flow_of(ids[next - 1], ids[next]);
    return flows;
}

inline std::string timer_on(const std::string& activity, const std::string& attributes = "") {
    return fmt::format(
        "<boundaryEvent id='late' attachedToRef='{}' {}><timerEventDefinition><timeDuration>PT1H</timeDuration>"
        "</timerEventDefinition></boundaryEvent>",
        activity, attributes);
}

inline std::shared_ptr<const bpmn::Process> load_file(const std::string& bytes) {
    return bpmn::load({{"m.bpmn", bytes}}).at(0).process;
}

inline std::shared_ptr<const bpmn::Process> load_body(const std::string& body, const std::string& declarations = "") {
    return load_file(model_of(body, declarations));
}

/// Empty if the file loads.
inline std::string problems_in(const std::string& bytes) {
    try {
        load_file(bytes);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

inline const bpmn::Node& node_in(const bpmn::Process& process, const std::string& id) { return *process.by_id.at(id); }

inline Ids ids_of(const std::vector<const bpmn::Node*>& nodes) {
    Ids ids;
    for (const bpmn::Node* node : nodes) ids.push_back(node->id);
    return ids;
}

}  // namespace sluice::models
