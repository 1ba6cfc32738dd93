#include "cli/postgres/server.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <string>
#include <vector>

#include "bpmn/error.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

/// Long enough for a server that is shutting down to write its last checkpoint.
constexpr std::chrono::seconds leftover_patience{120};
/// Long enough to replay `max_wal_size` of log on a slow disk.
constexpr std::chrono::seconds start_patience{600};

/// Defaults that an operator may change. What must not change is on the server's command line.
constexpr std::string_view tuning = R"(
# Sluice's defaults
max_connections = 100
shared_buffers = 256MB
max_wal_size = 2GB
jit = off                        # Compiling costs more than Sluice's short queries do.
log_checkpoints = off
log_min_error_statement = panic  # Statements may hold business data.
)";

fs::path log_of(const fs::path& folder) { return folder.parent_path() / "postgres.log"; }

/// Every process of a Program shares the lock on its folder, so to get the lock is to know that they are all gone.
void wait_for_leftovers(const Descriptor& folder) {
    if (!folder.lock(leftover_patience)) {
        fail(Fault::Unavailable, "PostgreSQL processes of an earlier run still use {0}: 'fuser {0}' lists them",
             folder.path().string());
    }
}

struct PidFile {
    pid_t server = 0;
    bool ready = false;
};

PidFile read_pid_file(const fs::path& folder) {
    constexpr int status_line = 8;
    PidFile content;
    std::ifstream file(folder / "postmaster.pid");
    file >> content.server;
    std::string line;
    for (int number = 1; number <= status_line; ++number) std::getline(file, line);
    content.ready = line.starts_with("ready");
    return content;
}

bool may_be_serving(pid_t process, const fs::path& folder) {
    // A server in single-user mode writes its number negated.
    const fs::path entry = fmt::format("/proc/{}", std::abs(process));
    std::string status;
    std::getline(std::ifstream(entry / "stat"), status);
    if (status.empty() || status.find(") Z ") != std::string::npos) return false;
    std::error_code hidden;
    return fs::equivalent(entry / "cwd", folder, hidden) || hidden;
}

/// PostgreSQL takes its lock files as live while any process has the number in them, be it a zombie or, after a
/// reboot, a stranger. Those of a server that someone started by hand must stay.
void remove_stale_lock_files(const fs::path& folder) {
    if (may_be_serving(read_pid_file(folder).server, folder)) return;
    fs::remove(folder / "postmaster.pid");
    fs::remove((folder / socket_name) += ".lock");
}

void make_empty_folder(const Installation& installation, const fs::path& path) {
    if (fs::exists(path)) {
        wait_for_leftovers(Descriptor(path, O_RDONLY | O_DIRECTORY));
        fs::remove_all(path);
    }
    if (::mkdir(path.c_str(), S_IRWXU) != 0) fail_with_errno("create", path);
    const auto& account = installation.account;
    if (account && ::lchown(path.c_str(), account->user, account->group) != 0) {
        fail(Fault::Unavailable,
             "PostgreSQL does not run as root, and {} cannot be given to another user: change --data, run Sluice as "
             "another user, or pass --database",
             path.string());
    }
}

}  // namespace

void create_cluster(const Installation& installation, const fs::path& folder) {
    const fs::path draft_path = fs::path(folder) += ".new";
    make_empty_folder(installation, draft_path);
    const Descriptor draft(draft_path, O_RDONLY | O_DIRECTORY);
    wait_for_leftovers(draft);

    // The folder's permissions are what keeps other users from the socket, so no password is needed.
    Program initdb(installation, "initdb",
                   {fmt::format("--pgdata={}", inherited_folder), "--username=postgres", "--encoding=UTF8",
                    "--locale=C.UTF-8", "--auth-local=trust", "--auth-host=reject"},
                   draft, log_of(folder));
    if (!wait_until([&] { return initdb.has_ended(); }, start_patience) || !initdb.has_succeeded()) {
        fail(Fault::Unavailable, "PostgreSQL could not create {}. {}", folder.string(), initdb.last_words());
    }
    const Descriptor configuration(draft_path / "postgresql.conf", O_WRONLY | O_APPEND | O_NOFOLLOW);
    configuration.write(tuning);
    configuration.sync();

    fs::rename(draft_path, folder);
    Descriptor(folder.parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

std::unique_ptr<Program> start_server(const Installation& installation, const fs::path& folder) {
    const Descriptor shared(folder, O_RDONLY | O_DIRECTORY);
    wait_for_leftovers(shared);
    remove_stale_lock_files(folder);

    auto server = std::make_unique<Program>(
        installation, "postgres",
        std::vector<std::string>{"-D", std::string(inherited_folder), "--cluster_name=sluice",
                                 "--listen_addresses=", fmt::format("--port={}", cluster_port),
                                 fmt::format("--unix_socket_directories={}", inherited_folder),
                                 "--unix_socket_permissions=0700", "--fsync=on", "--synchronous_commit=on"},
        shared, log_of(folder));
    const auto settled = [&] {
        const PidFile file = read_pid_file(folder);
        return (file.server == server->id() && file.ready) || server->has_ended();
    };
    if (!wait_until(settled, start_patience) || server->has_ended()) {
        fail(Fault::Unavailable, "PostgreSQL did not start in {}. {}", folder.string(), server->last_words());
    }
    return server;
}

}  // namespace sluice::cli
