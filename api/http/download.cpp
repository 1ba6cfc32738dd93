#include "api/http/download.h"

#include <fmt/core.h>
#include <re2/re2.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

namespace sluice::api {
namespace {

/// From `first` up to, but not including, `end`.
struct Range {
    std::uint64_t first, end;
};

/// Empty unless the header names exactly one range; HTTP lets a server ignore any other.
std::optional<Range> range_of(std::string_view header, std::uint64_t size) {
    static const RE2 form(R"((?i)bytes=(\d{0,19})-(\d{0,19}))");
    std::string first;
    std::string last;
    if (!RE2::FullMatch(std::string(header), form, &first, &last) || (first.empty() && last.empty())) return {};
    if (first.empty()) return Range{size - std::min<std::uint64_t>(size, std::stoull(last)), size};
    if (last.empty()) return Range{std::stoull(first), size};
    if (std::stoull(last) < std::stoull(first)) return {};
    return Range{std::stoull(first), std::min<std::uint64_t>(size, std::stoull(last) + 1)};
}

/// RFC 6266, with a plain name for the clients that know no other.
std::string disposition(std::string_view name) {
    std::string plain;
    std::string encoded;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        const bool harmless = byte < 0x80 && (std::isalnum(byte) != 0 || c == '.' || c == '-' || c == '_');
        plain += harmless ? c : '_';
        encoded += harmless ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return fmt::format("attachment; filename=\"{}\"; filename*=UTF-8''{}", plain, encoded);
}

}  // namespace

Response download(const Request& request, UniqueFd file, std::string_view name, std::string_view content_type) {
    struct stat status {};
    if (::fstat(file.get(), &status) != 0)
        throw std::system_error(errno, std::generic_category(), "Cannot read a file");
    const auto size = static_cast<std::uint64_t>(status.st_size);
    const std::string tag =
        fmt::format("\"{:x}-{:x}-{:x}.{:x}\"", status.st_ino, size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);

    // A client that resumes must not get the rest of another file.
    const std::string_view known = request.header("If-Range");
    const std::optional<Range> range = range_of(known.empty() || known == tag ? request.header("Range") : "", size);
    if (range && range->first >= range->end) return {416, {}, {}, {{"Content-Range", fmt::format("bytes */{}", size)}}};

    Response response{
        range ? 206 : 200,
        std::string(content_type),
        {},
        {{"ETag", tag}, {"Cache-Control", "private, no-cache"}, {"Content-Disposition", disposition(name)}}};
    const Range sent = range.value_or(Range{0, size});
    if (range) {
        response.headers.emplace_back("Content-Range", fmt::format("bytes {}-{}/{}", sent.first, sent.end - 1, size));
    }
    response.file = std::make_shared<FileBody>(FileBody{std::move(file), sent.first, sent.end - sent.first});
    return response;
}

}  // namespace sluice::api
