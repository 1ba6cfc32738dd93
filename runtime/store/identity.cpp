#include "runtime/store/identity.h"

#include "bpmn/value/text.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t id_length = 64;
constexpr std::size_t short_text = 255;

/// Throws as writing the row would, with the name of the column that is too short.
template <typename R>
void check_fit(R row) {
    std::string unused;
    Fields walk(unused);
    fields(walk, row);
}

std::vector<Token> tokens(Database& database, std::string_view column, std::string_view value) {
    return read_rows<Token>(database.by_key.run(Query(
        fmt::format("select {} from act_id_token t where {} = $1 order by id_", select_list<Token>(), column), value)));
}

std::optional<Token> token(Database& database, std::string_view column, std::string_view value) {
    const std::vector<Token> found = tokens(database, column, value);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace

void fields(Fields& walk, User& user) {
    walk("id_", user.id, id_length);
    walk("first_", user.first_name, short_text);
    walk("last_", user.last_name, short_text);
    walk("display_name_", user.display_name, short_text);
    walk("email_", user.email, short_text);
    walk("tenant_id_", user.tenant, short_text);
    walk("picture_id_", user.picture_id);
}

void fields(Fields& walk, Group& group) {
    walk("id_", group.id, id_length);
    walk("name_", group.name, short_text);
    walk("type_", group.type, short_text);
}

void fields(Fields& walk, Token& token) {
    walk("id_", token.id);
    walk("user_id_", token.user);
    walk("token_data_", token.name, short_text);
    walk("token_date_", token.create_time);
    walk("expires_", token.expiry);
}

std::optional<Account> account_of(Database& database, const Id& user) {
    const Result found =
        database.by_key.run(Query("select pwd_, (select string_agg(priv_id_, ' ') from ("
                                  " select priv_id_ from act_id_priv_mapping where user_id_ = $1 union"
                                  " select priv_id_ from act_id_membership m join act_id_priv_mapping using (group_id_)"
                                  " where m.user_id_ = $1) granted), nullif(tenant_id_, '')"
                                  " from act_id_user where id_ = $1",
                                  user));
    if (found.empty()) return std::nullopt;
    return Account{user, found.at(0).as<Text>(), split(found.at(0, 1).view(), ' '), found.at(0, 2).as<Text>()};
}

bool has_group(Database& database, const Id& group) {
    return !database.by_key.run(Query("select from act_id_group where id_ = $1", group)).empty();
}

std::vector<Id> groups_of(Database& database, const Id& user) {
    return database.by_key.run(Query("select group_id_ from act_id_membership where user_id_ = $1 order by 1", user))
        .texts();
}

std::map<std::string, std::string> info_of(Database& database, const Id& user) {
    const Result rows = database.by_key.run(Query("select key_, value_ from act_id_info where user_id_ = $1", user));
    std::map<std::string, std::string> info;
    for (int row = 0; row < rows.size(); ++row) info.emplace(rows.at(row).text(), rows.at(row, 1).text());
    return info;
}

std::optional<Picture> picture_of(Database& database, const Id& user) {
    const Result found = database.by_key.run(Query(
        "select name_, bytes_ from act_id_bytearray where id_ = (select picture_id_ from act_id_user where id_ = $1)",
        user));
    return found.empty() ? std::nullopt : std::optional(Picture{found.at(0).text(), found.at(0, 1).text()});
}

std::vector<Grant> grants(Database& database) {
    const Result rows =
        database.searches.run(Query("select priv_id_, user_id_, group_id_ from act_id_priv_mapping order by 2, 3"));
    std::vector<Grant> all;
    all.reserve(rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        all.push_back({rows.at(row).text(), rows.at(row, 1).text(), rows.at(row, 2).text()});
    }
    return all;
}

std::optional<Token> token_by_digest(Database& database, std::string_view digest) {
    return token(database, "token_value_", digest);
}

std::optional<Token> token_by_id(Database& database, const Id& id) { return token(database, "id_", id); }

std::vector<Token> tokens_of(Database& database, const Id& user) { return tokens(database, "user_id_", user); }

Query store_user(const User& user) {
    check_fit(user);
    return Query(
        "insert into act_id_user as u (id_, first_, last_, display_name_, email_, tenant_id_)"
        " values ($1, $2, $3, $4, $5, $6) on conflict (id_) do update"
        " set first_ = $2, last_ = $3, display_name_ = $4, email_ = $5, tenant_id_ = $6, rev_ = u.rev_ + 1",
        user.id, user.first_name, user.last_name, user.display_name, user.email, user.tenant);
}

Query store_password_hash(const Id& user, const Text& hash) {
    return Query("insert into act_id_user (id_, pwd_) values ($1, $2) on conflict (id_) do update set pwd_ = $2", user,
                 hash);
}

Query store_info(const Id& id, const Id& user, const std::string& key, const std::string& value) {
    Fields::check_text("key_", key, short_text);
    Fields::check_text("value_", value, short_text);
    return Query(
        "insert into act_id_info as i (id_, user_id_, type_, key_, value_) values ($1, $2, 'userinfo', $3, $4)"
        " on conflict (user_id_, key_) do update set value_ = $4, rev_ = i.rev_ + 1",
        id, user, key, value);
}

Query store_picture(const Id& id, const Id& user, const Picture& picture) {
    return Query(
        "with dropped as (delete from act_id_bytearray where id_ = (select picture_id_ from act_id_user where id_ = "
        "$2)),"
        " added as (insert into act_id_bytearray (id_, name_, bytes_) values ($1, $3, $4))"
        " update act_id_user set picture_id_ = $1, rev_ = rev_ + 1 where id_ = $2",
        id, user, picture.media_type, Bytes{picture.content});
}

Query store_group(const Group& group) {
    check_fit(group);
    return Query(
        "insert into act_id_group as g (id_, name_, type_) values ($1, $2, $3)"
        " on conflict (id_) do update set name_ = $2, type_ = $3, rev_ = g.rev_ + 1",
        group.id, group.name, group.type);
}

Query store_membership(const Id& group, const Id& user) {
    return Query("insert into act_id_membership values ($1, $2) on conflict do nothing", user, group);
}

Query store_grant(const Id& id, const Grant& grant) {
    return Query(
        "insert into act_id_priv_mapping values ($1, $2, nullif($3, ''), nullif($4, '')) on conflict do nothing", id,
        grant.privilege, grant.user, grant.group);
}

Query store_token(const Token& token, std::string_view digest) {
    check_fit(token);
    return Query(
        "insert into act_id_token (id_, user_id_, token_data_, token_date_, expires_, token_value_)"
        " values ($1, $2, $3, $4, $5, $6)",
        token.id, token.user, token.name, token.create_time, token.expiry, digest);
}

Query delete_user(const Id& user) {
    return Query(
        "with gone as (delete from act_id_user where id_ = $1 returning picture_id_)"
        " delete from act_id_bytearray where id_ = (select picture_id_ from gone)",
        user);
}

Query delete_info(const Id& user, const std::string& key) {
    return Query("delete from act_id_info where user_id_ = $1 and key_ = $2", user, key);
}

Query delete_group(const Id& group) { return Query("delete from act_id_group where id_ = $1", group); }

Query delete_membership(const Id& group, const Id& user) {
    return Query("delete from act_id_membership where user_id_ = $1 and group_id_ = $2", user, group);
}

Query delete_grant(const Grant& grant) {
    return Query("delete from act_id_priv_mapping where priv_id_ = $1 and (user_id_ = $2 or group_id_ = $3)",
                 grant.privilege, grant.user, grant.group);
}

Query delete_token(const Id& id) { return Query("delete from act_id_token where id_ = $1", id); }

}  // namespace sluice::runtime::store
