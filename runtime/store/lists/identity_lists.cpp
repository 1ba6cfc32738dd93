#include "runtime/store/lists/identity_lists.h"

namespace sluice::runtime::store {

const List<User>& users() {
    static const auto list = [] {
        List<User> made;
        made.noun = "a user";
        made.from = "act_id_user";
        made.key("id", "id_")
            .text("firstName", "t.first_")
            .text("lastName", "t.last_")
            .text("displayName", "t.display_name_")
            .text("email", "t.email_")
            .where("memberOfGroup", "t.id_ in (select user_id_ from act_id_membership where group_id_ = ?)")
            .where("potentialStarter",
                   "exists (select from act_ru_identitylink l where l.proc_def_id_ = ? and (l.user_id_ = t.id_"
                   " or l.group_id_ in (select group_id_ from sluice_member m where m.user_id_ = t.id_)))")
            .tenant();
        made.sorts.insert({{"id", "t.id_"},
                           {"firstName", "t.first_"},
                           {"lastName", "t.last_"},
                           {"displayName", "t.display_name_"},
                           {"email", "t.email_"}});
        made.default_sort = "id";
        return made;
    }();
    return list;
}

const List<Group>& groups() {
    static const auto list = [] {
        List<Group> made;
        made.noun = "a group";
        made.from = "act_id_group";
        made.key("id", "id_")
            .text("name", "t.name_")
            .equal("type", "type_")
            .where("member", "t.id_ in (select group_id_ from act_id_membership where user_id_ = ?)")
            .where("potentialStarter", "t.id_ in (select group_id_ from act_ru_identitylink where proc_def_id_ = ?)");
        made.in_tenant =
            "t.id_ in (select group_id_ from act_id_membership join act_id_user u on u.id_ = user_id_ where tenant_id_ "
            "= ?)";
        made.sorts = {{"id", "t.id_"}, {"name", "t.name_"}, {"type", "t.type_"}};
        made.default_sort = "id";
        return made;
    }();
    return list;
}

}  // namespace sluice::runtime::store
