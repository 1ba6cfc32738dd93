#include "cli/postgres/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "bpmn/error.h"

namespace sluice::cli {

Descriptor::Descriptor(std::filesystem::path path, int flags)
    : path_(std::move(path)), number_(::open(path_.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (number_ < 0) fail_with_errno("open", path_);
}

Descriptor::~Descriptor() { ::close(number_); }

bool Descriptor::lock(std::chrono::seconds patience) const {
    return wait_until(
        [this] {
            if (::flock(number_, LOCK_EX | LOCK_NB) == 0) return true;
            if (errno != EWOULDBLOCK) fail_with_errno("lock", path_);
            return false;
        },
        patience);
}

void Descriptor::write(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t written = ::write(number_, text.data(), text.size());
        if (written < 0) fail_with_errno("write to", path_);
        text.remove_prefix(written);
    }
}

void Descriptor::sync() const {
    if (::fsync(number_) != 0) fail_with_errno("flush", path_);
}

void fail_with_errno(std::string_view action, const std::filesystem::path& path) {
    const std::string reason = std::generic_category().message(errno);
    fail(Fault::Unavailable, "cannot {} {}: {}", action, path.string(), reason);
}

bool wait_until(const std::function<bool()>& done, std::chrono::seconds patience) {
    // Short, because the wait for PostgreSQL is most of the time that Sluice takes to start.
    constexpr std::chrono::milliseconds interval{3};
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!done()) {
        if (std::chrono::steady_clock::now() >= deadline) return false;
        std::this_thread::sleep_for(interval);
    }
    return true;
}

}  // namespace sluice::cli
