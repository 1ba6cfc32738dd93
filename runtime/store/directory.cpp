#include "runtime/store/directory.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "bpmn/value/json.h"

namespace sluice::runtime::store {
namespace {

constexpr std::string_view user_name = "coalesce(nullif(display_name_, ''), nullif(concat_ws(' ', first_, last_), ''))";

constexpr std::string_view matching_users = R"(
    select * from act_id_user
    where ($1::text is null or strpos(lower(concat_ws(' ', id_ collate "default", first_, last_, display_name_, email_)),
                                      lower($1)) > 0)
      and ($2::text is null or id_ = $2)
      and ($3::text is null or id_ in (select user_id_ from act_id_membership where group_id_ = $3))
      and ($4::text is null or tenant_id_ = $4))";

constexpr std::string_view user_fields = R"(
    'firstName', first_, 'lastName', last_, 'displayName', display_name_, 'email', email_,
    'tenantId', nullif(tenant_id_, ''), 'hasPassword', pwd_ is not null,
    'info', (select coalesce(json_object_agg(key_, value_), '{}') from act_id_info where user_id_ = t.id_),
    'groups', array(select group_id_ from act_id_membership where user_id_ = t.id_ order by 1),
    'privileges', array(select priv_id_ from act_id_priv_mapping where user_id_ = t.id_ order by 1),
    'groupPrivileges', array(select distinct priv_id_ from act_id_membership m join act_id_priv_mapping using (group_id_)
                             where m.user_id_ = t.id_ order by 1))";

constexpr std::string_view matching_groups = R"(
    select g.*, coalesce(members_, 0) as member_count_
    from act_id_group g left join (
        select group_id_, count(*) as members_ from act_id_membership join act_id_user u on u.id_ = user_id_
        where $4::text is null or u.tenant_id_ = $4 group by 1) counted on group_id_ = g.id_
    where ($1::text is null or strpos(lower(concat_ws(' ', id_ collate "default", name_)), lower($1)) > 0)
      and ($2::text is null or id_ = $2)
      and ($3::text is null or id_ in (select group_id_ from act_id_membership join act_id_user u on u.id_ = user_id_
                                       where user_id_ = $3 and ($4::text is null or u.tenant_id_ = $4)))
      and ($4::text is null or members_ > 0))";

constexpr std::string_view group_fields = R"(
    'name', name_, 'type', type_, 'memberCount', member_count_,
    'privileges', array(select priv_id_ from act_id_priv_mapping where group_id_ = t.id_ order by 1))";

constexpr std::string_view page_sql = R"(
    with matching as ({})
    select json_build_object(
        'data', (select coalesce(json_agg(json_build_object('id', t.id_, {}) order by t.id_), '[]')
                 from (select * from matching order by id_ offset $5::int limit $6::int) t),
        'total', (select count(*) from matching))::text)";

std::string page(Database& database, std::string_view matching, std::string_view fields,
                 const DirectorySearch& search) {
    const Result found = database.searches.run(Query(fmt::format(page_sql, matching, fields), search.text, search.id,
                                                     search.related, search.tenant, search.start, search.size));
    return to_text(parse_json(found.at(0).view()));
}

}  // namespace

std::string find_users(Database& database, const DirectorySearch& search) {
    return page(database, matching_users, fmt::format("'name', {}, {}", user_name, user_fields), search);
}

std::string find_groups(Database& database, const DirectorySearch& search) {
    return page(database, matching_groups, group_fields, search);
}

Text name_of_user(Database& database, const Id& user) {
    const Result found =
        database.by_key.run(Query(fmt::format("select {} from act_id_user where id_ = $1", user_name), user));
    return found.empty() ? Text() : found.at(0).as<Text>();
}

}  // namespace sluice::runtime::store
