#include "cli/postgres/installation.h"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/postgres/descriptor.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

bool holds_server(const fs::path& programs) {
    return programs.is_absolute() && ::access((programs / "initdb").c_str(), X_OK) == 0 &&
           ::access((programs / "postgres").c_str(), X_OK) == 0;
}

/// Debian installs major versions side by side, and none of them on PATH.
std::map<int, fs::path> debian_versions() {
    std::map<int, fs::path> versions;
    std::error_code not_debian;
    for (const auto& entry : fs::directory_iterator("/usr/lib/postgresql", not_debian)) {
        const fs::path programs = entry.path() / "bin";
        if (holds_server(programs)) versions[std::atoi(entry.path().filename().c_str())] = programs;
    }
    return versions;
}

std::string ask_pg_config() {
    const std::unique_ptr<FILE, int (*)(FILE*)> output(::popen("pg_config --bindir 2>/dev/null", "re"), ::pclose);
    std::array<char, PATH_MAX> line{};
    if (!output || std::fgets(line.data(), line.size(), output.get()) == nullptr) return {};
    return std::string(trim(line.data()));
}

/// Outside Debian's folders any version is taken: if it does not match the cluster, PostgreSQL says so itself.
fs::path find_programs(std::optional<int> major) {
    const auto versions = debian_versions();
    if (major && versions.contains(*major)) return versions.at(*major);
    if (!major && !versions.empty()) return versions.rbegin()->second;

    const char* search_path = std::getenv("PATH");
    std::vector<std::string> folders = split(search_path != nullptr ? search_path : "", ':');
    folders.insert(folders.begin(), ask_pg_config());
    for (const std::string& programs : folders) {
        const bool other_version = std::any_of(versions.begin(), versions.end(),
                                               [&](const auto& version) { return version.second == programs; });
        if (!other_version && holds_server(programs)) return programs;
    }
    if (major) {
        fail(Fault::Unavailable, "the private cluster needs PostgreSQL {0}: install it (on Debian, postgresql-{0})",
             *major);
    }
    fail(Fault::Unavailable, "PostgreSQL is not installed: install it (on Debian, postgresql), or pass --database");
}

Account unprivileged_account() {
    for (const char* name : {"postgres", "nobody"}) {
        passwd entry{};
        passwd* found = nullptr;
        std::array<char, 4096> buffer{};
        ::getpwnam_r(name, &entry, buffer.data(), buffer.size(), &found);
        if (found != nullptr) return {entry.pw_uid, entry.pw_gid};
    }
    fail(Fault::Unavailable,
         "PostgreSQL does not run as root, and there is no user 'postgres' or 'nobody': run Sluice as another user, "
         "or pass --database");
}

std::optional<Account> account_for_existing(const fs::path& folder) {
    struct stat status {};
    if (::stat(folder.c_str(), &status) != 0) fail_with_errno("read", folder);
    if (::geteuid() != 0) {
        if (status.st_uid == ::geteuid()) return std::nullopt;
        fail(Fault::Unavailable, "{} belongs to another user: run Sluice as that user or as root, or change --data",
             folder.string());
    }
    if (status.st_uid == 0) {
        fail(Fault::Unavailable, "{0} belongs to root, which PostgreSQL refuses: run chown -R postgres: {0}",
             folder.string());
    }
    return Account{status.st_uid, status.st_gid};
}

int major_version_of(const fs::path& folder) {
    int major = 0;
    if (!(std::ifstream(folder / "PG_VERSION") >> major)) {
        fail(Fault::Unavailable, "{} is not a PostgreSQL cluster: move it away, or change --data", folder.string());
    }
    return major;
}

}  // namespace

Installation find_installation(const fs::path& folder) {
    if (!fs::exists(folder)) {
        return {find_programs(std::nullopt), ::geteuid() == 0 ? std::optional(unprivileged_account()) : std::nullopt};
    }
    const auto account = account_for_existing(folder);
    return {find_programs(major_version_of(folder)), account};
}

}  // namespace sluice::cli
