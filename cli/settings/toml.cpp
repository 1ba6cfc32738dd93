#include "cli/settings/toml.h"

#include <fstream>
#include <sstream>

#include "bpmn/error.h"
#include "bpmn/load/xml.h"

namespace sluice::cli {

toml::table parse_toml(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::ifstream file(path, std::ios::binary);
    if (!std::filesystem::is_regular_file(path, unreadable) || !file) {
        fail(Fault::Invalid, "cannot read the settings in {}: {}", path.string(),
             unreadable ? unreadable.message() : "not a readable file");
    }
    try {
        return toml::parse(bpmn::to_utf8((std::ostringstream() << file.rdbuf()).str()), path.string());
    } catch (const toml::parse_error& error) {
        fail(Fault::Invalid, "{}:{}: {}", path.string(), error.source().begin.line, error.description());
    } catch (const bpmn::XmlError& error) {
        fail(Fault::Invalid, "{}:{}: expected UTF-8, or UTF-16 with a byte order mark", path.string(), error.line);
    }
}

std::string place_of(const std::filesystem::path& path, const toml::key& key) {
    return fmt::format("{}:{}: {}", path.string(), key.source().begin.line, key.str());
}

}  // namespace sluice::cli
