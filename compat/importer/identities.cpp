#include <re2/re2.h>

#include <algorithm>
#include <deque>
#include <future>
#include <set>
#include <thread>

#include "compat/importer/table_copy.h"
#include "runtime/commands/users.h"
#include "runtime/state/identity.h"

namespace sluice::importer {
namespace {

using runtime::Text;
using runtime::store::PlainRows;

/// Each takes 19 MB.
constexpr unsigned most_hashings_at_once = 8;

/// The hash to store for what Flowable has in PWD_. It is empty for a user who must be given a new password.
std::future<Text> begin_hashing(const std::string& user, std::string stored, const Transfer& transfer) {
    static const RE2 bcrypt(R"((?:\{bcrypt\})?(\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}))");
    // Taken for a password, a digest would itself sign its user in.
    static const RE2 other_hash(R"((?is)\{[\w@.-]+\}.+|\$\w+\$.+\$.+|[0-9a-f]{32}(?:[0-9a-f]{8})*)");
    constexpr std::string_view plain_mark = "{noop}";
    const auto at_once = [](const Text& hash) { return std::async(std::launch::deferred, [hash] { return hash; }); };

    if (user == runtime::first_user) {
        transfer.report.notices.add("admin has every privilege in Sluice, so it gets its password from the server",
                                    user);
        return at_once({});
    }
    if (std::string hash; RE2::FullMatch(stored, bcrypt, &hash)) return at_once(hash);
    if (stored.starts_with(plain_mark)) {
        stored.erase(0, plain_mark.size());
    } else if (RE2::FullMatch(stored, other_hash)) {
        transfer.report.notices.add("The user needs a new password: the old one is neither plain nor bcrypt", user);
        return at_once({});
    }
    if (transfer.options.dry_run) return at_once({});
    return std::async(std::launch::async, [stored] { return runtime::hash_password(stored); });
}

void copy_users(const Transfer& transfer) {
    const std::int64_t total = transfer.expect("act_id_user");
    Selection row(transfer.source, "act_id_user", "id_ first_ last_ display_name_ email_ picture_id_ tenant_id_ pwd_");
    PlainRows rows(
        "act_id_user",
        {{"id_"}, {"first_"}, {"last_"}, {"display_name_"}, {"email_"}, {"picture_id_"}, {"tenant_id_"}, {"pwd_"}},
        PlainRows::Repeats::Ignored);
    std::deque<std::pair<runtime::User, std::future<Text>>> hashing;
    const auto store_oldest = [&] {
        const runtime::User& user = hashing.front().first;
        rows << user.id << user.first_name << user.last_name << user.display_name << user.email
             << (user.picture_id.empty() ? Text() : user.picture_id) << user.tenant << hashing.front().second.get();
        hashing.pop_front();
        transfer.load.drain_if_full(rows);
    };
    bool has_first_user = false;
    for (std::int64_t done = 0; row.next(); ++done) {
        transfer.options.progress("Copying ACT_ID_USER", done, total);
        const std::string id = row.word("id_");
        has_first_user = has_first_user || id == runtime::first_user;
        hashing.emplace_back(
            runtime::User{id, row.text("first_"), row.text("last_"), row.text("display_name_"), row.text("email_"),
                          id == runtime::first_user ? "" : row.word("tenant_id_"), row.word("picture_id_")},
            begin_hashing(id, row.word("pwd_"), transfer));
        if (hashing.size() >= std::min(std::thread::hardware_concurrency(), most_hashings_at_once)) store_oldest();
    }
    // The target may have this user already, so it is made to have it either way.
    if (!has_first_user) {
        hashing.emplace_back(runtime::User{std::string(runtime::first_user)},
                             std::async(std::launch::deferred, [] { return Text(); }));
        transfer.report.differ("act_id_user", 1, "admin, who is always there");
    }
    while (!hashing.empty()) store_oldest();
    transfer.load.add(rows.take());
}

std::string known(const Source& source, std::string_view column, std::string_view table) {
    const Driver& driver = source.driver();
    return fmt::format("{} in (select {} from {})", driver.bytewise(fmt::format("t.{}", column)),
                       driver.bytewise("id_"), source.table(table).sql);
}

void copy_privileges(const Transfer& transfer) {
    const Source& source = transfer.source;
    transfer.expect("act_id_priv_mapping");
    Selection row(source, "act_id_priv_mapping", "id_ user_id_ group_id_");
    row.add("privilege", "p.name_")
        .add("known", fmt::format("case when {} or {} then 1 else 0 end", known(source, "user_id_", "act_id_user"),
                                  known(source, "group_id_", "act_id_group")))
        .join(fmt::format("left join {} p on p.id_ = t.priv_id_", source.table("act_id_priv").sql));
    PlainRows rows("act_id_priv_mapping", {{"id_"}, {"priv_id_"}, {"user_id_"}, {"group_id_"}});
    std::set<std::pair<Text, Text>> operators;
    while (row.next()) {
        const Text user = row.text("user_id_");
        const Text group = row.text("group_id_");
        if (row.word("privilege") != "access-rest-api") {
            transfer.report.differ("act_id_priv_mapping", -1, "privileges other than access-rest-api");
        } else if (!row.flag("known")) {
            transfer.report.differ("act_id_priv_mapping", -1, "of users or groups that are not in the database");
            transfer.report.notices.add("Grant operator by hand: this user or group is not in Flowable's database",
                                        user.value_or(group.value_or("")));
        } else if (user == runtime::first_user || !operators.emplace(user, group).second) {
            transfer.report.differ("act_id_priv_mapping", -1, "held already");
        } else {
            rows << row.word("id_") << name_of(runtime::Privilege::Operator) << user << group;
        }
    }
    transfer.load.add(rows.take());
}

}  // namespace

void copy_identities(const Transfer& transfer) {
    const Source& source = transfer.source;
    // An application may have run without Flowable's identity engine.
    if (!source.find("act_id_user")) return;
    copy_users(transfer);
    copy_files(transfer, "act_id_bytearray", named_by(source, "act_id_user", "picture_id_"));
    copy_table(transfer, "act_id_group", "id_ rev_ name_ type_");
    const std::string of_a_user = known(source, "user_id_", "act_id_user");
    copy_table(transfer, "act_id_membership", "user_id_ group_id_",
               fmt::format("{} and {}", of_a_user, known(source, "group_id_", "act_id_group")),
               "of users or groups that are not in the database");
    copy_table(transfer, "act_id_info", "id_ rev_ user_id_ type_ key_ value_ parent_id_", of_a_user,
               "of users who are not in the database");
    copy_privileges(transfer);
}

}  // namespace sluice::importer
