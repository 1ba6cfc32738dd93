#include "jobexecutor/outside/url.h"

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::jobexecutor {

Url::Url(const std::string& text) : handle_(curl_url(), curl_url_cleanup) {
    if (text.find('\0') != std::string::npos) fail(Fault::Execution, "The URL holds a NUL character");
    const CURLUcode code = curl_url_set(handle(), CURLUPART_URL, text.c_str(),
                                        CURLU_URLENCODE | CURLU_ALLOW_SPACE | CURLU_NON_SUPPORT_SCHEME);
    if (code != CURLUE_OK) {
        fail(Fault::Execution, "Expected a URL that starts with http:// or https://: {}", curl_url_strerror(code));
    }
    origin_ = {to_lower(part(CURLUPART_SCHEME)), to_lower(part(CURLUPART_HOST)), part(CURLUPART_PORT)};
    if (origin_.scheme != "http" && origin_.scheme != "https") {
        fail(Fault::Execution, "Expected a URL that starts with http:// or https://, found '{}:'", origin_.scheme);
    }
}

std::string Url::label() const { return origin_.text() + part(CURLUPART_PATH); }

std::string Url::part(CURLUPart which) const {
    char* text = nullptr;
    if (curl_url_get(handle(), which, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) return {};
    return std::unique_ptr<char, void (*)(void*)>(text, curl_free).get();
}

}  // namespace sluice::jobexecutor
