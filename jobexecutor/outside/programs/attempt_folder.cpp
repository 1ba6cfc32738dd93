#include "jobexecutor/outside/programs/attempt_folder.h"

#include <fcntl.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "bpmn/error.h"
#include "jobexecutor/outside/step.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

namespace fs = std::filesystem;

constexpr const char* terms_file = ".terms";
constexpr std::uintmax_t quoted_output_bytes = 4000;
constexpr std::uintmax_t kept_log_bytes = max_log_bytes / 4;
constexpr std::size_t name_bytes = 16;

[[noreturn]] void cannot(std::string_view action, const fs::path& path, int error = errno) {
    fail(Fault::Execution, "Cannot {} {}: {}", action, path.string(), std::generic_category().message(error));
}

}  // namespace

AttemptFolder::AttemptFolder(const fs::path& parent, std::string token)
    : token_(std::move(token)), path_(path_for(parent, token_)) {
    if (token_.empty()) fail(Fault::Execution, "A step's program needs a token, which tells its attempts apart");
    std::error_code error;
    fs::create_directories(parent, error);
    if (error) cannot("create", parent, error.value());
    if (::mkdir(path_.c_str(), S_IRWXU) != 0) {
        if (errno != EEXIST) cannot("create", path_);
    } else if ((fs::status(parent).permissions() & fs::perms::set_gid) != fs::perms::none) {
        fs::permissions(path_, fs::perms::group_all, fs::perm_options::add);
    }
}

AttemptFolder::AttemptFolder(fs::path path) : path_(std::move(path)) { std::ifstream(path_ / terms_file) >> token_; }

fs::path AttemptFolder::path_for(const fs::path& parent, const std::string& token) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(token.data()), token.size());
    std::array<char, 2 * name_bytes + 1> name{};
    return fs::absolute(parent / sodium_bin2hex(name.data(), name.size(), hash.data(), name_bytes));
}

void AttemptFolder::for_each_in(const fs::path& parent, const std::function<void(const AttemptFolder&)>& visit) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(parent, missing)) {
        const std::string name = entry.path().filename();
        if (name.size() != 2 * name_bytes || name.find_first_not_of("0123456789abcdef") != std::string::npos) continue;
        try {
            visit(AttemptFolder(fs::absolute(entry.path())));
        } catch (const std::exception& error) {
            log::warn("An attempt's folder is left as it is. {}", error.what());
        }
    }
}

Duration AttemptFolder::age(const char* name) const {
    std::error_code gone;
    const auto changed = fs::last_write_time(path_ / name, gone);
    return gone ? Duration() : std::chrono::floor<Duration>(std::chrono::file_clock::now() - changed);
}

void AttemptFolder::remove() const {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string AttemptFolder::read(const char* name) const {
    std::ostringstream text;
    text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return text.str();
}

void AttemptFolder::write(const char* name, const std::string& content) const {
    std::ofstream file(path_ / name, std::ios::binary);
    if (!(file << content << std::flush)) cannot("write", path_ / name);
}

void AttemptFolder::erase(const char* name) const {
    if (::unlink((path_ / name).c_str()) != 0 && errno != ENOENT) cannot("remove", path_ / name);
}

bool AttemptFolder::has(const char* name) const { return ::access((path_ / name).c_str(), F_OK) == 0; }

UniqueFd AttemptFolder::lock(const char* name) const {
    const fs::path path = path_ / name;
    UniqueFd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!file) cannot("create", path);
    while (::flock(file.get(), LOCK_EX) != 0) {
        if (errno != EINTR) cannot("lock", path);
    }
    return file;
}

const char* AttemptFolder::file_of(Mark mark) {
    constexpr std::array files{".queued", ".running", ".submitted", ".stopped", ".overdue", ".failed", ".cancelled"};
    return files.at(static_cast<std::size_t>(mark));
}

void AttemptFolder::refuse_if_cancelled(const std::string& node_id) const {
    if (has(Mark::Cancelled)) fail(Fault::Execution, "The step '{}' was cancelled", node_id);
}

void AttemptFolder::set_terms(const Terms& terms) const {
    std::ostringstream line;
    line << token_ << ' ' << std::quoted(terms.node_id) << ' ' << static_cast<int>(terms.settling) << ' '
         << terms.timeout.value_or(Duration()).count() << ' ' << std::quoted(terms.output_dir);
    write(terms_file, line.str());
}

AttemptFolder::Terms AttemptFolder::terms() const {
    std::string token;
    Terms terms;
    int settling = 0;
    Duration::rep timeout = 0;
    std::ifstream(path_ / terms_file) >> token >> std::quoted(terms.node_id) >> settling >> timeout >>
        std::quoted(terms.output_dir);
    terms.settling = static_cast<Settling>(settling);
    if (timeout > 0) terms.timeout = Duration(timeout);
    return terms;
}

std::uintmax_t AttemptFolder::output_size() const {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(path_ / log_file, missing);
    return missing ? 0 : size;
}

std::string AttemptFolder::output(std::uintmax_t most_bytes) const {
    std::string end(std::min(output_size(), most_bytes), '\0');
    const auto size = static_cast<std::streamoff>(end.size());
    std::ifstream(path_ / log_file, std::ios::binary).seekg(-size, std::ios::end).read(end.data(), size);
    return end;
}

/// The program appends, so it carries on at the new end.
void AttemptFolder::cap_output(std::uintmax_t most_bytes) const {
    if (output_size() <= most_bytes) return;
    const std::string kept = "[Sluice dropped the earlier output]\n" + output(kept_log_bytes);
    std::ofstream(path_ / log_file, std::ios::binary) << kept;
}

std::string AttemptFolder::describe_failure(std::string_view sentence) const {
    const std::string end = output(quoted_output_bytes);
    if (end.empty()) return fmt::format("{}. It wrote no output.", sentence);
    return fmt::format("{}. Its output ends with:\n{}\nIts log is {}", sentence, quotable(end, token_),
                       (path_ / log_file).string());
}

}  // namespace sluice::jobexecutor
