#include "tests/slurm/cluster.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "bpmn/value/text.h"

namespace sluice::testing {

std::string shell(const std::string& line) {
    const cli::ScratchFolder folder;
    const std::string log = folder.path() / "log";
    // NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): the line is the test's own.
    const int status = std::system(fmt::format("({}) </dev/null >'{}' 2>&1", line, log).c_str());
    std::ostringstream output;
    output << std::ifstream(log).rdbuf();
    if (status != 0) throw std::runtime_error(fmt::format("{} failed: {}", line, output.str()));
    return std::string(trim(output.str()));
}

std::string project_file(const std::string& path) { return SLUICE_SOURCE "/" + path; }

LocalSlurm& LocalSlurm::shared() {
    static LocalSlurm one;
    return one;
}

LocalSlurm::LocalSlurm() { control("start"); }

LocalSlurm::~LocalSlurm() {
    try {
        control("stop");
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
    }
}

void LocalSlurm::forget_jobs() const {
    control("stop");
    control("start");
}

std::string LocalSlurm::run(const std::string& command) const {
    return shell(fmt::format("export SLURM_CONF='{}'; {}", conf(), command));
}

std::string LocalSlurm::states_of(const std::string& node_id) const {
    return run(fmt::format("squeue --states=all --format='%j %T' | sed -n 's/^{}-[^ ]* //p' | sort | xargs", node_id));
}

void LocalSlurm::control(const char* verb) const {
    shell(fmt::format("'{}' {} '{}'", project_file("tools/local-slurm"), verb, folder_.path().string()));
}

}  // namespace sluice::testing
