#include "cli/client/spool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>
#include <system_error>

#include "bpmn/error.h"
#include "runtime/unique_fd.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* waiting_extension = ".callback";

/// A step's program may have been given no HOME.
fs::path usual_folder() {
    const char* home = std::getenv("HOME");
    if (const passwd* user = home ? nullptr : getpwuid(getuid())) home = user->pw_dir;
    if (!home) fail(Fault::Invalid, "This user has no home folder. Give --spool or set SLUICE_SPOOL.");
    return fs::path(home) / ".local/state/sluice/callbacks";
}

void require(bool done, const fs::path& path) {
    if (!done) throw std::system_error(errno, std::generic_category(), "Cannot write " + path.string());
}

}  // namespace

Spool::Spool(const std::optional<std::string>& folder) : folder_(folder ? fs::path(*folder) : usual_folder()) {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) {
        fail(Fault::Invalid, "Cannot keep results in {}: {}. Give --spool or set SLUICE_SPOOL.", folder_.string(),
             error.message());
    }
}

void Spool::keep(Letter& letter) const {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    std::string draft = (folder_ / fmt::format("{:020}-XXXXXX", now.count())).string();
    const UniqueFd file(mkstemp(draft.data()));
    require(file && dprintf(file.get(), "%s\n%s\n", letter.url.c_str(), letter.body.c_str()) > 0, draft);
    require(fsync(file.get()) == 0, draft);
    letter.file = draft + waiting_extension;
    fs::rename(draft, letter.file);
    fsync(UniqueFd(open(folder_.c_str(), O_RDONLY | O_DIRECTORY)).get());
}

std::vector<Letter> Spool::waiting() const {
    const std::set<fs::path> files{fs::directory_iterator(folder_), fs::directory_iterator()};
    std::vector<Letter> letters;
    for (const fs::path& file : files) {
        if (file.extension() != waiting_extension) continue;
        Letter letter{.file = file};
        // Another process may have delivered it meanwhile.
        std::ifstream in(file);
        if (std::getline(in, letter.url) && std::getline(in, letter.body)) letters.push_back(std::move(letter));
    }
    return letters;
}

void Spool::discard(const Letter& letter) { fs::remove(letter.file); }

fs::path Spool::set_aside(const Letter& letter) {
    fs::path kept = fs::path(letter.file).replace_extension(".refused");
    std::error_code already_moved;
    fs::rename(letter.file, kept, already_moved);
    return kept;
}

}  // namespace sluice::cli
