#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/load/loader.h"
#include "runtime/outside.h"

namespace sluice::runtime {

/// Where one of the application's classes or beans runs.
struct Binding {
    enum class To { Java, Endpoint, Topic, Expression, Nothing, Log };
    To to = To::Java;

    std::string url;
    Headers headers;
    Duration timeout = std::chrono::seconds(30);
    /// Those that the endpoint is sent; without a list, all.
    std::optional<std::vector<std::string>> variables;

    std::string topic;
    bpmn::Expression expression;
};

/// The operator's bindings file. What it leaves out goes to the Java bridge, if there is one.
struct Bindings {
    /// A name, or a package followed by `.*`.
    std::map<std::string, Binding, std::less<>> classes;
    std::map<std::string, Binding, std::less<>> beans;
    /// Those that are bound to one of the simulation application's beans.
    bpmn::Aliases aliases;

    /// Each is null if the file does not mention it. The nearest package counts.
    [[nodiscard]] const Binding* of_class(std::string_view name) const;
    [[nodiscard]] const Binding* of_bean(std::string_view name) const;
};

/// For a message about a name that nothing runs. `table` is `classes` or `beans`.
[[nodiscard]] std::string how_to_bind(std::string_view table, std::string_view name);

}  // namespace sluice::runtime
