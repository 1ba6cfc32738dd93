#include "runtime/store/properties.h"

#include "runtime/store/fields.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::size_t longest_value = 300;

}  // namespace

std::map<std::string, Text> properties(Database& database) {
    const Result rows = database.searches.run(Query("select name_, value_ from act_ge_property"));
    std::map<std::string, Text> all;
    for (int row = 0; row < rows.size(); ++row) all.emplace(rows.at(row).text(), rows.at(row, 1).as<Text>());
    return all;
}

Query store_property(const std::string& name, const Text& value) {
    Fields::check_text("name_", name, longest_name);
    Fields::check_text("value_", value.value_or(""), longest_value);
    return Query(
        "insert into act_ge_property as p values ($1, $2)"
        " on conflict (name_) do update set value_ = $2, rev_ = p.rev_ + 1",
        name, value);
}

Query delete_property(const std::string& name) { return Query("delete from act_ge_property where name_ = $1", name); }

}  // namespace sluice::runtime::store
