#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/load/models.h"

/// Builds the contents of a process from nested calls. A bare name stands for a user task.
namespace sluice::testing {

/// Flow elements with one way in and one way out.
struct Part {
    Part(std::string content, std::string entry, std::string exit)
        : xml(std::move(content)), first(std::move(entry)), last(std::move(exit)) {}
    Part(const char* task) : Part(fmt::format("<userTask id='{}'/>", task), task, task) {}

    /// The same with more elements beside it.
    [[nodiscard]] Part with(const std::string& more) const { return {xml + more, first, last}; }

    std::string xml, first, last;
};

inline Part node(const std::string& tag, const std::string& id, const std::string& attributes = "",
                 const std::string& body = "") {
    return {fmt::format("<{0} id='{1}' {2}>{3}</{0}>", tag, id, attributes, body), id, id};
}

inline Part service(const std::string& id, const std::string& expression, const std::string& attributes = "",
                    const std::string& body = "") {
    return node("serviceTask", id, fmt::format("flowable:expression=\"{}\" {}", expression, attributes), body);
}

inline Part sequence(const std::vector<Part>& parts) {
    Part whole("", parts.front().first, parts.back().last);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        whole.xml += parts[index].xml + (index > 0 ? models::flow_of(parts[index - 1].last, parts[index].first) : "");
    }
    return whole;
}

/// The parts between `<prefix>start` and `<prefix>end`.
inline std::string line(std::vector<Part> parts, const std::string& prefix = "") {
    parts.insert(parts.begin(), node("startEvent", prefix + "start"));
    parts.push_back(node("endEvent", prefix + "end"));
    return sequence(parts).xml;
}

/// The gateways `<id>fork` and `<id>join`; `kind` is `parallel`, `inclusive` or `exclusive`.
inline Part branches(const std::string& kind, const std::vector<Part>& parts,
                     const std::vector<std::string>& conditions = {}, const std::string& id = "") {
    Part whole(node(kind + "Gateway", id + "fork").xml + node(kind + "Gateway", id + "join").xml, id + "fork",
               id + "join");
    for (std::size_t index = 0; index < parts.size(); ++index) {
        whole.xml += parts[index].xml +
                     models::flow_of(whole.first, parts[index].first, conditions.empty() ? "" : conditions[index]) +
                     models::flow_of(parts[index].last, whole.last);
    }
    return whole;
}

inline Part sub_process(const std::string& id, const std::vector<Part>& parts, const std::string& heading = "") {
    return node("subProcess", id, "", heading + line(parts, id));
}

inline std::string process(const std::string& key, const std::vector<Part>& parts) {
    return node("process", key, "", line(parts, key)).xml;
}

inline std::string extensions(const std::string& xml) { return "<extensionElements>" + xml + "</extensionElements>"; }

inline std::string timer(const std::string& form, const std::string& value) {
    return fmt::format("<timerEventDefinition><{0}>{1}</{0}></timerEventDefinition>", form, value);
}

/// Makes an activity multi-instance.
inline std::string times(int count, bool sequential = false, const std::string& until = "") {
    return fmt::format(
        "<multiInstanceLoopCharacteristics isSequential='{}'><loopCardinality>{}</loopCardinality>"
        "<completionCondition>{}</completionCondition></multiInstanceLoopCharacteristics>",
        sequential, count, until);
}

/// The boundary event `<then>event`, which leads to the user task `then` and an end of its own.
inline std::string boundary(const std::string& host, const std::string& definition, const std::string& then,
                            bool interrupting = true) {
    const std::string attributes = fmt::format("attachedToRef='{}' cancelActivity='{}'", host, interrupting);
    return sequence({node("boundaryEvent", then + "event", attributes, definition), then.c_str(),
                     node("endEvent", then + "end")})
        .xml;
}

/// An event sub-process that runs the user task `then`.
inline std::string handler(const std::string& definition, const std::string& then, bool interrupting = true) {
    const Part start = node("startEvent", then + "start", fmt::format("isInterrupting='{}'", interrupting), definition);
    return node("subProcess", then + "handler", "triggeredByEvent='true'",
                sequence({start, then.c_str(), node("endEvent", then + "end")}).xml)
        .xml;
}

/// Appends the mark to the variable `trail`.
inline std::string trail(const std::string& mark) {
    return "${execution.setVariable('trail', trail.concat('" + mark + "'))}";
}

/// A field of a typed service task.
inline std::string field(const std::string& name, const std::string& expression) {
    return fmt::format("<flowable:field name='{}'><flowable:expression>{}</flowable:expression></flowable:field>", name,
                       expression);
}

/// Posts to the URL, and fails on a 5xx answer.
inline Part http_task(const std::string& id, const std::string& url, const std::string& attributes = "",
                      const std::string& more = "") {
    return node(
        "serviceTask", id, "flowable:type='http' " + attributes,
        extensions(field("requestMethod", "POST") + field("requestUrl", url) + field("failStatusCodes", "5XX") + more));
}

inline const std::string async = "flowable:async='true'";

}  // namespace sluice::testing
