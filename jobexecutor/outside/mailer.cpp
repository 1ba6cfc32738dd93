#include "jobexecutor/outside/mailer.h"

#include <curl/curl.h>
#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/charset.h"
#include "jobexecutor/outside/headers.h"
#include "jobexecutor/outside/mail_head.h"

namespace sluice::jobexecutor {
namespace {

constexpr long connect_seconds = 30;
constexpr long overall_seconds = 300;
constexpr std::size_t longest_file_name = 100;

using Mime = std::unique_ptr<curl_mime, void (*)(curl_mime*)>;

curl_mimepart* add_part(curl_mime* whole, const std::string& content, const std::string& type) {
    check_header("Content-Type", type);
    curl_mimepart* part = curl_mime_addpart(whole);
    curl_mime_data(part, content.data(), content.size());
    curl_mime_encoder(part, "base64");
    if (!type.empty()) curl_mime_type(part, type.c_str());
    return part;
}

void add_text(curl_mime* whole, const std::string& text, std::string_view subtype, const std::string& charset) {
    add_part(whole, from_utf8(text, charset),
             fmt::format("text/{}; charset={}", subtype, charset.empty() ? "UTF-8" : charset));
}

void add_attachment(curl_mime* whole, const runtime::MailAttachment& attachment) {
    const std::string name = abbreviate(attachment.name, longest_file_name);
    curl_mimepart* part = add_part(whole, attachment.content, attachment.content_type);
    const std::unique_ptr<char, void (*)(void*)> escaped(
        curl_easy_escape(nullptr, name.data(), static_cast<int>(name.size())), curl_free);
    // From this name libcurl takes the type, if none is given.
    curl_mime_filename(part, escaped.get());
    if (name == escaped.get()) return;
    const std::string disposition = fmt::format("Content-Disposition: attachment; filename*=UTF-8''{}", escaped.get());
    curl_mime_headers(part, curl_list({disposition}).release(), 1);
}

Mime body_of(CURL* easy, const runtime::Mail& mail) {
    Mime body(curl_mime_init(easy), curl_mime_free);
    curl_mime* texts = body.get();
    if (!mail.text.empty() && !mail.html.empty()) {
        curl_mimepart* choice = curl_mime_addpart(body.get());
        texts = curl_mime_init(easy);
        curl_mime_subparts(choice, texts);
        curl_mime_type(choice, "multipart/alternative");
    }
    if (!mail.text.empty() || mail.html.empty()) add_text(texts, mail.text, "plain", mail.charset);
    if (!mail.html.empty()) add_text(texts, mail.html, "html", mail.charset);
    for (const runtime::MailAttachment& attachment : mail.attachments) add_attachment(body.get(), attachment);
    return body;
}

void check_size(const runtime::Mail& mail) {
    std::size_t size = mail.text.size() + mail.html.size();
    for (const runtime::MailAttachment& attachment : mail.attachments) size += attachment.content.size();
    if (size > max_mail_bytes) fail(Fault::Execution, "The mail is over the limit of {} bytes", max_mail_bytes);
}

/// libcurl reports only the number of a refusal, and the words say what to mend.
std::size_t note_refusal(char* line, std::size_t /*one*/, std::size_t size, void* refusal) {
    if (*line == '4' || *line == '5') *static_cast<std::string*>(refusal) = printable(trim({line, size}));
    return size;
}

void describe_server(CURL* easy, const MailSettings& server) {
    curl_easy_setopt(easy, CURLOPT_URL, server.url.c_str());
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, connect_seconds);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, overall_seconds);
    if (server.starttls) curl_easy_setopt(easy, CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
    if (!server.ca_file.empty()) curl_easy_setopt(easy, CURLOPT_CAINFO, server.ca_file.c_str());
    if (server.user.empty()) return;
    curl_easy_setopt(easy, CURLOPT_USERNAME, server.user.c_str());
    curl_easy_setopt(easy, CURLOPT_PASSWORD, server.password.c_str());
}

}  // namespace

void send_mail(const MailSettings& server, const runtime::Mail& mail, const std::string& key) {
    if (server.url.empty()) fail(Fault::Execution, "Sluice has no mail server. To name one, set mail_url");
    check_size(mail);
    MailHead head = head_of(mail, server.from, key);
    if (std::none_of(head.lines.begin(), head.lines.end(),
                     [](const std::string& line) { return to_lower(line).starts_with("date:"); })) {
        head.lines.push_back(fmt::format("Date: {:%a, %d %b %Y %T} +0000", fmt::gmtime(std::time(nullptr))));
    }
    const CurlList lines = curl_list(head.lines);
    const CurlList recipients = curl_list(head.recipients);
    std::array<char, CURL_ERROR_SIZE> error{};
    std::string refusal;

    const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
    CURL* easy = handle.get();
    const Mime body = body_of(easy, mail);
    describe_server(easy, server);
    curl_easy_setopt(easy, CURLOPT_MAIL_FROM, head.sender.c_str());
    curl_easy_setopt(easy, CURLOPT_MAIL_RCPT, recipients.get());
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, lines.get());
    curl_easy_setopt(easy, CURLOPT_MIMEPOST, body.get());
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, error.data());
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, &note_refusal);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, &refusal);
    if (const CURLcode code = curl_easy_perform(easy)) {
        fail(Fault::Execution, "The mail could not be sent through {}: {}{}", server.url,
             error.front() != '\0' ? error.data() : curl_easy_strerror(code),
             refusal.empty() ? "" : ". The server said: " + refusal);
    }
}

}  // namespace sluice::jobexecutor
