#include "runtime/store/writes.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/store/layouts.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime::store {
namespace {

/// In the order in which they run. The roots are locked first.
enum Action : std::size_t { Advance, DeleteLeased, Delete, Insert, Upsert };

enum Target : std::size_t {
    Jobs,  // One for each JobState.
    Roots = Jobs + job_tables.size(),
    Executions,
    Tasks,
    Variables,
    Subscriptions,
    Links,
    Attempts,
    Blobs,
    PastInstances,
    PastTasks,
    Log,
    Packs,
};

struct TableSql {
    std::string row_type;
    /// By Action.
    std::array<std::string, 5> statements;
};

std::string_view type_name(SqlType type) {
    switch (type) {
        case SqlType::Boolean: return "boolean";
        case SqlType::Bytes: return "bytea";
        case SqlType::BigInt: return "bigint";
        case SqlType::Integer: return "integer";
        case SqlType::Double: return "float8";
        case SqlType::Integers: return "integer[]";
        case SqlType::Texts: return "text[]";
        case SqlType::Timestamp: return "timestamp";
        default: return "text";
    }
}

/// An UPDATE of no rows would let the rest of the pipeline commit, so a stale or missing root raises an error.
constexpr std::string_view advance_roots = R"(
    with advanced as (
        update sluice_root r set revision_ = u.revision_ + 1, last_number_ = u.last_number_ from unnest($1) u
        where r.id_ = any(array(select id_ from unnest($1))) and r.id_ = u.id_ and r.revision_ = u.revision_
        returning r.id_)
    select sluice_stale('roots', array(select id_ from unnest($1) except select id_ from advanced))
    where (select count(*) from advanced) < cardinality($1))";

constexpr std::string_view delete_leased = R"(
    with deleted as (delete from {} where id_ = any($1) and lock_owner_ = $2 returning id_)
    select sluice_stale('leases', array(select unnest($1) except select id_ from deleted))
    where (select count(*) from deleted) < cardinality($1))";

/// The first column is the key. An update is an upsert, which has no plan that could go wrong.
TableSql sql_for(std::string_view table, const Fields::Description& description) {
    std::vector<std::string> names;
    std::vector<std::string> declarations;
    std::vector<std::string> assignments;
    for (const auto& [name, type] : description.written) {
        if (!names.empty()) assignments.push_back(fmt::format("{0} = excluded.{0}", name));
        names.push_back(name);
        declarations.push_back(fmt::format("{} {}", name, type_name(type)));
    }
    const std::string insert =
        fmt::format("insert into {} ({}) select * from unnest($1)", table, fmt::join(names, ", "));
    return {fmt::format("{}", fmt::join(declarations, ", ")),
            {std::string(advance_roots), fmt::format(delete_leased, table),
             fmt::format("delete from {} where {} = any($1)", table, names.front()), insert,
             fmt::format("{} on conflict ({}) do update set {}", insert, names.front(), fmt::join(assignments, ", "))}};
}

/// By Target.
const std::vector<TableSql>& tables_sql() {
    static const std::vector<TableSql> all = [] {
        std::vector<TableSql> tables;
        tables.reserve(Packs + 1);
        for (const JobState state : job_states) tables.push_back(sql_for(table_of(state), describe(blank_job(state))));
        tables.insert(
            tables.end(),
            {sql_for("sluice_root", describe<RootRow>()), sql_for("act_ru_execution", describe<Execution>()),
             sql_for("act_ru_task", describe<Task>()), sql_for("act_ru_variable", describe<Variable>()),
             sql_for("act_ru_event_subscr", describe<Subscription>()), sql_for("act_ru_identitylink", describe<Link>()),
             sql_for("async_task_record", describe<Attempt>()), sql_for("act_ge_bytearray", describe<Blob>()),
             sql_for("sluice_past_instance", describe<PastInstance>()),
             sql_for("sluice_past_task", describe<PastTask>()), sql_for("sluice_log", describe<LogEntry>()),
             sql_for("sluice_pack", describe<Pack>())});
        return tables;
    }();
    return all;
}

}  // namespace

/// Turns one root's change log into elements.
class Encoder {
public:
    explicit Encoder(Writes& writes) : writes_(writes) {}

    void guard(const Root& root) {
        const bool ended = root.size() == 0;
        if (root.revision() == 0) {
            if (!ended) put(Insert, Roots, RootRow{root.id, 1, root.last_number()});
            return;
        }
        writes_.guarded_.push_back(root.id);
        put(Advance, Roots, RootRow{root.id, root.revision(), root.last_number()});
        if (ended) put_id(Delete, Roots, root.id);
    }

    template <typename R>
    void rows(Target target, const Table<R>& table) {
        for (const auto& [before, after] : table.changes()) {
            if (!after->gone) {
                put(before ? Upsert : Insert, target, *after);
            } else if (before) {
                put_id(Delete, target, after->id);
            }
        }
    }

    void jobs(const Table<Job>& table, std::string_view leased) {
        const auto target = [](const Job& job) {
            return static_cast<Target>(Jobs + static_cast<std::size_t>(job.state));
        };
        for (const auto& [before, after] : table.changes()) {
            const bool fenced =
                after->id == leased && before && (before->state == JobState::Ready || before->state == JobState::Timer);
            if (fenced) writes_.guarded_.push_back(after->id);
            if (before) put_id(fenced ? DeleteLeased : Delete, target(*before), after->id);
            if (!after->gone) put(Insert, target(*after), *after);

            const auto attached = [&](Text Job::*member, const Job& job, const Job* old, const Id& id,
                                      const char* name) {
                const bool had = old && old->*member;
                if (job.gone || !(job.*member)) return had ? put_id(Delete, Blobs, id) : void();
                if (!had || old->*member != job.*member) put(Upsert, Blobs, Blob{id, name, *(job.*member)});
            };
            const bool detailed =
                after->failure_details && (!before || before->failure_details != after->failure_details);
            attached(detailed ? &Job::failure_details : &Job::failure, *after, before.get(), after->id, "stacktrace");
            if (after->payload || (before && before->payload)) {
                attached(&Job::payload, *after, before.get(), payload_id(*after), "payload");
            }
        }
    }

