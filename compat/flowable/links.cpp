/// Identity links, running and historic.
#include "runtime/commands/links.h"

#include <algorithm>

#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/shapes.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/lists/runtime_lists.h"
#include "runtime/store/notes.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using runtime::Link;

/// The only type that a definition's links have, so their addresses leave it out.
constexpr const char* starter_type = "candidate";

bool names_groups(std::string_view family) {
    if (family != "users" && family != "groups") {
        fail(Fault::Invalid, "Identity link family should be 'users' or 'groups', not {}.", quote(family));
    }
    return family == "groups";
}

/// The links of tasks, of instances or of definitions.
class Links {
public:
    Links(Id Link::*owner, std::string_view collection) : owner_(owner), collection_(collection) {}

    [[nodiscard]] Response list(const Call& call) const {
        std::vector<Link> links = all(call);
        if (call.arguments.size() > 1) {
            const bool groups = names_groups(call.arguments[1]);
            std::erase_if(links, [&](const Link& link) { return link.group.empty() == groups; });
        }
        return objects(call, links, [&](Shape& out, const Link& link) { write(out, link); });
    }

    [[nodiscard]] Response show(const Call& call) const {
        const std::vector<Link> links = all(call);
        const Link wanted = named(call);
        if (std::none_of(links.begin(), links.end(), [&](const Link& link) { return link.means_same(wanted); })) {
            fail(Fault::NotFound, "Could not find the requested identity link.");
        }
        return object(call, [&](Shape& out) { write(out, wanted); });
    }

    [[nodiscard]] Response add(const Call& call) const {
        const Body body = call.body();
        Link link{{},
                  of_definition() ? starter_type : body.text("type").value_or(""),
                  body.text("user").value_or(""),
                  body.text("group").value_or("")};
        link.*owner_ = call.id();
        if (link.user.empty() == link.group.empty()) {
            fail(Fault::Invalid, "Exactly one of a user and a group is required to create an identity link.");
        }
        if (link.type.empty()) fail(Fault::Invalid, "The identity link type is required.");
        if (!link.instance_id.empty() && link.user.empty()) {
            fail(Fault::Invalid, "Only user identity links are supported on a process instance.");
        }
        runtime::add_identity_link(call.engine, call.caller(), link);
        return object(
            call, [&](Shape& out) { write(out, link); }, 201);
    }

    [[nodiscard]] Response remove(const Call& call) const {
        runtime::remove_identity_link(call.engine, call.caller(), named(call));
        return Response::empty(204);
    }

private:
    [[nodiscard]] bool of_definition() const { return owner_ == &Link::definition_id; }

    /// A task's assignee and owner are columns of it, and are shown as links.
    [[nodiscard]] std::vector<Link> all(const Call& call) const {
        std::vector<Link> links = store::links_of(call.database(), call.id());
        if (owner_ == &Link::task_id) {
            const runtime::Task task = store::get(call.database(), store::tasks(), call.id());
            if (task.assignee) links.push_back({{}, "assignee", *task.assignee});
            if (task.owner_user) links.push_back({{}, "owner", *task.owner_user});
        } else if (of_definition()) {
            store::get(call.database(), store::definitions(), call.id());
        } else {
            store::get(call.database(), store::instances(), call.id());
        }
        return links;
    }

    [[nodiscard]] Link named(const Call& call) const {
        Link link{{}, of_definition() ? starter_type : call.arguments[3]};
        (names_groups(call.arguments[1]) ? link.group : link.user) = call.arguments[2];
        link.*owner_ = call.id();
        return link;
    }

    void write(Shape& out, const Link& link) const {
        const std::string path = fmt::format("{}/identitylinks/{}{}", out.call.id(),
                                             link.user.empty() ? "groups/" + link.group : "users/" + link.user,
                                             of_definition() ? "" : "/" + link.type);
        out.field("url", out.url(collection_, path))
            .field_or_null("user", link.user)
            .field_or_null("group", link.group)
            .field("type", link.type);
    }

    Id Link::*owner_;
    std::string_view collection_;
};

void write_past_link(Shape& out, const Link& link) {
    out.reference("task", paths::past_tasks, link.task_id)
        .reference("processInstance", paths::past_instances, link.instance_id)
        .field("type", link.type)
        .field_or_null("userId", link.user)
        .field_or_null("groupId", link.group);
}

template <typename R>
api::Endpoint past_links(const store::List<R>& owners) {
    return [&owners](const Call& call) {
        const R owner = store::get(call.database(), owners, call.id());
        return objects(call, store::past_links_of(call.database(), owner), write_past_link);
    };
}

}  // namespace

void add_links(Router& router) {
    for (const auto& [owner, collection] : {std::pair{&Link::task_id, paths::tasks},
                                            {&Link::instance_id, paths::instances},
                                            {&Link::definition_id, paths::definitions}}) {
        const auto add = [&router, path = collection, links = Links(owner, collection)](
                             std::string_view method, std::string_view rest, auto member) {
            router.add(fmt::format("{} {}/{{}}/identitylinks{}", method, path, rest), std::bind_front(member, links));
        };
        const std::string_view one = collection == paths::definitions ? "/{}/{}" : "/{}/{}/{}";
        add("GET", "", &Links::list);
        add("POST", "", &Links::add);
        add("GET", "/{}", &Links::list);
        add("GET", one, &Links::show);
        add("DELETE", one, &Links::remove);
    }
    router.add("GET history/historic-task-instances/{}/identitylinks", past_links(store::past_tasks()));
    router.add("GET history/historic-process-instances/{}/identitylinks", past_links(store::past_instances()));
}

}  // namespace sluice::flowable
