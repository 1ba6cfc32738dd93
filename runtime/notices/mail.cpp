#include <nlohmann/json.hpp>

#include "runtime/notices/channel.h"
#include "runtime/outside.h"

namespace sluice::runtime {
namespace {

/// Each person has a lane, so a bad address holds up nobody else.
std::string lane_of(const std::string& user) { return "mail:" + user; }

store::Pace pace_of(const std::string& lane) { return {lane, 5, std::chrono::minutes(1)}; }

Text compose(const std::vector<Letter>& letters) {
    if (letters.empty() || letters.front().contact.email.empty()) return std::nullopt;
    return to_text({{"user", letters.front().user}, {"text", letters.front().text}});
}

/// Each attempt looks the address up, so that correcting it is enough.
void send(Command& command, const Job& job, const NoticeSettings& /*settings*/) {
    const Json payload = parse_json(job.payload.value_or(""));
    const std::string user = payload.at("user");
    const std::string text = payload.at("text");
    const Mail mail{.to = store::contacts_of(command.database(), {user})[user].email,
                    .subject = text.substr(0, text.find('\n')),
                    .text = text + "\n",
                    .headers = {{"Auto-Submitted", "auto-generated"}}};
    if (mail.to.empty()) return;
    command.call_outside("mail", [&outside = command.outside(), mail, key = job.correlation_id](const std::string&) {
        outside.mail(mail, key);
        return std::string();
    });
}

}  // namespace

const Channel mail_channel{"mail", 1, lane_of, pace_of, compose, send};

}  // namespace sluice::runtime
