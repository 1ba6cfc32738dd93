#include <unicode/unistr.h>
#include <zip.h>

#include <array>
#include <unordered_set>

#include "bpmn/error.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/loader.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

bool is_archive(std::string_view file_name) {
    const std::string name = to_lower(file_name);
    return name.ends_with(".zip") || name.ends_with(".bar");
}

/// Folders, and the attribute files that macOS zips beside each real one.
bool is_packaging(std::string_view name) {
    return name.empty() || name.ends_with('/') || name.ends_with('\\') || name.starts_with("__MACOSX/") ||
           name.find("/__MACOSX/") != std::string_view::npos;
}

/// A zip does not record its code page. A name that is not UTF-8 is read as Chinese Windows writes it.
std::string entry_name(const char* stored) {
    std::string name;
    return icu::UnicodeString(stored, is_utf8(stored) ? "UTF-8" : "GB18030").toUTF8String(name);
}

void check_name(std::string_view name) {
    if (utf16_length(name) > max_name_length) {
        fail(Fault::Invalid, "The file name {} is longer than {} characters", quote(name), max_name_length);
    }
}

/// `content` must outlive the archive.
Archive open_archive(std::string_view file_name, std::string_view content) {
    zip_error_t error;
    zip_error_init(&error);
    const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> release_error(&error, zip_error_fini);
    zip_source_t* source = zip_source_buffer_create(content.data(), content.size(), 0, &error);
    Archive archive(source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr, zip_discard);
    if (!archive) {
        zip_source_free(source);
        fail(Fault::Invalid, "{} cannot be read as a zip archive: {}", file_name, zip_error_strerror(&error));
    }
    return archive;
}

/// Counts the bytes as they come, because the size that an entry declares may be false.
std::string inflate(zip_t& archive, zip_uint64_t index, std::string_view label, std::size_t room) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(zip_fopen_index(&archive, index, 0), zip_fclose);
    if (!entry) fail(Fault::Invalid, "{} cannot be read: {}", label, zip_strerror(&archive));
    std::string content;
    std::array<char, 16'384> chunk{};
    while (const zip_int64_t read = zip_fread(entry.get(), chunk.data(), chunk.size())) {
        if (read < 0) fail(Fault::Invalid, "{} cannot be read: {}", label, zip_file_strerror(entry.get()));
        const auto size = static_cast<std::size_t>(read);
        if (content.size() + size > room) {
            fail(Fault::TooLarge, "{} takes the unpacked size past the limit of {} MiB", label,
                 max_unpacked_bytes / mebibyte);
        }
        content.append(chunk.data(), size);
    }
    return content;
}

std::vector<Resource> entries_of(std::string_view file_name, std::string_view content) {
    const Archive archive = open_archive(file_name, content);
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
    if (count > max_archive_entries) {
        fail(Fault::TooLarge, "{} has {} entries; the limit is {}", file_name, count, max_archive_entries);
    }
    std::vector<Resource> resources;
    std::unordered_set<std::string> names;
    std::size_t room = max_unpacked_bytes;
    for (zip_uint64_t index = 0; index < count; ++index) {
        const char* stored_name = zip_get_name(archive.get(), index, ZIP_FL_ENC_RAW);
        if (!stored_name) fail(Fault::Invalid, "{} is damaged: {}", file_name, zip_strerror(archive.get()));
        std::string name = entry_name(stored_name);
        if (is_packaging(name)) continue;
        check_name(name);
        if (!names.insert(name).second) fail(Fault::Invalid, "{} holds two entries named {}", file_name, name);
        std::string bytes = inflate(*archive, index, fmt::format("{} in {}", name, file_name), room);
        room -= bytes.size();
        resources.push_back({std::move(name), std::move(bytes)});
    }
    if (resources.empty()) fail(Fault::Invalid, "{} holds no files", file_name);
    return resources;
}

}  // namespace

bool is_model(std::string_view resource_name) {
    const std::string name = to_lower(resource_name);
    return name.ends_with(".bpmn") || name.ends_with(".bpmn20.xml");
}

bool is_deployable(std::string_view file_name) { return is_model(file_name) || is_archive(file_name); }

std::vector<Resource> unpack(std::string_view file_name, std::string content) {
    std::string name = printable(file_name);
    if (is_archive(name)) return entries_of(name, content);
    if (!is_model(name)) fail(Fault::Invalid, "The file name '{}' must end in .bpmn, .bpmn20.xml, .zip or .bar", name);
    check_name(name);
    std::vector<Resource> resources;
    resources.push_back({std::move(name), std::move(content)});
    return resources;
}

}  // namespace sluice::bpmn
