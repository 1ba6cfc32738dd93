#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/load/finding.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/xml.h"

namespace sluice::bpmn {

/// Collects all that is wrong with a deployment, so that its author learns of everything at once.
class Problems {
public:
    /// Names the file that the following problems are in.
    void enter_file(std::string_view name) { files_.emplace_back(name); }

    /// Reports the line of `at`, and the id of the node, flow or declaration that it is part of.
    template <typename... Args>
    void add(const Element& at, fmt::format_string<Args...> format, Args&&... args) {
        if (!count()) return;
        list(finding_at(at, fmt::format(format, std::forward<Args>(args)...)));
    }
    void add_at_line(int line, std::string_view message) {
        if (count()) list({.line = line, .message = std::string(message)});
    }

    /// Throws InvalidModel with the problems by file and line, unless there is none.
    void raise_if_any();

private:
    /// Counts a problem, and tells whether there is room to list it.
    bool count() { return ++count_ <= max_listed_problems; }
    void list(Finding problem);

    std::vector<std::string> files_;
    /// Each with the position of its file.
    std::vector<std::pair<std::size_t, Finding>> listed_;
    std::size_t count_ = 0;
};

}  // namespace sluice::bpmn
