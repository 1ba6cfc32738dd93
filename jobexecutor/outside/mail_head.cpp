#include "jobexecutor/outside/mail_head.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <sodium.h>

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/headers.h"

namespace sluice::jobexecutor {
namespace {

/// Leaves room, within the 76 characters of RFC 2047, for the header's name and a last character of four bytes.
constexpr std::size_t word_bytes = 36;
/// A line of a mail may have 998 characters.
constexpr std::size_t longest_plain_text = 900;

struct Address {
    std::string name, mailbox;
};

/// Whether the text can stand in a header as it is.
bool is_plain(std::string_view text) {
    return text.size() <= longest_plain_text && text.find("=?") == std::string_view::npos &&
           std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

/// RFC 2047. No word ends inside a character.
std::string encoded_words(std::string_view text) {
    std::vector<std::string> words;
    for (std::size_t end = 0; end < text.size();) {
        const std::size_t start = end;
        while (end < text.size() && end - start < word_bytes) next_code_point(text, end);
        std::array<char, 2 * word_bytes> digits{};
        sodium_bin2base64(digits.data(), digits.size(), reinterpret_cast<const unsigned char*>(&text[start]),
                          end - start, sodium_base64_VARIANT_ORIGINAL);
        words.push_back(fmt::format("=?UTF-8?B?{}?=", digits.data()));
    }
    return fmt::format("{}", fmt::join(words, "\r\n "));
}

std::string header(std::string_view name, std::string_view text) {
    return fmt::format("{}: {}", name, is_plain(text) ? std::string(text) : encoded_words(text));
}

/// Reads `a@b, Name <c@d>, "Last, First" <e@f>`.
std::vector<Address> read_addresses(std::string_view field, const std::string& list) {
    static const RE2 gap(R"([\s,]*)");
    static const RE2 named(R"re((?:"([^"[:cntrl:]]*)"|([^"<>,[:cntrl:]]*?)) *<([^<>]*)>\s*(?:,|$))re");
    static const RE2 bare(R"(([^\s,]+)\s*(?:,|$))");
    static const RE2 mailbox(R"([\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w.-]{1,255})");

    std::vector<Address> addresses;
    for (re2::StringPiece rest = list; RE2::Consume(&rest, gap) && !rest.empty();) {
        const std::string_view from_here(rest.data(), rest.size());
        Address address;
        std::string unquoted;
        const bool read = RE2::Consume(&rest, named, &address.name, &unquoted, &address.mailbox) ||
                          RE2::Consume(&rest, bare, &address.mailbox);
        if (!read || !RE2::FullMatch(address.mailbox, mailbox)) {
            fail(Fault::Execution, "Expected mail addresses in '{}', found {}", field, quote(from_here));
        }
        if (addresses.size() == max_recipients) {
            fail(Fault::Execution, "'{}' has more than {} addresses", field, max_recipients);
        }
        address.name += unquoted;
        addresses.push_back(std::move(address));
    }
    return addresses;
}

std::string address_header(std::string_view name, const std::vector<Address>& addresses) {
    std::vector<std::string> shown;
    shown.reserve(addresses.size());
    for (const auto& [person, mailbox] : addresses) {
        const bool quotable = is_plain(person) && person.find('\\') == std::string::npos;
        shown.push_back(person.empty()
                            ? mailbox
                            : fmt::format("{} <{}>", quotable ? '"' + person + '"' : encoded_words(person), mailbox));
    }
    return fmt::format("{}: {}", name, fmt::join(shown, ",\r\n "));
}

void add_recipients(MailHead& head, std::string_view name, const std::string& list) {
    const std::vector<Address> addresses = read_addresses(name, list);
    for (const Address& address : addresses) head.recipients.push_back("<" + address.mailbox + ">");
    if (!addresses.empty() && name != "Bcc") head.lines.push_back(address_header(name, addresses));
}

void add_own_header(MailHead& head, const std::string& name, const std::string& value) {
    static const RE2 reserved("from|to|cc|bcc|subject|mime-version|content-(type|transfer-encoding)");
    check_header(name, value);
    const std::string key = to_lower(name);
    if (RE2::FullMatch(key, reserved)) fail(Fault::Execution, "A mail's 'headers' cannot set {}", name);
    if (key == "message-id")
        std::erase_if(head.lines, [](const auto& line) { return line.starts_with("Message-ID:"); });
    head.lines.push_back(key == "reply-to" ? address_header(name, read_addresses(name, value)) : header(name, value));
}

}  // namespace

MailHead head_of(const runtime::Mail& mail, const std::string& usual_sender, const std::string& key) {
    const std::vector<Address> senders = read_addresses("From", mail.from.empty() ? usual_sender : mail.from);
    if (senders.size() != 1) {
        fail(Fault::Execution, "A mail needs one sender, in the field 'from' or the setting mail_from");
    }
    const std::string& sender = senders.front().mailbox;
    // A subject that is wrapped in the model, or in a variable, is still one line.
    std::string subject = mail.subject;
    static const RE2 line_break(R"(\s*[\r\n]\s*)");
    RE2::GlobalReplace(&subject, line_break, " ");

    MailHead head{.sender = "<" + sender + ">",
                  .lines = {address_header("From", senders), header("Subject", subject),
                            fmt::format("Message-ID: <{}{}>", key, sender.substr(sender.find('@')))}};
    add_recipients(head, "To", mail.to);
    add_recipients(head, "Cc", mail.cc);
    add_recipients(head, "Bcc", mail.bcc);
    if (head.recipients.empty()) fail(Fault::Execution, "The mail has no recipient in 'to', 'cc' or 'bcc'");
    for (const auto& [name, value] : mail.headers) add_own_header(head, name, value);
    return head;
}

}  // namespace sluice::jobexecutor
