#include "runtime/notices/letters.h"

#include <re2/re2.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"

namespace sluice::runtime {
namespace {

using Contacts = std::map<std::string, store::Contact>;

constexpr int most_in_digest = 20;
constexpr std::size_t longest_name = 40;
constexpr std::array user_fields{"actor", "starter", "to", "from"};

/// So that nobody's text can pass for a line of the template, or turn the rest of its line around.
std::string on_one_line(std::string text) {
    static const RE2 breaks(R"([\p{Cc}\x{2028}-\x{202E}\x{2066}-\x{2069}]+)");
    RE2::GlobalReplace(&text, breaks, " ");
    return text;
}

store::Contact contact_of(const Contacts& contacts, const std::string& user) {
    const auto found = contacts.find(user);
    store::Contact contact = found == contacts.end() ? store::Contact() : found->second;
    contact.name = on_one_line(abbreviate(contact.name.empty() ? user : contact.name, longest_name));
    return contact;
}

NoticeFields unpack_fields(const std::string& packed) { return parse_json(packed).get<NoticeFields>(); }

std::string text_of(const store::TakenNotices& taken, const Wording& wording, const Contacts& contacts) {
    std::string text = taken.count > 1 ? wording.fill("digest", {{"count", std::to_string(taken.count)}}) : "";
    for (const store::QueuedNotice& notice : taken.shown) {
        NoticeFields fields = unpack_fields(notice.fields);
        for (const char* name : user_fields) fields[name] = contact_of(contacts, fields[name]).name;
        for (auto& [name, value] : fields) value = on_one_line(value);
        text += "\n\n" + wording.notice(notice.event, fields);
    }
    if (const std::size_t more = taken.count - taken.shown.size(); more > 0) {
        text += "\n\n" + wording.fill("more", {{"count", std::to_string(more)}});
    }
    return std::string(trim(text));
}

}  // namespace

std::string pack_fields(const NoticeFields& fields) {
    JsonWriter out;
    out.begin_object();
    for (const auto& [name, value] : fields) out.field(name, value);
    return out.end_object().take();
}

std::vector<Letter> letters_of(store::Database& database, const Id& courier, const NoticeSettings& settings) {
    const std::map<std::string, store::TakenNotices> by_user = store::taken_notices(database, courier, most_in_digest);
    std::vector<std::string> named;
    for (const auto& [user, taken] : by_user) {
        named.push_back(user);
        for (const store::QueuedNotice& notice : taken.shown) {
            NoticeFields fields = unpack_fields(notice.fields);
            for (const char* name : user_fields) named.push_back(printable(fields[name]));
        }
    }
    const Contacts contacts = store::contacts_of(database, named);
    std::vector<Letter> letters;
    for (const auto& [user, taken] : by_user) {
        const store::Contact contact = contact_of(contacts, user);
        letters.push_back({user, contact, text_of(taken, Wording(settings, contact.language), contacts)});
    }
    return letters;
}

}  // namespace sluice::runtime
