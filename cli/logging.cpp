#include "cli/logging.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <memory>
#include <string>

#include "bpmn/value/json_writer.h"

namespace sluice::cli {
namespace {

/// The same names as in the `log_level` setting.
std::string_view name_of(spdlog::level::level_enum level) {
    if (level <= spdlog::level::debug) return "debug";
    if (level == spdlog::level::info) return "info";
    return level == spdlog::level::warn ? "warn" : "error";
}

class JsonLines final : public spdlog::formatter {
public:
    void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
        JsonWriter json;
        json.begin_object()
            .field("time", std::chrono::floor<Duration>(entry.time))
            .field("level", name_of(entry.level))
            .field("message", std::string_view(entry.payload.data(), entry.payload.size()))
            .end_object();
        const std::string line = json.take() + '\n';
        out.append(line.data(), line.data() + line.size());
    }

    [[nodiscard]] std::unique_ptr<spdlog::formatter> clone() const override { return std::make_unique<JsonLines>(); }
};

}  // namespace

void start_logging(std::string_view level) {
    auto logger = std::make_shared<spdlog::logger>("sluice", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger->set_formatter(std::make_unique<JsonLines>());
    logger->set_level(spdlog::level::from_str(std::string(level)));
    spdlog::set_default_logger(std::move(logger));
}

}  // namespace sluice::cli
