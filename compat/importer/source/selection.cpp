#include "compat/importer/source/selection.h"

#include <fmt/format.h>

#include <chrono>

#include "bpmn/value/text.h"

namespace sluice::importer {

using Kind = SourceColumn::Kind;

Selection::Selection(const Source& source, std::string_view table_name, std::string_view columns)
    : source_(source), table_(source.table(table_name)) {
    for (const std::string& name : split(columns, ' ')) {
        if (const SourceColumn* column = table_.find(name))
            add(name, "t." + source.driver().quoted(column->name), column->kind);
    }
}

Selection& Selection::add(std::string_view name, std::string expression, Kind kind) {
    selected_.insert_or_assign(std::string(name), Selected{static_cast<int>(expressions_.size()), kind});
    expressions_.push_back(fmt::format("{} as c{}", expression, expressions_.size()));
    return *this;
}

Selection& Selection::add_loosely(std::string_view name, const SourceColumn& column) {
    const std::string plain = "t." + source_.driver().quoted(column.name);
    return column.is_time() ? add(name, plain, column.kind) : add(name, source_.driver().as_text(plain));
}

/// A long content is fetched by itself, so that a batch of rows stays small.
Selection& Selection::add_content(std::string_view id_column, std::string_view byte_table) {
    const int position = static_cast<int>(expressions_.size());
    expressions_.push_back(fmt::format("octet_length(b{0}.bytes_) as length{0}", position));
    expressions_.push_back(fmt::format("case when octet_length(b{0}.bytes_) <= {1} then b{0}.bytes_ end as content{0}",
                                       position, longest_inlined_bytes));
    Selected& id = selected_.at(std::string(id_column));
    id.byte_table = byte_table;
    id.length_position = position;
    return join(
        fmt::format("left join {0} b{1} on b{1}.id_ = t.{2}", source_.table(byte_table).sql, position, id_column));
}

Selection& Selection::with(std::string clause) {
    with_ = std::move(clause);
    return *this;
}

Selection& Selection::join(std::string_view clause) {
    joins_.append(" ").append(clause);
    return *this;
}

Selection& Selection::then(std::string clauses) {
    rest_ = std::move(clauses);
    return *this;
}

std::string Selection::sql() const {
    return fmt::format("{} select {} from {} t{} {}", with_, fmt::join(expressions_, ", "), table_.sql, joins_, rest_);
}

void Selection::read_ahead() { cursor_ = source_.driver().open_ahead(sql()); }

bool Selection::next() {
    if (!cursor_) cursor_ = source_.driver().open(sql());
    return cursor_->next();
}

Cell Selection::cell(std::string_view name) const {
    const auto found = selected_.find(name);
    return found == selected_.end() ? Cell(std::nullopt) : cursor_->at(found->second.position);
}

std::optional<std::string> Selection::text(std::string_view name) const {
    const Cell found = cell(name);
    if (found.is_null()) return std::nullopt;
    return found.view().find('\0') == std::string_view::npos ? found.text() : printable(found.view());
}

std::optional<Time> Selection::time(std::string_view name) const {
    const auto found = selected_.find(name);
    if (found == selected_.end()) return std::nullopt;
    const Kind kind = found->second.kind;
    const Cell stored = cursor_->at(found->second.position);
    if (stored.is_null() || (kind != Kind::WallTime && kind != Kind::Instant)) return std::nullopt;
    return kind == Kind::Instant ? stored.as<Time>() : source_.zone().from_wall(stored.as<Time>());
}

std::optional<std::string> Selection::content(std::string_view id_column) const {
    const Selected& id = selected_.find(id_column)->second;
    const Cell length = cursor_->at(id.length_position);
    if (length.is_null()) return std::nullopt;
    if (length.number() <= longest_inlined_bytes) return cursor_->at(id.length_position + 1).text();
    return source_.bytes(id.byte_table, cursor_->at(id.position).view());
}

std::pair<Time, std::optional<Time>> Selection::span() const {
    const Time start = time("start_time_").value_or(Time());
    const std::optional<Time> end = time("end_time_");
    const Cell duration = cell("duration_");
    if (!end || duration.is_null()) return {start, end};
    const auto missing = std::chrono::round<std::chrono::minutes>(Duration(duration.number()) - (*end - start));
    if (missing.count() == 0 || selected_.find("end_time_")->second.kind == Kind::Instant) return {start, end};
    const bpmn::Zone& zone = source_.zone();
    if (zone.to_wall(*end + missing) == zone.to_wall(*end)) return {start, *end + missing};
    if (zone.to_wall(start - missing) == zone.to_wall(start)) return {start - missing, end};
    return {start, end};
}

}  // namespace sluice::importer
