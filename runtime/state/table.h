#pragma once

#include <memory>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace sluice::runtime {

/// The rows of one kind in one root, with a log of what the running command did to them. The log is both what gets
/// written and what undoes the command. A reference to a row, even a removed one, is valid until `accept` or `undo`.
template <typename R>
class Table {
public:
    struct Change {
        /// Null for a new row.
        std::unique_ptr<R> before;
        /// `gone` if it was removed.
        R* after;
    };

    [[nodiscard]] bool empty() const { return rows_.empty(); }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }

    [[nodiscard]] const R* find(std::string_view id) const {
        const auto found = rows_.find(id);
        return found == rows_.end() ? nullptr : found->second.get();
    }

    /// The owner's first row, or its first with that `order`; null if there is none.
    [[nodiscard]] const R* first_of(std::string_view owner, std::string_view order = {}) const {
        const auto found = listed_.lower_bound(Key{owner, order, {}});
        const bool matches =
            found != listed_.end() && (*found)->owner() == owner && (order.empty() || (*found)->order() == order);
        return matches ? *found : nullptr;
    }

    /// The first of the owner's rows for which `test` holds; null if there is none.
    template <typename Test>
    const R* first_where(std::string_view owner, Test test) const {
        for (auto row = listed_.lower_bound(Key{owner, {}, {}}); row != listed_.end() && (*row)->owner() == owner;
             ++row) {
            if (test(**row)) return *row;
        }
        return nullptr;
    }

    /// The owner's rows by `order`, then oldest first. A copy, so the table may change while it is walked.
    [[nodiscard]] std::vector<const R*> of(std::string_view owner) const {
        std::vector<const R*> rows;
        first_where(owner, [&](const R& row) {
            rows.push_back(&row);
            return false;
        });
        return rows;
    }

    [[nodiscard]] std::vector<const R*> all() const { return {listed_.begin(), listed_.end()}; }

    /// Adds a row that is already stored.
    R& load(R row) { return attach(std::make_unique<R>(std::move(row))); }

    R& insert(R row) {
        R& added = load(std::move(row));
        added.touched = true;
        changes_.push_back({nullptr, &added});
        return added;
    }

    R& edit(const R& row) {
        R& editable = const_cast<R&>(row);  // Every row is owned by this table, and is not const.
        if (!row.touched) {
            changes_.push_back({std::make_unique<R>(row), &editable});
            editable.touched = true;
            ++editable.revision;
        }
        return editable;
    }

    void remove(const R& row) {
        if (row.gone) return;
        edit(row).gone = true;
        removed_.push_back(detach(row));
    }

    /// The changes have been committed.
    void accept() {
        for (const Change& change : changes_) change.after->touched = false;
        forget();
    }

    void undo() {
        for (const Change& change : changes_) {
            if (!change.after->gone) detach(*change.after);
        }
        for (Change& change : changes_) {
            if (change.before) attach(std::move(change.before));
        }
        forget();
    }

private:
    using Key = std::tuple<std::string_view, std::string_view, std::string_view>;

    struct ByOwner {
        using is_transparent = void;
        static Key key(const R* row) { return {row->owner(), row->order(), row->id}; }
        static const Key& key(const Key& given) { return given; }
        bool operator()(const auto& left, const auto& right) const { return key(left) < key(right); }
    };

    R& attach(std::unique_ptr<R> row) {
        R& kept = *row;
        listed_.insert(&kept);
        rows_.emplace(kept.id, std::move(row));
        return kept;
    }

    std::unique_ptr<R> detach(const R& row) {
        listed_.erase(&row);
        return std::move(rows_.extract(row.id).mapped());
    }

    void forget() {
        changes_ = std::vector<Change>();
        removed_ = std::vector<std::unique_ptr<R>>();
    }

    std::unordered_map<std::string_view, std::unique_ptr<R>> rows_;
    std::set<const R*, ByOwner> listed_;
    std::vector<Change> changes_;
    std::vector<std::unique_ptr<R>> removed_;
};

}  // namespace sluice::runtime
