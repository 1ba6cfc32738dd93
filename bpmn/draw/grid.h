#pragma once

#include <cstddef>
#include <set>
#include <utility>
#include <vector>

namespace sluice::bpmn::draw {

/// Gives each node of a directed graph a cell of its own, so that links lead to the right except where they close a
/// cycle, and a node's first link stays in its row.
class Grid {
public:
    struct Link {
        std::size_t from, to;
        /// Whether it must lead to a lower row.
        bool drops = false;
    };
    struct Cell {
        std::size_t column = 0, row = 0;
    };

    Grid(std::size_t nodes, const std::vector<Link>& links);

    [[nodiscard]] Cell cell(std::size_t node) const { return cells_[node]; }
    /// Whether no node stands strictly between two cells of one row or one column.
    [[nodiscard]] bool is_clear(Cell one, Cell other) const;
    /// Whether a line from one cell to another, with its one bend in `corner`, meets no other node.
    [[nodiscard]] bool is_clear(Cell from, Cell corner, Cell to) const;

private:
    using Taken = std::set<std::pair<std::size_t, std::size_t>>;

    std::vector<Cell> cells_;
    Taken by_row_, by_column_;
};

}  // namespace sluice::bpmn::draw