    /// A large value keeps its row in ACT_GE_BYTEARRAY when its variable passes into history.
    void large_values(const Root& root) {
        std::vector<std::string_view> archived;
        for (const auto& [owner, pack] : root.closed.packs) {
            for (const Variable& variable : pack.variables) archived.emplace_back(variable.id);
        }
        std::sort(archived.begin(), archived.end());
        for (const auto& [before, after] : root.variables.changes()) {
            const bool was_large = before && is_large(before->value);
            const bool stays_large = is_large(after->value) &&
                                     (!after->gone || std::binary_search(archived.begin(), archived.end(), after->id));
            if (stays_large && !(was_large && before->value == after->value)) {
                put(Upsert, Blobs, Blob{after->id, "variable", after->value.text()});
            } else if (was_large && !stays_large) {
                put_id(Delete, Blobs, after->id);
            }
        }
    }

    template <typename R>
    void put(Action action, Target target, const R& row) {
        std::string& out = next(action, target);
        append_sized(out, [&] {
            const std::size_t start = out.size();
            out.append(4, '\0');
            Fields walk(out);
            fields(walk, const_cast<R&>(row));  // A walk that writes leaves the row as it is.
            out[start + 3] = static_cast<char>(walk.count());
        });
    }

private:
    void put_id(Action action, Target target, std::string_view id) {
        std::string& out = next(action, target);
        append_sized(out, [&] { out += id; });
    }

    std::string& next(Action action, Target target) {
        Writes::Elements& elements = writes_.elements_[action][target];
        ++elements.count;
        return elements.bytes;
    }

    Writes& writes_;
};

void Writes::add(const Root& root, std::string_view leased_job) {
    Encoder encoder(*this);
    encoder.guard(root);
    encoder.rows(Executions, root.executions);
    encoder.rows(Tasks, root.tasks);
    encoder.rows(Variables, root.variables);
    encoder.rows(Subscriptions, root.subscriptions);
    encoder.rows(Links, root.links);
    encoder.jobs(root.jobs, leased_job);
    encoder.large_values(root);
    for (const auto& change : root.attempts.changes()) encoder.put(Upsert, Attempts, *change.after);
    for (const PastInstance& instance : root.closed.instances) {
        if (keeps_instances(instance.history)) encoder.put(Insert, PastInstances, instance);
    }
    for (const PastTask& task : root.closed.tasks) {
        if (keeps_tasks(task.history)) encoder.put(Insert, PastTasks, task);
    }
    for (const LogEntry& entry : root.closed.log) encoder.put(Insert, Log, entry);
    for (const auto& [owner, pack] : root.closed.packs) {
        if (!pack.empty()) encoder.put(Insert, Packs, pack);
    }
}

std::size_t Writes::bytes() const {
    std::size_t total = 0;
    for (const auto& action : elements_) {
        for (const Elements& elements : action) total += elements.bytes.size();
    }
    return total;
}

bool Writes::depends_on(std::string_view id) const {
    return std::find(guarded_.begin(), guarded_.end(), id) != guarded_.end();
}

Statements::Statements(Connection& connection, std::string node) : node_(std::move(node)) {
    static_assert(Writes::tables == Packs + 1 && Writes::actions == Upsert + 1);
    std::string script;
    for (std::size_t target = 0; target < Writes::tables; ++target) {
        script += fmt::format("create type pg_temp.sluice_row_{:02} as ({});", target, tables_sql()[target].row_type);
    }
    connection.run_script(script);
    const Result types =
        connection.run(Query("select oid::bigint, typarray::bigint from pg_type where typname like 'sluice\\_row\\_%'"
                             " and typnamespace = pg_my_temp_schema() order by typname"));
    for (int row = 0; row < types.size(); ++row) {
        row_and_array_types_.at(row) = {types.at(row, 0).number(), types.at(row, 1).number()};
    }
}

void Statements::append(std::vector<Query>& queries, std::span<const Writes* const> batch) const {
    constexpr std::pair ids{static_cast<unsigned>(SqlType::Text), static_cast<unsigned>(SqlType::Texts)};
    for (std::size_t action = 0; action < Writes::actions; ++action) {
        for (std::size_t target = 0; target < Writes::tables; ++target) {
            std::size_t count = 0;
            for (const Writes* writes : batch) count += writes->elements_[action][target].count;
            if (count == 0) continue;

            const auto types = action == Delete || action == DeleteLeased ? ids : row_and_array_types_[target];
            std::string array;
            append_array_head(array, types.first, count);
            for (const Writes* writes : batch) array += writes->elements_[action][target].bytes;
            Query& query = queries.emplace_back(tables_sql()[target].statements[action]);
            query.parameters.push_back({types.second, std::move(array)});
            if (action == DeleteLeased) query.bind(node_);
        }
    }
    for (const Writes* writes : batch)
        queries.insert(queries.end(), writes->statements.begin(), writes->statements.end());
}

}  // namespace sluice::runtime::store
