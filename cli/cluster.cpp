#include "cli/cluster.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/un.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "bpmn/error.h"
#include "cli/postgres/server.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

/// A Sluice that was killed a moment ago may not have lost its lock yet.
constexpr std::chrono::seconds lock_patience{1};
constexpr std::chrono::milliseconds watch_interval{200};
constexpr std::chrono::seconds restart_pause{2};

/// A folder that is there already keeps its permissions.
fs::path make_data_folder(const fs::path& data) {
    std::error_code error;
    if (fs::create_directories(data, error)) fs::permissions(data, fs::perms::owner_all, error);
    if (error) fail(Fault::Unavailable, "cannot create the data folder {}: {}", data.string(), error.message());
    return fs::canonical(data);
}

/// Where libpq finds the socket. A path that is too long for a socket, or that libpq would split at a comma or
/// unquote, is replaced by the kernel's name for the open folder.
std::string socket_host(const Descriptor& folder) {
    const bool fits = (folder.path() / socket_name).native().size() < sizeof(sockaddr_un::sun_path);
    if (fits && folder.path().native().find_first_of(",'\\") == std::string::npos) return folder.path();
    return fmt::format("/proc/{}/fd/{}", ::getpid(), folder.number());
}

void leave_signals_to_other_threads() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

/// False as soon as a stop is requested.
bool rest(const std::stop_token& stop, std::chrono::milliseconds duration) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    return !std::condition_variable_any().wait_for(lock, stop, duration, [&] { return stop.stop_requested(); });
}

}  // namespace

class Cluster::Impl {
public:
    explicit Impl(const fs::path& data) : data_(make_data_folder(data), O_RDONLY | O_DIRECTORY) {
        if (!data_.lock(lock_patience)) {
            fail(Fault::Conflict, "another Sluice is using {}: stop it, or change --data", data_.path().string());
        }
        const fs::path folder = data_.path() / "postgres";
        installation_ = find_installation(folder);
        if (!fs::exists(folder)) create_cluster(installation_, folder);
        folder_.emplace(folder, O_PATH | O_DIRECTORY);
        url_ = fmt::format("host='{}' port={} user=postgres dbname=postgres", socket_host(*folder_), cluster_port);

        auto started = started_.get_future();
        keeper_ = std::jthread([this](const std::stop_token& stop) { keep_running(stop); });
        started.get();
    }

    [[nodiscard]] const std::string& url() const { return url_; }

private:
    /// The server ends with the thread that started it, so one thread owns it from first to last.
    void keep_running(const std::stop_token& stop) {
        leave_signals_to_other_threads();
        std::unique_ptr<Program> server;
        try {
            server = start_server(installation_, folder_->path());
            started_.set_value();
        } catch (...) {
            return started_.set_exception(std::current_exception());
        }
        while (rest(stop, watch_interval)) {
            if (!server->has_ended()) continue;
            spdlog::error("PostgreSQL has ended, and is being started again. {}", server->last_words());
            if (!restart(server, stop)) return;
        }
    }

    /// Tries until it works, since the cause, such as a full disk, may pass. False if stopped first.
    bool restart(std::unique_ptr<Program>& server, const std::stop_token& stop) const {
        do {
            try {
                server = start_server(installation_, folder_->path());
                spdlog::info("PostgreSQL is running again");
                return true;
            } catch (const std::exception& error) {
                spdlog::error("{}", error.what());
            }
        } while (rest(stop, restart_pause));
        return false;
    }

    Descriptor data_;
    std::optional<Descriptor> folder_;
    Installation installation_;
    std::string url_;
    std::promise<void> started_;
    /// Last, so that the server has stopped before the data folder is unlocked.
    std::jthread keeper_;
};

Cluster::Cluster(const fs::path& data) : impl_(std::make_unique<Impl>(data)) {}

Cluster::~Cluster() = default;

const std::string& Cluster::url() const { return impl_->url(); }

}  // namespace sluice::cli
