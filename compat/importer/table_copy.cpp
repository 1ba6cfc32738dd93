#include "compat/importer/table_copy.h"

#include "bpmn/value/text.h"

namespace sluice::importer {
namespace {

using runtime::store::Bytes;
using runtime::store::PlainRows;
using runtime::store::SqlType;
using Kind = SourceColumn::Kind;

SqlType type_of(Kind kind) {
    switch (kind) {
        case Kind::Flag: return SqlType::Boolean;
        case Kind::Number: return SqlType::BigInt;
        case Kind::Real: return SqlType::Double;
        case Kind::Bytes: return SqlType::Bytes;
        case Kind::WallTime:
        case Kind::Instant: return SqlType::Timestamp;
        case Kind::Text: break;
    }
    return SqlType::Text;
}

void copy_value(const Selection& row, const PlainRows::Column& column, PlainRows& rows) {
    const Cell cell = row.cell(column.name);
    switch (column.type) {
        case SqlType::Boolean: rows << cell.as<std::optional<bool>>(); break;
        case SqlType::BigInt: rows << cell.as<std::optional<std::int64_t>>(); break;
        case SqlType::Timestamp: rows << row.time(column.name); break;
        // No tenant is an empty one.
        case SqlType::Text:
            rows << (column.name == "tenant_id_" ? row.word(column.name) : row.text(column.name));
            break;
        default: rows << (cell.is_null() ? std::nullopt : std::optional(Bytes{cell.view()}));
    }
}

}  // namespace

void copy_table(const Transfer& transfer, const std::string& table, std::string_view columns, std::string_view only,
                std::string_view otherwise) {
    const std::string stage = "Copying " + to_upper(table);
    const std::int64_t total = transfer.expect(table);
    Selection row(transfer.source, table, columns);
    row.add("wanted", fmt::format("case when {} then 1 else 0 end", only.empty() ? "true" : only));
    std::vector<PlainRows::Column> present;
    for (const std::string& name : split(columns, ' ')) {
        if (const SourceColumn* column = row.table().find(name)) present.push_back({name, type_of(column->kind)});
    }
    PlainRows rows(table, present);
    for (std::int64_t done = 0; row.next(); ++done) {
        transfer.options.progress(stage, done, total);
        if (!row.flag("wanted")) {
            transfer.report.differ(table, -1, otherwise);
            continue;
        }
        for (const PlainRows::Column& column : present) copy_value(row, column, rows);
        transfer.load.drain_if_full(rows);
    }
    transfer.load.add(rows.take());
}

std::string named_by(const Source& source, std::string_view table, std::string_view column) {
    return fmt::format("t.id_ in (select {} from {})", column, source.table(table).sql);
}

void copy_files(const Transfer& transfer, std::string_view byte_table, const std::string& only) {
    Selection row(transfer.source, byte_table, "id_ name_ deployment_id_ generated_");
    row.add_content("id_", byte_table).then("where " + only);
    std::vector<PlainRows::Column> columns{{"id_"}, {"name_"}};
    if (row.table().find("deployment_id_"))
        columns.insert(columns.end(), {{"deployment_id_"}, {"generated_", SqlType::Boolean}});
    const std::vector<PlainRows::Column> described = columns;
    columns.push_back({"bytes_", SqlType::Bytes});
    PlainRows rows(byte_table, columns);
    for (std::int64_t done = 0; row.next(); ++done) {
        transfer.options.progress("Copying files", done, 0);
        for (const PlainRows::Column& column : described) copy_value(row, column, rows);
        rows << Bytes{row.content("id_").value_or("")};
        transfer.load.drain_if_full(rows);
    }
    transfer.load.add(rows.take());
}

}  // namespace sluice::importer
