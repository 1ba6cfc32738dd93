#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compat/importer/source/source.h"

namespace sluice::importer {

/// A query of one table, which it calls `t`, and then its present row. Values are read by name. One that was not
/// selected, such as a column that this version of Flowable lacks, reads as NULL.
class Selection {
public:
    /// Selects those of the columns, which spaces separate, that the table has.
    Selection(const Source& source, std::string_view table_name, std::string_view columns = {});

    [[nodiscard]] const SourceTable& table() const { return table_; }
    [[nodiscard]] const Source& source() const { return source_; }

    // These build the query, and come before the first `next`.
    Selection& add(std::string_view name, std::string expression, SourceColumn::Kind kind = SourceColumn::Kind::Text);
    /// A column of any type, as a time if it is one and otherwise as text.
    Selection& add_loosely(std::string_view name, const SourceColumn& column);
    /// Lets `content` read the byte array whose id is in the column.
    Selection& add_content(std::string_view id_column, std::string_view byte_table = "act_ge_bytearray");
    Selection& with(std::string clause);
    Selection& join(std::string_view clause);
    /// The clauses from `where` on.
    Selection& then(std::string clauses);

    /// Has the server begin on a large query now, and keep ahead of `next`.
    void read_ahead();
    /// Moves to the first or next row. False if there is none.
    bool next();

    [[nodiscard]] Cell cell(std::string_view name) const;
    /// PostgreSQL cannot store a NUL in a text, so it becomes U+FFFD.
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    /// Empty for NULL.
    [[nodiscard]] std::string word(std::string_view name) const { return text(name).value_or(""); }
    [[nodiscard]] int number(std::string_view name) const { return cell(name).as<int>(); }
    [[nodiscard]] bool flag(std::string_view name) const { return cell(name).as<bool>(); }
    [[nodiscard]] std::optional<Time> time(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> content(std::string_view id_column) const;

    /// START_TIME_ and END_TIME_. Where the clocks showed one of them twice, DURATION_ tells which time is meant.
    [[nodiscard]] std::pair<Time, std::optional<Time>> span() const;

private:
    struct Selected {
        int position;
        SourceColumn::Kind kind;
        /// For the id of a byte array: its table, and the position of its length, which its inlined content follows.
        std::string_view byte_table;
        int length_position = 0;
    };
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    [[nodiscard]] std::string sql() const;

    const Source& source_;
    const SourceTable& table_;
    std::vector<std::string> expressions_;
    std::unordered_map<std::string, Selected, Hash, std::equal_to<>> selected_;
    std::string with_, joins_, rest_;
    std::unique_ptr<Cursor> cursor_;
};

}  // namespace sluice::importer
