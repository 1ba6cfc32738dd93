/// Users and groups. Operators may read them, and only administrators change them.
#include <algorithm>
#include <array>

#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/users.h"
#include "runtime/store/lists/identity_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

constexpr std::string_view users = "identity/users";
constexpr std::string_view groups = "identity/groups";
constexpr std::size_t largest_picture = 10UL << 20;
/// Any other type could be a page with scripts, which would run as whoever opens it.
constexpr std::array picture_types{"image/png", "image/jpeg", "image/gif", "image/webp"};

void write_user(Shape& out, const runtime::User& user) {
    out.identity(users, user.id)
        .field("firstName", user.first_name)
        .field("lastName", user.last_name)
        .field("displayName", user.display_name)
        .field("email", user.email)
        .field_or_null("pictureUrl", user.picture_id.empty() ? "" : out.url(users, user.id + "/picture"));
    if (!user.tenant.empty()) out.field("tenantId", user.tenant);
}

void write_group(Shape& out, const runtime::Group& group) {
    out.identity(groups, group.id).field("name", group.name).field("type", group.type);
}

void write_info_key(Shape& out, const std::string& key) {
    out.field("key", key).field("url", out.url(users, fmt::format("{}/info/{}", out.call.id(), key)));
}

template <typename R>
Response show(const Call& call, void (*write)(Shape&, const R&), const R& row, int status = 200) {
    return object(
        call, [&](Shape& out) { write(out, row); }, status);
}

Response show_info(const Call& call, const std::string& key, const std::string& value, int status = 200) {
    const auto write = [&](Shape& out) {
        write_info_key(out, key);
        out.field("value", value);
    };
    return object(call, write, status);
}

/// Nothing if the body does not have the member at all.
std::optional<Text> given(const Body& body, std::string_view name) {
    return body.has(name) ? std::optional<Text>(std::in_place, body.text(name)) : std::nullopt;
}

runtime::UserUpdate read_user(const Call& call) {
    const Body body = call.body();
    runtime::UserUpdate update{given(body, "firstName"), given(body, "lastName"), given(body, "displayName"),
                               given(body, "email"),     given(body, "tenantId"), given(body, "password")};
    if (call.tenant) update.tenant = call.tenant_for(body.text("tenantId"));
    return update;
}

Id existing_user(const Call& call) { return store::get(call.database(), store::users(), call.id()).id; }

Response create_user(const Call& call) {
    const Body body = call.body();
    return show(call, write_user,
                runtime::create_user(call.engine, call.caller(), body.required_text("id"), read_user(call)), 201);
}

Response update_user(const Call& call) {
    return show(call, write_user, runtime::update_user(call.engine, call.caller(), call.id(), read_user(call)));
}

Response list_info(const Call& call) {
    return objects(call, store::info_of(call.database(), existing_user(call)),
                   [](Shape& out, const auto& entry) { write_info_key(out, entry.first); });
}

Response create_info(const Call& call) {
    const Id user = existing_user(call);
    const Body body = call.body();
    const std::string key = body.required_text("key");
    const std::string value = body.required_text("value");
    runtime::create_info(call.engine, call.caller(), user, key, value);
    return show_info(call, key, value, 201);
}

Response update_info(const Call& call) {
    const Body body = call.body();
    const std::string& key = call.arguments[1];
    const std::string value = body.required_text("value");
    if (body.text("key").value_or(key) != key)
        fail(Fault::Invalid, "The key in the body differs from that in the URL.");
    runtime::change_info(call.engine, call.caller(), call.id(), key, value);
    return show_info(call, key, value);
}

Response show_picture(const Call& call) {
    std::optional<runtime::Picture> picture = store::picture_of(call.database(), existing_user(call));
    if (!picture) fail(Fault::NotFound, "The user with id '{}' does not have a picture.", call.id());
    const bool is_image =
        std::find(picture_types.begin(), picture_types.end(), picture->media_type) != picture_types.end();
    return {200, is_image ? picture->media_type : "application/octet-stream", std::move(picture->content), {}};
}

Response set_picture(const Call& call) {
    for (api::Part& part : call.request.parts) {
        if (part.file_name.empty()) continue;
        if (part.content.size() > largest_picture) {
            fail(Fault::TooLarge, "A picture may have at most {} bytes.", largest_picture);
        }
        runtime::set_picture(call.engine, call.caller(), call.id(),
                             {call.field("mimeType").value_or(""), std::move(part.content)});
        return Response::empty(204);
    }
    fail(Fault::Invalid, "Expected a multipart request with the picture as a file.");
}

Response create_group(const Call& call) {
    const Body body = call.body();
    const runtime::Group group{body.required_text("id"), body.text("name"), body.text("type")};
    runtime::create_group(call.engine, call.caller(), group);
    return show(call, write_group, group, 201);
}

Response update_group(const Call& call) {
    const Body body = call.body();
    const runtime::GroupUpdate update{given(body, "name"), given(body, "type")};
    return show(call, write_group, runtime::update_group(call.engine, call.caller(), call.id(), update));
}

Response add_member(const Call& call) {
    const Id user = call.body().required_text("userId");
    runtime::add_member(call.engine, call.caller(), call.id(), user);
    const auto write = [&](Shape& out) {
        out.field("userId", user)
            .field("groupId", call.id())
            .field("url", out.url(groups, fmt::format("{}/members/{}", call.id(), user)));
    };
    return object(call, write, 201);
}

void add_changes(Router& router) {
    const auto add = [&](std::string_view pattern, api::Endpoint endpoint) {
        router.add(pattern, std::move(endpoint)).access = api::Access::Administrator;
    };
    const auto add_removal = [&](std::string_view path, void (*remove)(const Call&)) {
        add(fmt::format("DELETE {}", path), [remove](const Call& call) {
            remove(call);
            return Response::empty(204);
        });
    };
    add("POST identity/users", create_user);
    add("PUT identity/users/{}", update_user);
    add("POST identity/users/{}/info", create_info);
    add("PUT identity/users/{}/info/{}", update_info);
    add("PUT identity/users/{}/picture", set_picture);
    add("POST identity/groups", create_group);
    add("PUT identity/groups/{}", update_group);
    add("POST identity/groups/{}/members", add_member);
    add_removal("identity/users/{}",
                [](const Call& call) { runtime::delete_user(call.engine, call.caller(), call.id()); });
    add_removal("identity/users/{}/info/{}", [](const Call& call) {
        runtime::change_info(call.engine, call.caller(), call.id(), call.arguments[1], std::nullopt);
    });
    add_removal("identity/groups/{}",
                [](const Call& call) { runtime::delete_group(call.engine, call.caller(), call.id()); });
    add_removal("identity/groups/{}/members/{}", [](const Call& call) {
        runtime::remove_member(call.engine, call.caller(), call.id(), call.arguments[1]);
    });
}

}  // namespace

void add_identity(Router& router) {
    router.add("GET identity/users", paged(store::users(), write_user));
    router.add("GET identity/users/{}", single(store::users(), write_user));
    router.add("GET identity/users/{}/info", list_info);
    router.add("GET identity/users/{}/info/{}", [](const Call& call) {
        return show_info(call, call.arguments[1], runtime::read_info(call.engine, call.id(), call.arguments[1]));
    });
    router.add("GET identity/users/{}/picture", show_picture);
    router.add("GET identity/groups", paged(store::groups(), write_group));
    router.add("GET identity/groups/{}", single(store::groups(), write_group));
    add_changes(router);
}

}  // namespace sluice::flowable
