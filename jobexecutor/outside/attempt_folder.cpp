#include "jobexecutor/outside/attempt_folder.h"

#include <fcntl.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <fstream>

#include "bpmn/error.h"
#include "jobexecutor/outside/step.h"

namespace sluice::jobexecutor {
namespace {

constexpr const char* input_file = "input.json";
constexpr const char* output_file = "output.log";
constexpr const char* process_file = ".process";
constexpr std::streamoff quoted_output_bytes = 4000;
constexpr std::size_t name_bytes = 16;

const char* file_of(AttemptFolder::Mark mark) {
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

Child AttemptFolder::start(Launch launch, const std::string& input) const {
    launch.environment.push_back(token_variable());
    launch.folder = path_;
    launch.input = path_ / input_file;
    launch.output = path_ / output_file;
    write(input_file, input);

    const UniqueFd record = create(path_ / process_file);
    Child child(std::move(launch));
    // If Sluice dies here, or this fails, the record stays empty and `program` searches instead.
    ::dprintf(record.get(), "%d %s\n", child.pid(), Process::of(child.pid()).birth.c_str());
    return child;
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

std::string AttemptFolder::describe_output() const {
    const std::filesystem::path path = path_ / output_file;
    std::ifstream log(path, std::ios::ate | std::ios::binary);
    const std::streamoff size = std::min<std::streamoff>(log.tellg(), quoted_output_bytes);
    if (size <= 0) return "It wrote no output.";
    std::string end(static_cast<std::size_t>(size), '\0');
    log.seekg(-size, std::ios::cur).read(end.data(), size);
    return fmt::format("Its output ends with:\n{}\nThe whole output is in {}", quotable(end, token_), path.string());
}

void AttemptFolder::write(const char* name, const std::string& content) const {
    std::ofstream file(path_ / name, std::ios::binary);
    if (!(file << content << std::flush)) cannot("write", path_ / name);
}

}  // namespace sluice::jobexecutor
