#pragma once

#include <curl/curl.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// What the headers of HTTP and of mail have in common.
namespace sluice::jobexecutor {

/// Whether the text may be a header's name or an HTTP method.
[[nodiscard]] bool is_token(std::string_view text);

/// Throws Fault::Execution unless the two make exactly one header.
void check_header(std::string_view name, std::string_view value);

using CurlList = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;
[[nodiscard]] CurlList curl_list(const std::vector<std::string>& lines);

}  // namespace sluice::jobexecutor
