#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "cli/postgres/installation.h"
#include "cli/postgres/program.h"

namespace sluice::cli {

/// No TCP port is opened: the number is only part of the socket's name.
inline constexpr int cluster_port = 5432;
inline constexpr std::string_view socket_name = ".s.PGSQL.5432";

/// Creates a cluster in `folder`, which must not exist. Whenever Sluice is killed, the folder is whole or absent.
void create_cluster(const Installation& installation, const std::filesystem::path& folder);

/// Starts the server, with its socket in `folder`, and returns once it accepts connections. First waits for the
/// processes of an earlier server to end. Throws Fault::Unavailable, quoting PostgreSQL's log.
[[nodiscard]] std::unique_ptr<Program> start_server(const Installation& installation,
                                                    const std::filesystem::path& folder);

}  // namespace sluice::cli
