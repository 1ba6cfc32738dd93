#include "runtime/log.h"

#include <spdlog/spdlog.h>

#include <array>

namespace sluice::log {

void write(Level level, const std::string& message) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    spdlog::log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(message));
}

}  // namespace sluice::log
