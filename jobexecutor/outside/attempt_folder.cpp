#include "jobexecutor/outside/attempt_folder.h"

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

namespace sluice::jobexecutor {
namespace {

constexpr const char* input_file = "input.json";
constexpr const char* output_file = "output.log";
constexpr const char* process_file = ".process";
constexpr const char* terms_file = ".terms";
constexpr std::uintmax_t quoted_output_bytes = 4000;
constexpr std::uintmax_t kept_log_bytes = max_log_bytes / 4;
constexpr std::size_t name_bytes = 16;

const char* file_of(AttemptFolder::Mark mark) {
    if (mark == AttemptFolder::Mark::Running) return ".running";
    return mark == AttemptFolder::Mark::Succeeded ? ".succeeded" : ".cancelled";
}

std::string name_for(const std::string& token) {
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(token.data()), token.size());
    std::array<char, 2 * name_bytes + 1> name{};
    return sodium_bin2hex(name.data(), name.size(), hash.data(), name_bytes);
}

[[noreturn]] void cannot(std::string_view action, const std::filesystem::path& path, int error = errno) {
    fail(Fault::Execution, "Cannot {} {}: {}", action, path.string(), std::generic_category().message(error));
}

UniqueFd create(const std::filesystem::path& path) {
    UniqueFd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!file) cannot("create", path);
    return file;
}

}  // namespace

AttemptFolder::AttemptFolder(const std::filesystem::path& work_directory, std::string token)
    : token_(std::move(token)), path_(std::filesystem::absolute(work_directory / name_for(token_))) {
    if (token_.empty()) fail(Fault::Execution, "A command step needs a token, which tells its attempts apart");
    std::error_code error;
    std::filesystem::create_directories(path_.parent_path(), error);
    if (error) cannot("create", path_.parent_path(), error.value());
    if (::mkdir(path_.c_str(), S_IRWXU) != 0 && errno != EEXIST) cannot("create", path_);
}

AttemptFolder::AttemptFolder(std::filesystem::path path) : path_(std::move(path)) {
    std::ifstream(path_ / terms_file) >> token_;
}

std::vector<AttemptFolder> AttemptFolder::all_in(const std::filesystem::path& work_directory) {
    std::vector<AttemptFolder> folders;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(work_directory, missing)) {
        const std::string name = entry.path().filename();
        if (name.size() != 2 * name_bytes || name.find_first_not_of("0123456789abcdef") != std::string::npos) continue;
        folders.push_back(AttemptFolder(std::filesystem::absolute(entry.path())));
    }
    return folders;
}

Duration AttemptFolder::age() const {
    std::error_code gone;
    const auto changed = std::filesystem::last_write_time(path_, gone);
    return gone ? Duration() : std::chrono::floor<Duration>(std::chrono::file_clock::now() - changed);
}

