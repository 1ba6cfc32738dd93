#pragma once

#include <filesystem>
#include <string>

#include "tests/support/scratch_folder.h"

namespace sluice::testing {

/// Runs a line of shell, and returns what it wrote. Throws unless it succeeds.
std::string shell(const std::string& line);

/// A file of the project, by its path from the top.
[[nodiscard]] std::string project_file(const std::string& path);

/// A real Slurm on loopback.
class LocalSlurm {
public:
    /// The one that the whole test run shares.
    static LocalSlurm& shared();

    LocalSlurm();
    ~LocalSlurm();
    LocalSlurm(const LocalSlurm&) = delete;
    LocalSlurm& operator=(const LocalSlurm&) = delete;

    /// Stops it and starts it with no memory of any job.
    void forget_jobs() const;

    [[nodiscard]] std::string conf() const { return folder_.path() / "slurm.conf"; }
    /// Runs one of Slurm's commands.
    std::string run(const std::string& command) const;  // NOLINT(*-use-nodiscard): some are run for their effect.
    /// The states of the jobs of a node, sorted and separated by spaces.
    [[nodiscard]] std::string states_of(const std::string& node_id) const;

private:
    void control(const char* verb) const;

    cli::ScratchFolder folder_;
};

}  // namespace sluice::testing
