#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/unique_fd.h"

namespace sluice::api {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// One part of a `multipart/form-data` body.
struct Part {
    std::string name;
    /// Empty for a plain field.
    std::string file_name;
    std::string content;
};

using Sink = std::function<void(std::string_view piece)>;

struct Request {
    std::string method;
    /// As sent: still percent-encoded, and without the query.
    std::string path;
    /// Decoded, in order: the query's parameters, then those of an `application/x-www-form-urlencoded` body.
    /// A body that starts with `{` or `[` is never taken for a form.
    Pairs parameters;
    Pairs headers;
    /// Empty for a multipart request, which has `parts` in the order sent.
    std::string body;
    std::vector<Part> parts;
    /// Set instead of a body for an upload, of which nothing has been read yet. Throws Fault::TooLarge past `limit`
    /// bytes, Fault::Unavailable if too many transfers are running, and Fault::Invalid if the body breaks off.
    std::function<void(std::uint64_t limit, const Sink& sink)> read_upload = {};

    /// The first header of this name in any case; empty if there is none.
    [[nodiscard]] std::string_view header(std::string_view name) const;
    /// The first parameter of this name.
    [[nodiscard]] std::optional<std::string_view> parameter(std::string_view name) const;
};

/// A part of an open file.
struct FileBody {
    UniqueFd descriptor;
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
};

struct Response {
    int status = 200;
    /// Empty if there is no body.
    std::string content_type;
    std::string body;
    Pairs headers;
    /// Sent instead of `body`, without being held in memory.
    std::shared_ptr<const FileBody> file = {};

    static Response json(std::string body, int status = 200) {
        return {status, "application/json", std::move(body), {}};
    }
    static Response empty(int status) { return {status, {}, {}, {}}; }
};

/// Whether two header names, or other ASCII words, differ at most in case.
[[nodiscard]] bool same_word(std::string_view left, std::string_view right);

/// Decodes a query or a form, `a=1&b=x+y`, and appends its fields in order.
void append_fields(std::string_view encoded, Pairs& fields);

/// Decodes `%XX` in one segment of a path; `+` stays.
[[nodiscard]] std::string decode_segment(std::string_view segment);
/// Encodes what may not stand in a path; `/` and `:` stay.
[[nodiscard]] std::string encode_path(std::string_view text);

}  // namespace sluice::api
