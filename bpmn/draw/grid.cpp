#include "bpmn/draw/grid.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <iterator>

namespace sluice::bpmn::draw {
namespace {

/// An order in which only the links that close a cycle point back, and each branch stands together.
std::vector<std::size_t> reading_order(std::size_t nodes, const std::vector<Grid::Link>& links) {
    // A search finishes last with what it visits last, so everything is offered to it backwards.
    boost::adjacency_list<> graph(nodes + 1);
    std::vector<bool> is_target(nodes);
    for (const bool drops : {true, false}) {
        for (auto link = links.rbegin(); link != links.rend(); ++link) {
            if (link->drops == drops) add_edge(link->from, link->to, graph);
            is_target[link->to] = true;
        }
    }
    const std::size_t origin = nodes;
    for (std::size_t node = nodes; node-- > 0;) {
        if (!is_target[node]) add_edge(origin, node, graph);
    }
    std::vector<std::size_t> order;
    std::vector<boost::default_color_type> colours(nodes + 1);
    const auto record =
        boost::write_property(boost::identity_property_map(), std::back_inserter(order), boost::on_finish_vertex());
    boost::depth_first_search(graph, boost::make_dfs_visitor(record), colours.data(), origin);
    std::erase(order, origin);
    std::reverse(order.begin(), order.end());
    return order;
}

}  // namespace

Grid::Grid(std::size_t nodes, const std::vector<Link>& links) : cells_(nodes) {
    std::vector<std::vector<const Link*>> incoming(nodes);
    for (const Link& link : links) incoming[link.to].push_back(&link);
    std::vector<bool> placed(nodes);
    // By row, the first column from which it is empty.
    std::vector<std::size_t> free_from;

    for (const std::size_t node : reading_order(nodes, links)) {
        Cell& cell = cells_[node];
        cell.row = free_from.size();
        // Where the line from the topmost predecessor enters the row.
        std::size_t entry = 0;
        for (const Link* link : incoming[node]) {
            if (!placed[link->from]) continue;
            const Cell source = cells_[link->from];
            cell.column = std::max(cell.column, source.column + 1);
            if (const std::size_t row = source.row + (link->drops ? 1 : 0); row <= cell.row) {
                entry = std::max(row == cell.row ? entry : 0, source.column + 1);
                cell.row = row;
            }
        }
        while (cell.row < free_from.size() && free_from[cell.row] > entry) ++cell.row;
        free_from.resize(std::max(free_from.size(), cell.row + 1));
        free_from[cell.row] = cell.column + 1;
        placed[node] = true;
        by_row_.emplace(cell.row, cell.column);
        by_column_.emplace(cell.column, cell.row);
    }
}

bool Grid::is_clear(Cell one, Cell other) const {
    const auto none_between = [](const Taken& taken, std::size_t line, std::size_t first, std::size_t second) {
        const auto next = taken.upper_bound({line, std::min(first, second)});
        return next == taken.end() || *next >= std::pair(line, std::max(first, second));
    };
    return one.row == other.row ? none_between(by_row_, one.row, one.column, other.column)
                                : none_between(by_column_, one.column, one.row, other.row);
}

bool Grid::is_clear(Cell from, Cell corner, Cell to) const {
    return !by_row_.contains({corner.row, corner.column}) && is_clear(from, corner) && is_clear(corner, to);
}

}  // namespace sluice::bpmn::draw
