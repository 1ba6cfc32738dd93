#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/value/value.h"

namespace sluice::bpmn {

struct Script;

/// One step of a path: a property, or with `arguments` a call.
struct Member {
    Value key;
    std::optional<std::vector<Value>> arguments;
};

/// A bean or a Java-serialized value: something that only the application can look into.
class Foreign : public Object {
public:
    /// Takes all the steps at once, so that what a later one changes is changed in the whole.
    virtual Value follow(std::span<const Member> path) = 0;
};

/// The names that an expression can see.
class Names {
public:
    virtual ~Names() = default;
    /// Empty if the name is unknown, which is not the same as holding null.
    virtual std::optional<Value> find(std::string_view name) = 0;
    /// As `find`, but among the variables alone, and null for one that is missing.
    virtual Value variable(std::string_view name) { return find(name).value_or(Value()); }
    /// The task with this id, or null.
    virtual Value task(std::string_view /*id*/) { return {}; }

    /// The JSON value of the variable that `part` was read from, or else `part` itself.
    virtual Value whole_of(const Value& part) { return part; }
    /// Stores `changed` in the variable that `whole` was read from, if it still holds that.
    virtual void replace(const Value& /*whole*/, const Value& /*changed*/) {}

    /// Null unless the value is foreign, and the application can be reached.
    virtual Foreign* open(const Value& /*value*/) { return nullptr; }
    /// What operators see of a serialized value: an enum's name, a collection as JSON, or else its text.
    virtual Value flatten(const Value& serialized) { return serialized; }
    /// What to do about an unknown name that is used like a bean.
    virtual std::string advice_on(std::string_view /*bean*/) { return {}; }
    /// The script's result; empty if there is no JVM to run it in.
    virtual std::optional<Value> run_in_java(const Script& /*script*/) { return std::nullopt; }
};

/// A text with `${...}` or `#{...}` parts, in JUEL with Flowable's coercions. Parsed once; immutable, cheap to copy,
/// and safe to evaluate from many threads.
class Expression {
public:
    /// No expression: false in a condition, and null when evaluated.
    Expression() = default;
    /// Trims and parses; a blank text is no expression.
    /// Bad syntax is reported by `evaluate`, since Flowable deploys such models.
    explicit Expression(std::string_view source);
    /// A source in another language, whose value `run` computes.
    Expression(std::string_view source, std::function<Value(Names&)> run);

    explicit operator bool() const { return parsed_ != nullptr; }
    /// The trimmed text; empty if there is no expression.
    [[nodiscard]] const std::string& source() const;
    /// Whether the text has no `${...}` part.
    [[nodiscard]] bool is_literal() const;
    /// The plain text before the first `${...}` part; all of it for a literal.
    [[nodiscard]] std::string_view literal_prefix() const;

    /// Throws Fault::Execution with the source and the cause. An Error of another fault, and any other exception,
    /// thrown by `names` or by an Object passes through unchanged.
    Value evaluate(Names& names) const;

private:
    struct Parsed;
    std::shared_ptr<const Parsed> parsed_;
};

}  // namespace sluice::bpmn
