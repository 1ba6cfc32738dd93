#include "compat/flowable/transfers.h"

namespace sluice::flowable {

api::Part& uploaded_file(const api::Call& call) {
    for (api::Part& part : call.request.parts) {
        if (!part.file_name.empty()) return part;
    }
    fail(Fault::Invalid, "Multipart request with file content is required");
}

api::Response download(std::string media_type, std::string content) {
    return {200,
            std::move(media_type),
            std::move(content),
            {{"Content-Security-Policy", "sandbox"}, {"X-Content-Type-Options", "nosniff"}}};
}

}  // namespace sluice::flowable
