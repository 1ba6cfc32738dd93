#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::importer {

/// Things that were said of many rows each. Its size is bounded, however many there are.
class Remarks {
public:
    struct Subjects {
        std::int64_t count = 0;
        /// The ids of the first few.
        std::vector<std::string> examples;
    };

    void add(const std::string& text, std::string_view subject_id = {}, std::int64_t count = 1);

    [[nodiscard]] const std::map<std::string, Subjects>& by_text() const { return by_text_; }
    [[nodiscard]] std::int64_t total() const;

private:
    std::map<std::string, Subjects> by_text_;
};

/// One table's rows on either side.
struct Tally {
    std::int64_t source = 0;
    /// For each reason, how many rows more Sluice is meant to have; mostly negative.
    std::map<std::string_view, std::int64_t> differences;
    /// Empty if nothing was written.
    std::optional<std::int64_t> target;

    [[nodiscard]] std::int64_t expected() const;
};

/// What stands in the way of a definition that is the newest of its key, or has running instances.
struct DefinitionReview {
    std::string id;
    std::int64_t running = 0;
    /// Why Sluice cannot load it.
    std::vector<std::string> problems;
    /// As `sluice check` has them.
    std::vector<std::string> warnings, needs;
};

struct Report {
    std::string version;
    /// By the table's name in lower case.
    std::map<std::string, Tally, std::less<>> tables;
    std::vector<DefinitionReview> definitions;
    /// Running work that Sluice cannot take over, by reason.
    Remarks blocked;
    Remarks notices;
    bool committed = false;

    /// Records that a table is meant to differ by this many rows. `reason` must outlive the report.
    void differ(std::string_view table, std::int64_t rows, std::string_view reason);
};

}  // namespace sluice::importer
