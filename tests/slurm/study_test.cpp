#include <re2/re2.h>

#include "tests/outside/steps.h"
#include "tests/slurm/cluster.h"

namespace sluice::testing {
namespace {

TEST_CASE("The sample study agrees with beam theory within 5%, and ends in a report with two pictures", "[slurm]") {
    const Desk desk;
    const std::string output = shell(
        fmt::format("cd {} && SLUICE='{}' '{}' --yes", desk.path(), SLUICE_PROGRAM, project_file("samples/study/run")));
    INFO(output);

    // F L^3 / (3 E I), for the sample's 200 N on a steel arm of 200 by 16 by 10 mm.
    const auto theory = [](double across, double along) {
        return 200.0 * 200 * 200 * 200 / (3 * 210'000 * across * along * along * along / 12);
    };
    for (const auto& [load, expected] : {std::pair{"Vertical", theory(16, 10)}, {"Lateral", theory(10, 16)}}) {
        double deflection = 0;
        REQUIRE(
            RE2::PartialMatch(output, fmt::format(R"({} load\n  tip deflection \(mm\): (\S+))", load), &deflection));
        CHECK(deflection > expected);
        CHECK(deflection < 1.05 * expected);
    }
    CHECK(shell("python3 -m zipfile -l " + desk.path("report.docx") + " | grep -c 'word/media/.*png'") == "2");
}

}  // namespace
}  // namespace sluice::testing
