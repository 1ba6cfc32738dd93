#include "runtime/store/dead_letters.h"

#include <fmt/format.h>

#include "runtime/store/pages.h"

namespace sluice::runtime::store {

static void fields(Fields& walk, DeadLetterGroup& group) {
    walk.loaded("g.id", group.id);
    walk.loaded("g.jobs", group.jobs);
    walk.loaded("g.oldest", group.oldest);
    walk.loaded("g.newest", group.newest);
    walk("cause_", group.cause);
    walk("id_", group.job_id);
    walk("proc_def_id_", group.definition_id);
    walk("element_id_", group.element_id);
    walk("handler_type_", group.handler);
    walk("exception_msg_", group.message);
}

static void fields(Fields& walk, DeadLetter& letter) {
    walk("id_", letter.id);
    walk("process_instance_id_", letter.instance_id);
    walk("proc_def_id_", letter.definition_id);
    walk.loaded("(select business_key_ from act_ru_execution where id_ = t.process_instance_id_)", letter.business_key);
    walk("exception_msg_", letter.message);
    walk("create_time_", letter.create_time);
}

namespace {

/// A group spans the versions of a process.
constexpr std::string_view grouping = "d.key_, t.tenant_id_, coalesce(t.element_id_, t.handler_type_), t.cause_";

std::string group_id() { return fmt::format("to_hex(hashtextextended(concat_ws(' ', {}), 0))", grouping); }

/// What follows `from`, with the dead letters as `t`.
std::string matching(Query& query, const DeadLetterFilter& filter) {
    std::string sql = "act_ru_deadletter_job t left join act_re_procdef d on d.id_ = t.proc_def_id_ where true";
    const auto equal = [&](std::string_view expression, const Text& value) {
        if (value) sql += fmt::format(" and {} = {}", expression, query.bind(*value));
    };
    equal(group_id(), filter.group_id);
    equal("d.key_", filter.definition_key);
    equal("t.proc_def_id_", filter.definition_id);
    equal("t.process_instance_id_", filter.instance_id);
    equal("t.tenant_id_", filter.tenant);
    if (filter.text) {
        sql += fmt::format(
            " and strpos(lower(concat_ws(' ', t.exception_msg_, t.element_id_, t.element_name_)), lower({})) > 0",
            query.bind(*filter.text));
    }
    if (!filter.job_ids.empty()) sql += fmt::format(" and t.id_ = any({})", query.bind(filter.job_ids));
    return sql;
}

}  // namespace

DeadLetterGroups dead_letter_groups(Database& database, const DeadLetterFilter& filter, std::int64_t start,
                                    std::int64_t size) {
    Query query("", start, size);
    // The totals come first, so that a page past the end still has them.
    query.sql = fmt::format(R"(
        with groups as (
            select {} as id, count(*) as jobs, min(t.create_time_) as oldest, max(t.create_time_) as newest,
                   max(t.id_) as job_id
            from {} group by {})
        select {}, totals.* from (select count(*), sum(jobs)::bigint from groups) totals
        left join ((select * from groups order by jobs desc, id offset $1 limit $2) g
                   join act_ru_deadletter_job t on t.id_ = g.job_id) on true
        order by g.jobs desc, g.id)",
                            group_id(), matching(query, filter), grouping, select_list<DeadLetterGroup>());
    const Result result = database.searches.run(query);
    DeadLetterGroups groups{{{}, result.at(0, result.width() - 2).number()}, result.at(0, result.width() - 1).number()};
    if (!result.at(0).is_null()) groups.page.rows = read_rows<DeadLetterGroup>(result);
    return groups;
}

Page<DeadLetter> dead_letters(Database& database, const DeadLetterFilter& filter, std::int64_t start,
                              std::int64_t size) {
    Query query;
    const std::string from = matching(query, filter);
    return read_page<DeadLetter>(database, std::move(query), from, "t.id_ desc", start, size);
}

std::vector<RepairSubject> dead_letter_subjects(Database& database, const DeadLetterFilter& filter,
                                                std::int64_t limit) {
    Query query("", limit);
    query.sql =
        fmt::format("select t.process_instance_id_, t.id_ from {} order by t.id_ limit $1", matching(query, filter));
    const Result result = database.searches.run(query);
    std::vector<RepairSubject> subjects;
    subjects.reserve(result.size());
    for (int row = 0; row < result.size(); ++row) subjects.push_back({result.at(row).text(), result.at(row, 1).text()});
    return subjects;
}

}  // namespace sluice::runtime::store
