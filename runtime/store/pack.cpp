/// The packed history row. The migration that creates sluice_pack describes its entries.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/store/layouts.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime::store {
namespace {

/// How many characters an entry's id shares with its holder's.
constexpr std::size_t holder_digits = 28;

/// A JSON array that leaves out its trailing nulls.
class Entry {
public:
    explicit Entry(JsonWriter& out) : out_(out.begin_array()) {}
    ~Entry() { out_.end_array(); }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    template <typename T>
    Entry& operator<<(const T& value) {
        for (; skipped_ > 0; --skipped_) out_.null();
        out_.value(value);
        return *this;
    }
    template <typename T>
    Entry& operator<<(const std::optional<T>& value) {
        skipped_ += value ? 0 : 1;
        return value ? *this << *value : *this;
    }
    Entry& operator<<(const std::vector<int>& numbers) {
        out_.begin_array();
        for (const int number : numbers) out_.value(number);
        out_.end_array();
        return *this;
    }

private:
    JsonWriter& out_;
    int skipped_ = 0;
};

template <typename Item, typename Write>
Text pack_all(const std::vector<Item>& items, Write write) {
    if (items.empty()) return std::nullopt;
    JsonWriter out;
    out.begin_array();
    for (const Item& item : items) {
        Entry entry(out);
        write(entry, item);
    }
    return out.end_array().take();
}

std::pair<Time, Time> time_range(const Pack& pack) {
    std::optional<std::pair<Time, Time>> range;
    const auto cover = [&](Time from, Time to) {
        range = range ? std::pair(std::min(range->first, from), std::max(range->second, to)) : std::pair(from, to);
    };
    for (const PastVisit& past : pack.visits) cover(past.visit.start.value_or(past.end), past.end);
    for (const Variable& variable : pack.variables) cover(variable.create_time, variable.update_time);
    for (const Link& link : pack.links) cover(link.create_time, link.create_time);
    return range.value_or(std::pair<Time, Time>());
}

/// The views read entries as jsonb, which cannot hold a NUL.
Text readable(const Text& text) { return text ? Text(printable(*text)) : text; }

Text pack_visits(const Pack& pack, Time first) {
    return pack_all(pack.visits, [&](Entry& entry, const PastVisit& past) {
        const Visit& visit = past.visit;
        entry << visit.number << visit.scope << visit.causes << static_cast<int>(past.cancelled) << past.activity_id
              << visit.type << past.execution_id
              << (visit.start ? std::optional((*visit.start - first).count()) : std::nullopt)
              << (past.end - first).count() << readable(visit.name) << Fields::unless_empty(visit.task_id)
              << readable(visit.assignee) << Fields::unless_empty(visit.called_id) << readable(past.delete_reason);
    });
}

Text pack_variables(const Pack& pack, Time first) {
    return pack_all(pack.variables, [&](Entry& entry, const Variable& variable) {
        const StoredValue stored = to_stored(variable.value);
        const std::string_view none;
        entry << variable.id << variable.revision << variable.name << stored.type
              << (variable.create_time - first).count() << (variable.update_time - first).count() << stored.text
              << stored.number
              << (stored.real ? Text(variable.value.to_string()) : Text())  // As text, so that -0.0 and NaN survive.
              << Fields::unless_empty(is_large(variable.value) ? variable.id : none)
              << Fields::unless_empty(variable.execution_id == pack.instance_id ? none : variable.execution_id)
              << Fields::unless_empty(variable.task_id);
    });
}

Text pack_links(const Pack& pack, Time first) {
    return pack_all(pack.links, [&](Entry& entry, const Link& link) {
        entry << link.id << (link.create_time - first).count() << link.type << Fields::unless_empty(link.user)
              << Fields::unless_empty(link.group) << Fields::unless_empty(link.task_id);
    });
}

Text pack_undoing(const Undoing& undoing) {
    if (undoing.undone.empty() && undoing.resumed.empty()) return std::nullopt;
    return to_text(Json::array({undoing.undone, undoing.resumed}));
}

std::optional<std::vector<int>> hashes_of(const Pack& pack) {
    std::vector<int> hashes;
    for (const Variable& variable : pack.variables) {
        if (const auto hash = search_hash(variable.name, variable.value)) hashes.push_back(*hash);
    }
    return hashes.empty() ? std::nullopt : std::optional(std::move(hashes));
}

std::optional<std::vector<std::string>> names_of(const Pack& pack) {
    std::vector<std::string> names;
    names.reserve(pack.variables.size());
    for (const Variable& variable : pack.variables) names.push_back(variable.name);
    return names.empty() ? std::nullopt : std::optional(std::move(names));
}

/// Those that can be downloaded by an id which does not lead to the pack, because they or their holder were imported.
std::optional<std::vector<std::string>> stray_ids_of(const Pack& pack) {
    const Id& holder = pack.instance_id.empty() ? pack.task_id : pack.instance_id;
    std::vector<std::string> ids;
    for (const Variable& variable : pack.variables) {
        if (is_large(variable.value) && variable.id.substr(0, holder_digits) + "00000000" != holder)
            ids.push_back(variable.id);
    }
    return ids.empty() ? std::nullopt : std::optional(std::move(ids));
}

int count_shown_visits(const Pack& pack) {
    const auto is_shown = [](const PastVisit& past) { return past.visit.start.has_value(); };
    return static_cast<int>(std::count_if(pack.visits.begin(), pack.visits.end(), is_shown));
}

/// Reads as much of each visit as a rewind or a status needs.
std::vector<PastVisit> unpack_visits(std::string_view text) {
    std::vector<PastVisit> visits;
    for (const Json& entry : parse_json(text)) {
        PastVisit& past = visits.emplace_back();
        entry[0].get_to(past.visit.number);
        entry[1].get_to(past.visit.scope);
        entry[2].get_to(past.visit.causes);
        past.cancelled = entry[3] != 0;
        entry[4].get_to(past.activity_id);
        entry[5].get_to(past.visit.type);
        entry[6].get_to(past.execution_id);
        if (entry.size() > 10 && entry[10].is_string()) entry[10].get_to(past.visit.task_id);
        if (entry.size() > 12 && entry[12].is_string()) entry[12].get_to(past.visit.called_id);
    }
    return visits;
}

}  // namespace

void fields(Fields& walk, Pack& pack) {
    const auto [first, last] = time_range(pack);
    walk.nullable("proc_inst_id_", pack.instance_id);
    walk.nullable("task_id_", pack.task_id);
    walk.nullable("proc_def_id_", pack.definition_id);
    walk("tenant_id_", pack.tenant);
    walk.derived("first_time_", first);
    walk.derived("last_time_", last);
    walk.derived("variables_", pack_variables(pack, first));
    walk.derived("links_", pack_links(pack, first));
    walk.derived("hashes_", hashes_of(pack));
    walk.derived("names_", names_of(pack));
    walk.derived("stray_ids_", stray_ids_of(pack));
    walk.derived("visit_count_", count_shown_visits(pack));

    Text visits = pack_visits(pack, first);
    Text undoing = pack_undoing(pack.undoing);
    walk("visits_", visits);
    walk("undoing_", undoing);
    if (walk.reading() && visits) pack.visits = unpack_visits(*visits);
    if (walk.reading() && undoing) {
        const Json parts = parse_json(*undoing);
        parts[0].get_to(pack.undoing.undone);
        parts[1].get_to(pack.undoing.resumed);
    }
}

}  // namespace sluice::runtime::store
