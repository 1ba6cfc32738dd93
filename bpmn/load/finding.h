#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bpmn/error.h"

namespace sluice::bpmn {

struct Element;
struct Node;

/// Something to be said about one place in a file.
struct Finding {
    std::string file;
    int line = 0;
    /// The tag and id of the node, flow or declaration there. Either may be empty.
    std::string tag, id;
    std::string message;

    /// Such as `a.bpmn, line 7: userTask 'sign': ...`, on one line.
    [[nodiscard]] std::string to_string() const;
};

/// Both leave `file` empty. A long message is cut short.
[[nodiscard]] Finding finding_at(const Element& at, std::string_view message);
[[nodiscard]] Finding finding_at(const Node& at, std::string_view message);

/// The Fault::Invalid of models that cannot be deployed. Its text has one line for each problem.
class InvalidModel : public Error {
public:
    explicit InvalidModel(std::vector<Finding> listed, std::size_t further = 0);

    std::vector<Finding> problems;
    /// How many more there are.
    std::size_t unlisted;
};

}  // namespace sluice::bpmn
