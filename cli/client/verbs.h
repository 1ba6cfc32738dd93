#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The commands that call a running server. They are declared as data, so that only one file needs CLI11.
namespace sluice::cli {

namespace exits {
inline constexpr int refused = 1;
inline constexpr int usage = 2;
inline constexpr int unreachable = 3;
/// A run that was watched has failed or was cancelled.
inline constexpr int run_failed = 4;
}  // namespace exits

/// Ends the program with this message and status.
struct Failure {
    int status;
    std::string message;
};

struct Parameter {
    enum class Kind { Required, Optional, Number, List, Switch };

    /// Such as `--url`, or `RUN` for one that is given by its position.
    std::string_view name;
    Kind kind;
    std::string_view help;
    /// The environment variable that stands in for it.
    std::string_view variable = {};
};

/// What the user gave, by the parameter's name.
struct Arguments {
    std::map<std::string, std::vector<std::string>, std::less<>> given;

    [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    /// The last one.
    [[nodiscard]] std::optional<std::string> find(std::string_view name) const;
    /// Empty if it was not given.
    [[nodiscard]] std::string get(std::string_view name) const { return find(name).value_or(""); }
};

struct Verb {
    std::string_view name, help;
    std::vector<Parameter> parameters;
    /// Returns the exit status. Throws Failure or Error.
    int (*run)(const Arguments&);
};

[[nodiscard]] const std::vector<Verb>& all_verbs();

/// Runs the verb, reports its failure on standard error, and returns the exit status.
[[nodiscard]] int run_verb(std::string_view name, const Arguments& arguments);

}  // namespace sluice::cli
