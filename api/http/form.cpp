// cpp-httplib 0.11 has a multipart reader too, but it loses the names in what .NET sends, and refuses a form that does
// not end with a line break.
#include "api/http/form.h"

#include "api/http/refusal.h"
#include "api/http/scan.h"
#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

constexpr std::size_t max_parts = 10'000;
constexpr std::size_t max_fields = 100'000;
/// RFC 2046 allows 70.
constexpr std::size_t max_boundary_bytes = 200;

/// Removes and returns a value that is plain or in quotes, with the `;` after it.
std::string take_value(std::string_view& text) {
    if (!text.starts_with('"')) return std::string(trim(take_until(text, ';')));
    std::string value;
    for (text.remove_prefix(1); !text.empty() && text.front() != '"'; text.remove_prefix(1)) {
        // Any other backslash is part of a Windows path.
        if (text.starts_with(R"(\")") || text.starts_with(R"(\\)")) text.remove_prefix(1);
        value += text.front();
    }
    take_until(text, ';');
    return value;
}

/// From a header's value such as `form-data; name="file"`. Empty if it has no such attribute.
std::string attribute(std::string_view header, std::string_view wanted) {
    take_until(header, ';');
    while (!header.empty()) {
        const std::string_view name = trim(take_until(header, '='));
        std::string value = take_value(header);
        if (same_word(name, wanted)) return value;
    }
    return {};
}

std::string file_name(std::string_view disposition) {
    // RFC 8187, as in `UTF-8''a%20b`. Where a client sends both, the plain name is the lossy one.
    const std::string extended = attribute(disposition, "filename*");
    std::string_view rest = extended;
    if (!same_word(take_until(rest, '\''), "UTF-8")) return attribute(disposition, "filename");
    take_until(rest, '\'');
    return decode_segment(rest);
}

/// `text` is all between two boundaries.
Part read_part(std::string_view text) {
    Part part;
    take_until(text, '\n');
    for (auto line = trim(take_until(text, '\n')); !line.empty(); line = trim(take_until(text, '\n'))) {
        if (!same_word(take_until(line, ':'), "Content-Disposition")) continue;
        part.name = attribute(line, "name");
        part.file_name = file_name(line);
    }
    part.content = text;
    return part;
}

std::vector<Part> read_parts(std::string_view body, const std::string& boundary) {
    if (boundary.empty() || boundary.size() > max_boundary_bytes) {
        throw Refusal::malformed("Expected Content-Type to name the boundary of the multipart body");
    }
    const std::string delimiter = "\r\n--" + boundary;
    const auto take_section = [&] {
        const std::size_t size = body.find(delimiter);
        if (size == std::string_view::npos) throw Refusal::malformed("The multipart body lacks its closing boundary");
        const std::string_view section = body.substr(0, size);
        body.remove_prefix(size + delimiter.size());
        return section;
    };

    if (const std::string_view first = std::string_view(delimiter).substr(2); body.starts_with(first)) {
        body.remove_prefix(first.size());
    } else {
        take_section();
    }
    std::vector<Part> parts;
    while (!body.starts_with("--")) {
        if (parts.size() == max_parts) throw Refusal::too_large(max_parts, "parts");
        parts.push_back(read_part(take_section()));
    }
    return parts;
}

void read_fields(std::string_view body, Pairs& parameters) {
    // curl calls every body a form unless it is told otherwise.
    if (const std::string_view text = trim(body); text.starts_with('{') || text.starts_with('[')) return;
    if (static_cast<std::size_t>(std::count(body.begin(), body.end(), '&')) >= max_fields) {
        throw Refusal::too_large(max_fields, "form fields");
    }
    append_fields(body, parameters);
}

}  // namespace

void read_form(Request& request) {
    if (request.body.empty()) return;
    const std::string_view header = request.header("Content-Type");
    const std::string_view type = trim(header.substr(0, header.find(';')));
    if (same_word(type, "multipart/form-data")) {
        request.parts = read_parts(request.body, attribute(header, "boundary"));
        std::string().swap(request.body);
    } else if (same_word(type, "application/x-www-form-urlencoded")) {
        read_fields(request.body, request.parameters);
    }
}

}  // namespace sluice::api
