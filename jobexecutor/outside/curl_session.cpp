#include "jobexecutor/outside/curl_session.h"

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/charset.h"
#include "jobexecutor/outside/headers.h"
#include "jobexecutor/outside/host_policy.h"

namespace sluice::jobexecutor {
namespace {

using Clock = std::chrono::steady_clock;

/// In libcurl's notation, where `Name:` removes a header of its own and `Name;` sends an empty one.
std::vector<std::string> header_lines(const runtime::HttpRequest& request) {
    std::vector<std::string> lines;
    bool has_type = false;
    for (const auto& [name, value] : request.headers) {
        check_header(name, value);
        const std::string key = to_lower(name);
        // Were these wrong, the rest of the body would pass for another request on the same connection.
        if (key == "content-length" || key == "transfer-encoding") continue;
        has_type = has_type || key == "content-type";
        lines.push_back(trim(value).empty() ? name + ";" : fmt::format("{}: {}", name, value));
    }
    if (!has_type) {
        const std::string type =
            "Content-Type: text/plain; charset=" + (request.charset.empty() ? "UTF-8" : request.charset);
        check_header("Content-Type", type);
        lines.push_back(request.body.empty() ? "Content-Type:" : type);
    }
    lines.emplace_back("Expect:");
    return lines;
}

std::string charset_of(const std::string& content_type) {
    constexpr std::string_view label = "charset=";
    std::string charset;
    for (const std::string& attribute : split(to_lower(content_type), ';')) {
        if (attribute.starts_with(label)) charset = attribute.substr(label.size());
    }
    std::erase(charset, '"');
    return charset;
}

/// One request, from its options to its answer.
class Transfer {
public:
    Transfer(CURLM* multi, const Url& url, const runtime::HttpRequest& request)
        : multi_(multi), url_(url), request_(request) {
        if (!is_token(request.method)) fail(Fault::Execution, "'{}' is not an HTTP method", printable(request.method));
        describe_request();
        describe_transport();
        curl_multi_add_handle(multi_, easy_.get());
    }
    ~Transfer() { curl_multi_remove_handle(multi_, easy_.get()); }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;

    CurlSession::Answer run(Clock::time_point deadline) {
        if (const CURLcode code = wait(deadline); code != CURLE_OK) {
            if (!refusal_.empty()) give_up(refusal_);
            give_up(error_.front() != '\0' ? error_.data() : curl_easy_strerror(code));
        }
        long status = 0;
        curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
        response_.status = static_cast<int>(status);
        response_.body = to_utf8(response_.body, charset_of(text_info(CURLINFO_CONTENT_TYPE)));
        return {std::move(response_), text_info(CURLINFO_REDIRECT_URL)};
    }

private:
    template <typename Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(easy_.get(), option, value);
    }

    [[nodiscard]] std::string text_info(CURLINFO info) const {
        const char* text = nullptr;
        curl_easy_getinfo(easy_.get(), info, &text);
        return text != nullptr ? text : "";
    }

    void describe_request() {
        const std::string& method = request_.method;
        set(CURLOPT_CURLU, url_.handle());
        set(CURLOPT_CUSTOMREQUEST, method.c_str());
        set(CURLOPT_HTTPHEADER, headers_.get());
        set(CURLOPT_USERAGENT, "Sluice");
        set(CURLOPT_ACCEPT_ENCODING, "gzip, deflate");
        if (method == "HEAD") {
            set(CURLOPT_NOBODY, 1L);
        } else if (!request_.body.empty() || method == "POST" || method == "PUT" || method == "PATCH") {
            set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body.size()));
            set(CURLOPT_POSTFIELDS, request_.body.data());
        }
    }

    void describe_transport() {
        set(CURLOPT_PROXY, "");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));  // Later versions have no reason phrase.
        set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(request_.timeout.count()));
        set(CURLOPT_ERRORBUFFER, error_.data());
        set(CURLOPT_OPENSOCKETFUNCTION, &open_socket);
        set(CURLOPT_OPENSOCKETDATA, this);
        set(CURLOPT_HEADERFUNCTION, &take_header);
        set(CURLOPT_HEADERDATA, this);
        set(CURLOPT_WRITEFUNCTION, &take_body);
        set(CURLOPT_WRITEDATA, this);
    }

    CURLcode wait(Clock::time_point deadline) {
        Clock::time_point last_heard = Clock::now();
        for (;;) {
            int count = 0;
            if (const CURLMcode code = curl_multi_perform(multi_, &count)) give_up(curl_multi_strerror(code));
            if (const CURLMsg* done = curl_multi_info_read(multi_, &count)) return done->data.result;

            const Clock::time_point now = Clock::now();
            if (now >= deadline) give_up("the answer was still not complete at the overall time limit");
            const auto patience = std::chrono::ceil<Duration>(last_heard + request_.timeout - now);
            if (patience <= Duration::zero()) give_up(fmt::format("timed out after {} ms", request_.timeout.count()));
            const Duration pause = std::min<Duration>(patience, std::chrono::seconds(1));
            curl_multi_poll(multi_, nullptr, 0, static_cast<int>(pause.count()), &count);
            if (count > 0) last_heard = Clock::now();
        }
    }

    [[noreturn]] void give_up(std::string_view cause) const {
        fail(Fault::Execution, "{} {} failed: {}", request_.method, url_.label(), cause);
    }

    /// Sees each address that the name resolved to, so a name cannot hide a refused one.
    static curl_socket_t open_socket(void* self, curlsocktype /*purpose*/, curl_sockaddr* address) {
        if (is_link_local(address->addr)) {
            static_cast<Transfer*>(self)->refusal_ = "its address is link-local, which is never allowed";
            return CURL_SOCKET_BAD;
        }
        return ::socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
    }

    bool has_room(std::size_t size) {
        if ((received_ += size) <= max_response_bytes) return true;
        refusal_ = fmt::format("the response is over the limit of {} bytes", max_response_bytes);
        return false;
    }

    static std::size_t take_header(char* data, std::size_t /*one*/, std::size_t size, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        if (!transfer.has_room(size)) return 0;
        runtime::HttpResponse& response = transfer.response_;
        const std::string line = printable(trim({data, size}));
        if (line.starts_with("HTTP/")) {
            const std::size_t before_status = line.find(' ');
            const std::size_t before_reason = line.find(' ', before_status + 1);
            response = {};  // What came before was an interim response.
            response.protocol = line.substr(0, before_status);
            if (before_reason != std::string::npos) response.reason = line.substr(before_reason + 1);
        } else if (!line.empty()) {
            if (!response.headers.empty()) response.headers += '\n';
            response.headers += line;
        }
        return size;
    }

    static std::size_t take_body(char* data, std::size_t /*one*/, std::size_t size, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        if (!transfer.has_room(size)) return 0;
        transfer.response_.body.append(data, size);
        return size;
    }

    CURLM* multi_;
    const Url& url_;
    const runtime::HttpRequest& request_;
    runtime::HttpResponse response_;
    std::size_t received_ = 0;
    /// Why a callback stopped the transfer, which libcurl cannot know.
    std::string refusal_;
    std::array<char, CURL_ERROR_SIZE> error_{};
    CurlList headers_ = curl_list(header_lines(request_));
    std::unique_ptr<CURL, void (*)(CURL*)> easy_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace

CurlSession::Answer CurlSession::exchange(const Url& url, const runtime::HttpRequest& request,
                                          Clock::time_point deadline) {
    return Transfer(multi_.get(), url, request).run(deadline);
}

}  // namespace sluice::jobexecutor
