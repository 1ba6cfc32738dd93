#include "cli/files.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "bpmn/error.h"
#include "bpmn/load/limits.h"
#include "bpmn/value/text.h"

namespace sluice::cli {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    const std::uintmax_t size = fs::file_size(path);
    if (size > bpmn::max_unpacked_bytes) {
        fail(Fault::TooLarge, "The file is larger than {} MiB", bpmn::max_unpacked_bytes / bpmn::mebibyte);
    }
    std::string content(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(content.data(), static_cast<std::streamsize>(size))) {
        throw std::system_error(errno, std::generic_category());
    }
    return content;
}

bool is_template(const fs::path& path) { return to_lower(path.extension().string()) == ".json"; }

}  // namespace sluice::cli
