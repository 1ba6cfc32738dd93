#include "tests/import/mariadb.h"

#include <fmt/core.h>
#include <mariadb/mysql.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "tests/support/client.h"
#include "tests/support/scratch_folder.h"

namespace sluice::testing {
namespace {

/// It listens only on a socket in a private folder, so it needs no accounts.
class SharedServer {
public:
    SharedServer() {
        const std::string folder = folder_.path();
        const std::string command = fmt::format(
            "PATH=$PATH:/usr/sbin exec mariadbd --no-defaults --datadir='{0}' --socket='{1}' --skip-networking"
            " --skip-grant-tables --user=\"$(id -un)\" --innodb-log-file-size=4M --innodb-flush-log-at-trx-commit=0"
            " --debug-no-sync --innodb-file-per-table=0 --character-set-server=utf8mb4 >'{0}/log' 2>&1",
            folder, socket);
        id_ = fork();
        if (id_ != 0) return;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(EXIT_FAILURE);
    }
    ~SharedServer() {
        if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
    }
    SharedServer(const SharedServer&) = delete;
    SharedServer& operator=(const SharedServer&) = delete;

private:
    cli::ScratchFolder folder_;
    pid_t id_ = 0;

public:
    const std::string socket = folder_.path() / "socket";
    int databases = 0;
};

}  // namespace

MariaDatabase::MariaDatabase() : connection_(nullptr, mysql_close) {
    static SharedServer server;
    const bool connected = eventually([&] {
        connection_.reset(mysql_init(nullptr));
        return mysql_real_connect(connection_.get(), nullptr, "root", nullptr, nullptr, 0, server.socket.c_str(), 0);
    });
    if (!connected) throw std::runtime_error("MariaDB did not start");
    const std::string name = fmt::format("old{}", ++server.databases);
    run("create database " + name);
    run("use " + name);
    run("set names utf8mb4");
    run("set sql_mode = 'NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES'");
    url = fmt::format("mysql://root@/{}?socket={}", name, server.socket);
}

void MariaDatabase::run(const std::string& sql) const {
    if (mysql_real_query(connection_.get(), sql.data(), sql.size()) != 0)
        throw std::runtime_error(fmt::format("{} in {:.200}", mysql_error(connection_.get()), sql));
}

}  // namespace sluice::testing
