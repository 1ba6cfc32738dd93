#include "compat/flowable/files.h"

#include <map>

#include "bpmn/value/text.h"

namespace sluice::flowable {

api::Part& uploaded_file(const api::Call& call) {
    for (api::Part& part : call.request.parts) {
        if (!part.file_name.empty()) return part;
    }
    fail(Fault::Invalid, "Multipart request with file content is required");
}

std::string media_type(std::string_view name) {
    static const std::map<std::string, std::string, std::less<>> types{
        {"bpmn", "text/xml"}, {"xml", "text/xml"},   {"txt", "text/plain"},  {"png", "image/png"},
        {"gif", "image/gif"}, {"jpg", "image/jpeg"}, {"jpeg", "image/jpeg"}, {"svg", "image/svg+xml"}};
    const auto found = types.find(to_lower(name.substr(name.rfind('.') + 1)));
    return found == types.end() ? "application/octet-stream" : found->second;
}

api::Response file_response(std::string_view name, std::string content) {
    return {200, media_type(name), std::move(content), {}};
}

}  // namespace sluice::flowable
