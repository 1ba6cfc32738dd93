#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/expression/expression.h"

namespace sluice::bpmn {

/// What one run of a JavaScript program may use.
struct ScriptLimits {
    std::chrono::milliseconds time = std::chrono::seconds(5);
    std::size_t memory = std::size_t{64} << 20;
};

/// A `BpmnError` that a script threw and did not catch.
class RaisedError : public Error {
public:
    RaisedError(std::string error_code, const std::string& message)
        : Error(Fault::Execution, message), code(std::move(error_code)) {}

    std::string code;
};

/// A script is in a language that only the Java bridge runs, and there is none.
class NeedsBridge : public Error {
public:
    explicit NeedsBridge(std::string_view language)
        : Error(Fault::Execution, fmt::format("A script in {} needs the Java bridge. To run it, attach one with "
                                              "--java-bridge or --java-bridge-address",
                                              language)) {}
};

/// The script of a task or a listener. It reaches nothing but its Names, and may run on many threads at once.
struct Script {
    enum class Language { Juel, JavaScript, Other };

    /// No name means JUEL.
    [[nodiscard]] static Language language_named(std::string_view name);

    /// Bad syntax is reported by `run`, since Flowable deploys such models.
    Script(std::string_view written_in, std::string_view text);

    struct Outcome {
        /// The value of the last statement. For JavaScript, null unless `needs_result` or a `result_variable` is set.
        Value result;
        /// With `stores_globals`, the global variables that the script assigned.
        std::vector<std::pair<std::string, Value>> globals;
    };

    /// Throws Fault::Execution if the script fails or passes a limit. An Error of another fault or of a subclass, and
    /// any other exception, thrown by `names` or by an Object passes through unchanged: the script cannot catch it.
    Outcome run(Names& names, const ScriptLimits& limits = {}) const;

    Language language;
    /// As the JVM's script engines know it.
    std::string language_name;
    /// Whether it is in another language, or is JavaScript that names a class which Sluice does not stand in for.
    bool needs_java = false;
    std::string source;
    std::string result_variable;
    /// Set if the language, or the result variable, is given by an expression.
    Expression computed_language, computed_result_variable;
    bool needs_result = false;
    bool stores_globals = false;

    /// JUEL only.
    Expression expression;
    /// JavaScript only: every identifier and number in the source.
    std::set<std::string, std::less<>> words;
};

}  // namespace sluice::bpmn