void AttemptFolder::remove() const {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

UniqueFd AttemptFolder::lock(Lock which) const {
    const std::filesystem::path path = path_ / (which == Lock::Submit ? ".submit-lock" : ".start-lock");
    UniqueFd file = create(path);
    while (::flock(file.get(), LOCK_EX) != 0) {
        if (errno != EINTR) cannot("lock", path);
    }
    return file;
}

void AttemptFolder::set(Mark mark) const { write(file_of(mark), {}); }

bool AttemptFolder::has(Mark mark) const { return ::access((path_ / file_of(mark)).c_str(), F_OK) == 0; }

AttemptFolder::Started AttemptFolder::start(Launch launch, const std::string& input, const Terms& terms) const {
    launch.environment.push_back(token_variable());
    if (launch.folder.empty()) launch.folder = path_;
    launch.input = path_ / input_file;
    launch.output = path_ / output_file;
    write(input_file, input);
    const auto now = std::chrono::ceil<Duration>(std::chrono::system_clock::now().time_since_epoch());
    std::ostringstream line;
    line << token_ << ' ' << std::quoted(terms.node_id) << ' ' << terms.calls_back;
    if (launch.timeout) line << ' ' << (now + *launch.timeout).count();
    write(terms_file, line.str());

    // The mark appears already locked, and takes the place of an earlier program's.
    const std::filesystem::path draft = path_ / ".starting";
    const Guard guard = std::make_shared<UniqueFd>(create(draft));
    if (::flock(guard->get(), LOCK_EX) != 0 || ::rename(draft.c_str(), (path_ / file_of(Mark::Running)).c_str()) != 0) {
        cannot("lock", draft);
    }
    const UniqueFd record = create(path_ / process_file);
    try {
        const Child child(std::move(launch));
        // If Sluice dies here, or this fails, the record stays empty and `program` searches instead.
        ::dprintf(record.get(), "%d %s\n", child.pid(), Process::of(child.pid()).birth.c_str());
        return {child, guard};
    } catch (const Error&) {
        release(guard);
        throw;
    }
}

AttemptFolder::Terms AttemptFolder::terms() const {
    std::ifstream file(path_ / terms_file);
    std::string token;
    Terms terms;
    file >> token >> std::quoted(terms.node_id) >> terms.calls_back;
    if (Duration::rep deadline = 0; file >> deadline) terms.deadline = Time(Duration(deadline));
    return terms;
}

AttemptFolder::Guard AttemptFolder::take_over() const {
    UniqueFd mark(::open((path_ / file_of(Mark::Running)).c_str(), O_WRONLY | O_CLOEXEC));
    if (!mark || ::flock(mark.get(), LOCK_EX | LOCK_NB) != 0) return nullptr;
    return std::make_shared<UniqueFd>(std::move(mark));
}

bool AttemptFolder::is_guarded_by(const Guard& guard) {
    struct stat status {};
    return ::fstat(guard->get(), &status) == 0 && status.st_nlink > 0;
}

void AttemptFolder::release(const Guard& guard) const {
    if (is_guarded_by(guard)) ::unlink((path_ / file_of(Mark::Running)).c_str());
}

std::optional<Process> AttemptFolder::program() const {
    std::ifstream record(path_ / process_file);
    if (!record) return std::nullopt;
    if (Process process; record >> process.pid >> process.birth) return process;
    return Process::with_variable(token_variable());
}

void AttemptFolder::end_program() const {
    if (const std::optional<Process> process = program()) process->end_group(token_variable());
}

bool AttemptFolder::has_running_group() const {
    const std::optional<Process> process = program();
    return process && process->has_running_group(token_variable());
}

std::uintmax_t AttemptFolder::output_size() const {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(path_ / output_file, missing);
    return missing ? 0 : size;
}

std::string AttemptFolder::output(std::uintmax_t most_bytes) const {
    std::string end(std::min(output_size(), most_bytes), '\0');
    const auto size = static_cast<std::streamoff>(end.size());
    std::ifstream(path_ / output_file, std::ios::binary).seekg(-size, std::ios::end).read(end.data(), size);
    return end;
}

/// The program appends, so it carries on at the new end.
void AttemptFolder::cap_output() const {
    if (output_size() <= max_log_bytes) return;
    const std::string kept = "[Sluice dropped the earlier output]\n" + output(kept_log_bytes);
    std::ofstream(path_ / output_file, std::ios::binary) << kept;
}

std::string AttemptFolder::describe_failure(const std::string& node_id, std::string_view how) const {
    const std::string end = output(quoted_output_bytes);
    if (end.empty()) return fmt::format("The program of '{}' {}. It wrote no output.", node_id, how);
    return fmt::format("The program of '{}' {}. Its output ends with:\n{}\nIts log is {}", node_id, how,
                       quotable(end, token_), (path_ / output_file).string());
}

void AttemptFolder::write(const char* name, const std::string& content) const {
    std::ofstream file(path_ / name, std::ios::binary);
    if (!(file << content << std::flush)) cannot("write", path_ / name);
}

}  // namespace sluice::jobexecutor
