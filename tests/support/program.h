#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace sluice::testing {

/// The real program, on its private cluster unless it is given a database.
class Program {
public:
    Program(const std::filesystem::path& folder, Names arguments) : log_(folder / "log") {
        arguments.insert(arguments.begin(), SLUICE_PROGRAM);
        arguments.insert(arguments.end(),
                         {"--data", folder / "data", "--listen", "127.0.0.1:0", "--job-lease-seconds", "1"});
        std::vector<char*> argv;
        for (std::string& argument : arguments) argv.push_back(argument.data());
        argv.push_back(nullptr);
        std::string password = std::string("SLUICE_ADMIN_PASSWORD=") + Client::password;
        std::string path = "PATH=/usr/bin:/bin";
        const std::array environment{password.data(), path.data(), static_cast<char*>(nullptr)};

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 1, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
        posix_spawn_file_actions_adddup2(&actions, 1, 2);
        REQUIRE(posix_spawn(&pid_, SLUICE_PROGRAM, &actions, nullptr, argv.data(), environment.data()) == 0);
        posix_spawn_file_actions_destroy(&actions);
    }
    ~Program() {
        if (pid_ != 0) end(SIGTERM);
    }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    [[nodiscard]] std::string output() const {
        std::ifstream file(log_);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    [[nodiscard]] Client client() const {
        REQUIRE(eventually([&] { return output().find("Serving at") != std::string::npos; }));
        const std::string text = output();
        const std::size_t start = text.find("http://");
        return Client(text.substr(start, text.find('"', start) - start));
    }

    /// Sends the signal, or none for 0, and returns the status of `waitpid`.
    int end(int signal) {
        ::kill(pid_, signal);
        int status = 0;
        ::waitpid(std::exchange(pid_, 0), &status, 0);
        return status;
    }

private:
    std::filesystem::path log_;
    pid_t pid_ = 0;
};

}  // namespace sluice::testing
