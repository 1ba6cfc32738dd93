#include "cli/logging.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "cli/postgres/descriptor.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace sluice::cli {
namespace {

std::string standard_error_of(const std::function<void()>& action) {
    const ScratchFolder folder;
    const Descriptor file(folder.path() / "log", O_WRONLY | O_CREAT);
    const int original = ::dup(STDERR_FILENO);
    ::dup2(file.number(), STDERR_FILENO);
    action();
    ::dup2(original, STDERR_FILENO);
    ::close(original);

    std::string text;
    std::getline(std::ifstream(file.path()), text, '\0');
    return text;
}

TEST_CASE("Each log entry at or above the level is one line of JSON, whatever its message holds", "[logging]") {
    const auto previous = spdlog::default_logger();
    start_logging("warn");
    const std::string log = standard_error_of([] {
        spdlog::info("not shown");
        spdlog::warn("{}", "a \"b\"\n\\ \xFF");
    });
    spdlog::set_default_logger(previous);

    CHECK_THAT(log, Catch::Matchers::Matches(R"(\{"time":"\d{4}-\d\d-\d\dT[\d:.]{12}Z",[^\n]*\n)"));
    CHECK_THAT(log, has_text(R"(Z","level":"warn","message":"a \"b\"\n\\ )"
                             "\uFFFD\"}\n"));
}

}  // namespace
}  // namespace sluice::cli
