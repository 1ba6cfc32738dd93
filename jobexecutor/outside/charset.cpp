#include "jobexecutor/outside/charset.h"

#include <unicode/ucnv.h>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::jobexecutor {
namespace {

constexpr const char* utf8 = "utf-8";

std::string convert(const std::string& source, const std::string& from, const std::string& to) {
    if (from.empty() || to.empty() || from == to) return source;
    std::string target;
    const auto fill = [&] {
        UErrorCode status = U_ZERO_ERROR;
        target.resize(ucnv_convert(to.c_str(), from.c_str(), target.data(), static_cast<int>(target.size()),
                                   source.data(), static_cast<int>(source.size()), &status));
        return status;
    };
    fill();  // Only measures.
    if (U_FAILURE(fill())) fail(Fault::Execution, "The charset {} is unknown", quote(from == utf8 ? to : from));
    return target;
}

}  // namespace

std::string to_utf8(const std::string& bytes, const std::string& charset) {
    return printable(convert(bytes, charset, utf8));
}

std::string from_utf8(const std::string& text, const std::string& charset) { return convert(text, utf8, charset); }

}  // namespace sluice::jobexecutor
