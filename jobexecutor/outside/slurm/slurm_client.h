#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobexecutor/outside/slurm/slurm_settings.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

inline constexpr std::chrono::seconds slurm_command_timeout(60);

struct SlurmJob {
    std::string id, state;
    /// Empty if Slurm gives none.
    std::string reason;

    [[nodiscard]] bool has_ended() const;
    /// Such as `TIMEOUT (TimeLimit)`.
    [[nodiscard]] std::string describe_state() const;
};

/// Slurm's commands. No argument holds a character that a shell would interpret, so they mean the same whether or not
/// the prefix parses them again, as ssh does; names must keep to that. Each call throws Fault::Execution, with what
/// Slurm said, if its command fails or times out. Safe to use from many threads.
class SlurmClient {
public:
    /// The settings must outlive it.
    explicit SlurmClient(const SlurmSettings& settings) : settings_(settings) {}

    /// Returns the job's id. `lock` is held until `sbatch` has ended, even if Sluice dies first.
    [[nodiscard]] std::string submit(const std::string& name, const std::string& script, const UniqueFd& lock) const;
    /// All of this user's jobs that the controller remembers, by name.
    [[nodiscard]] std::multimap<std::string, SlurmJob> jobs() const;
    /// What accounting knows of a job; nothing if it fails, since many clusters have none.
    [[nodiscard]] std::optional<SlurmJob> from_accounting(const std::string& name, const std::string& id) const;
    void cancel(const std::string& name) const;

private:
    [[nodiscard]] std::string run(const std::vector<std::string>& command, const std::string& input = {},
                                  int held = -1) const;

    const SlurmSettings& settings_;
};

}  // namespace sluice::jobexecutor
