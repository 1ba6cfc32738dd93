#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace sluice::cli {

/// A PostgreSQL cluster of Sluice's own, reachable only through a socket that other users cannot open.
/// If PostgreSQL dies, it is started again; if Sluice dies, PostgreSQL shuts down.
class Cluster {
public:
    /// Creates the cluster under `data` if there is none, and returns once it accepts connections. Takes over or
    /// recovers what a killed Sluice left. Throws if another Sluice is using `data`, or PostgreSQL does not start.
    explicit Cluster(const std::filesystem::path& data);
    /// Stops PostgreSQL cleanly.
    ~Cluster();
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;

    /// A connection string for libpq and psql, to a database that exists. It is of the form `key=value ...`, so
    /// appending ` dbname=other` names another database. The user is a superuser.
    [[nodiscard]] const std::string& url() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace sluice::cli
