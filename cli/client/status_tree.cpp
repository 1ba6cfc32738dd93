#include "cli/client/status_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "cli/client/terminal.h"

namespace sluice::cli {
namespace {

/// Deeper branches stay in the lane around them.
constexpr std::size_t deepest_lane = 8;
constexpr std::size_t bar_width = 20;
constexpr std::size_t longest_name = 64;
constexpr std::size_t longest_message = 160;

std::string_view sign_of(const std::string& status) {
    if (status == "SUCCESS") return "✓";
    if (status == "ERROR" || status == "CANCELLED") return "✗";
    return status == "INIT" ? "○" : "●";
}

class Tree {
public:
    Tree(const Json& nodes, const Json& predecessors) {
        std::map<std::string, std::size_t> positions;
        for (const Json& node : nodes) {
            positions.emplace(text_in(node, "id"), items_.size());
            items_.push_back({&node});
        }
        for (const auto& [id, before] : predecessors.items()) {
            for (const std::string& earlier : before.get<std::vector<std::string>>()) {
                // The run may have been migrated between the two answers.
                if (!positions.contains(id) || !positions.contains(earlier)) continue;
                ++items_[positions.at(id)].before.emplace_back(&items_[positions.at(earlier)])->successors;
            }
        }
        roots_ = std::count_if(items_.begin(), items_.end(), [](const Item& item) { return item.before.empty(); });
        for (Item& item : items_) place(item);
    }

    [[nodiscard]] std::vector<Row> rows() const {
        std::vector<Row> rows;
        draw(lanes_.front(), "", "", rows);
        return rows;
    }

private:
    struct Item {
        const Json* node;
        std::vector<Item*> before = {};
        std::size_t successors = 0;
        bool seen = false;
        std::optional<std::size_t> lane = {};
    };
    /// A node, or else a lane that branches off here.
    struct Entry {
        const Json* node;
        std::size_t lane;
    };
    struct Lane {
        std::size_t parent = 0, depth = 0;
        std::vector<Entry> entries = {};
    };

    /// A branch opens a lane, and a join returns to the lane that holds all its predecessors.
    void place(Item& item) {
        if (std::exchange(item.seen, true)) return;
        std::optional<std::size_t> around;
        for (Item* earlier : item.before) {
            place(*earlier);
            // One that has no lane yet closes a loop.
            if (earlier->lane) around = shared_lane(around.value_or(*earlier->lane), *earlier->lane);
        }
        std::size_t lane = around.value_or(0);
        const bool branches =
            item.before.empty() ? roots_ > 1 : item.before.size() == 1 && item.before[0]->successors > 1;
        if (branches && lanes_[lane].depth < deepest_lane) {
            lanes_[lane].entries.push_back({nullptr, lanes_.size()});
            lanes_.push_back({lane, lanes_[lane].depth + 1});
            lane = lanes_.size() - 1;
        }
        lanes_[lane].entries.push_back({item.node, lane});
        item.lane = lane;
    }

    [[nodiscard]] std::size_t shared_lane(std::size_t one, std::size_t other) const {
        while (one != other) {
            std::size_t& deeper = lanes_[one].depth > lanes_[other].depth ? one : other;
            deeper = lanes_[deeper].parent;
        }
        return one;
    }

    void draw(const Lane& lane, const std::string& first_margin, const std::string& margin,
              std::vector<Row>& rows) const {
        for (auto entry = lane.entries.begin(); entry != lane.entries.end(); ++entry) {
            if (entry->node) {
                rows.push_back(row_of(*entry->node, entry == lane.entries.begin() ? first_margin : margin));
                continue;
            }
            const bool last = entry + 1 == lane.entries.end() || (entry + 1)->node;
            draw(lanes_[entry->lane], margin + (last ? "└─ " : "├─ "), margin + (last ? "   " : "│  "), rows);
        }
    }

    static Row row_of(const Json& node, const std::string& margin) {
        const std::string status = text_in(node, "status");
        const std::string id = text_in(node, "id");
        const std::string name = text_in(node, "name");
        return {fmt::format("{}{} {}", margin, sign_of(status), id), name == id ? "" : one_line(name, longest_name),
                status, one_line(text_in(node, "message"), longest_message)};
    }

    std::vector<Item> items_;
    std::vector<Lane> lanes_{Lane()};
    std::size_t roots_ = 0;
};

std::string describe(const Json& run, const Json& predecessors) {
    const Json& nodes = run.at("nodes");
    const std::size_t done = std::count_if(nodes.begin(), nodes.end(),
                                           [](const Json& node) { return text_in(node, "status") == "SUCCESS"; });
    const std::string status = text_in(run, "status");
    // A run can succeed without the nodes that its conditions left out.
    const std::size_t filled =
        status == "SUCCESS" ? bar_width : bar_width * done / std::max<std::size_t>(nodes.size(), 1);
    const std::string name = text_in(run, text_in(run, "runId").empty() ? "id" : "runId");
    return fmt::format("{}  {}  [{:.<{}}] {}/{} done\n{}", one_line(name, longest_name), status,
                       std::string(filled, '#'), bar_width, done, nodes.size(),
                       table(Tree(nodes, predecessors).rows()));
}

}  // namespace

StatusTree::StatusTree(Server& server, const Arguments& arguments)
    : arguments_(arguments),
      predecessors_(std::make_shared<const Json>(server.get(run_path(arguments) + "/predecessors"))) {}

int StatusTree::present(const Json& run) const {
    return cli::present(arguments_, run, run.is_null() ? "The run has ended" : describe(run, *predecessors_));
}

}  // namespace sluice::cli
