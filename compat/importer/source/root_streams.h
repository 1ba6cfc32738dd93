#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "compat/importer/source/selection.h"

namespace sluice::importer {

/// Reads many tables side by side, each sorted by the root that its rows belong to. That takes one pass over each,
/// whatever indexes the source has, and holds one root in memory.
class RootStreams {
public:
    /// Returns false to pass the row over.
    using Take = std::function<bool(const Selection&)>;
    /// By table.
    using Counts = std::map<std::string_view, std::int64_t>;

    enum class Of {
        /// The instance is running.
        RunningWork,
        /// It may have ended, and yet belong to a root that runs.
        History,
    };

    explicit RootStreams(const Source& source) : source_(source) {}

    /// `owner` is an expression for the id of a row's instance, or else of whatever root holds it. `label` is the
    /// name that the rows are counted under, and must outlive this.
    void add(std::string_view label, Selection rows, Of of, std::string_view owner, Take take);

    /// Hands the next root's rows to their takers, in the order in which those were added, and returns its id.
    std::optional<std::string> next();

    /// The rows of the last root that were taken.
    [[nodiscard]] const Counts& taken() const { return taken_; }
    /// Those of all roots so far that were not.
    [[nodiscard]] const Counts& passed_over() const { return passed_over_; }

private:
    struct Stream {
        std::string_view label;
        Selection rows;
        Take take;
        /// Of the present row; empty at the end.
        std::optional<std::string_view> root;

        void advance();
    };

    const Source& source_;
    std::list<Stream> streams_;
    std::optional<std::string> last_;
    Counts taken_, passed_over_;
};

}  // namespace sluice::importer
