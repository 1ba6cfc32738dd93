#include "jobexecutor/outside/headers.h"

#include <algorithm>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::jobexecutor {

bool is_token(std::string_view text) {
    constexpr std::string_view separators = R"("(),/:;<=>?@[\]{})";
    return !text.empty() && std::all_of(text.begin(), text.end(), [&](char c) {
        return c > ' ' && c <= '~' && separators.find(c) == std::string_view::npos;
    });
}

void check_header(std::string_view name, std::string_view value) {
    if (!is_token(name)) fail(Fault::Execution, "{} is not a valid name for a header", quote(name));
    if (value.find_first_of(std::string_view("\r\n\0", 3)) != std::string_view::npos) {
        fail(Fault::Execution, "The value of the header '{}' holds a line break or NUL", name);
    }
}

CurlList curl_list(const std::vector<std::string>& lines) {
    CurlList list(nullptr, curl_slist_free_all);
    for (const std::string& line : lines) list.reset(curl_slist_append(list.release(), line.c_str()));
    return list;
}

}  // namespace sluice::jobexecutor
