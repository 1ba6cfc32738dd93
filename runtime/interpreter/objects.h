#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Makes `execution` and `task` for one evaluation, and keeps them alive until it is over. Their properties and
/// methods come from fixed tables: an expression reaches nothing else of the engine.
class Objects {
public:
    /// The event and the flow are those of the listener being run, if any.
    Objects(Run& evaluating, std::string_view listener_event, const bpmn::SequenceFlow* listener_flow = nullptr)
        : run(evaluating), event(listener_event), flow(listener_flow) {}

    /// One holder always gives the same object.
    Value of(Holder holder);
    /// The holder itself, or a task's execution; null for a standalone task.
    Value execution_of(Holder holder);
    /// Null if there is no such task.
    Value task(const Id& id);
    /// An object with a getter for each field.
    Value record(NamedValues fields);
    Value keep(std::unique_ptr<Object> object);
    /// Empty unless the value is one that `of` has given.
    [[nodiscard]] std::optional<Holder> holder_of(const Value& value) const;

    /// As `get_variable`, but notes where a JSON or serialized value came from, so that a method that changes it
    /// changes the variable.
    std::optional<Value> read(Holder holder, std::string_view name, Reach reach = Reach::Nearest);
    /// As in bpmn::Names.
    [[nodiscard]] Value whole_of(const Value& part) const;
    void replace(const Value& whole, const Value& changed);

    /// A value that getters have read out of a serialized one. To change it, Java must be given the whole.
    struct Part {
        Value value, whole;
        std::vector<bpmn::Member> path;
    };
    std::vector<Part> parts;

    Run& run;
    std::string_view event;
    const bpmn::SequenceFlow* flow;

private:
    struct Elsewhere;
    struct Source {
        Holder holder;
        std::string name;
        Reach reach;
        /// What the expression was given, and the equal value that the variable holds.
        Value value, stored;
    };

    /// Whether the variable still holds what was read.
    [[nodiscard]] bool is_current(const Source& source) const;

    std::map<const Id*, std::unique_ptr<Object>> holders_;
    std::vector<std::unique_ptr<Object>> others_;
    std::vector<std::shared_ptr<Elsewhere>> elsewhere_;
    std::vector<Source> sources_;
};

using Transients = decltype(Run::transients)::mapped_type;

/// The transient variables of the nearest holder that has one of this name; null if none has.
[[nodiscard]] Transients* transients_holding(Run& run, Holder holder, std::string_view name, Reach reach);

/// Changes the variable that `get_variable` would read, be it transient or stored. Does nothing if there is none.
void update_variable(Run& run, Holder holder, std::string_view name, const Value& value, Reach reach);

inline Value text_or_null(const Text& text) { return text ? Value::string(*text) : Value(); }
inline Value id_or_null(std::string_view id) { return id.empty() ? Value() : Value::string(std::string(id)); }
inline Value time_or_null(const MaybeTime& time) { return time ? Value::date(*time) : Value(); }

}  // namespace sluice::runtime
