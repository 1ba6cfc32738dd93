#include "cli/settings/file.h"

#include <toml++/toml.h>

#include <sstream>

#include "bpmn/error.h"
#include "cli/settings/application.h"
#include "cli/settings/toml.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

std::string text_of(const toml::node& node, const std::string& origin) {
    if (!node.is_string()) fail(Fault::Invalid, "{}: expected a text in quotes", origin);
    return node.as_string()->get();
}

/// One text stands for a list of one.
std::vector<std::string> texts_of(const toml::node& node, const std::string& origin) {
    if (!node.is_array()) return {text_of(node, origin)};
    std::vector<std::string> texts;
    for (const toml::node& item : *node.as_array()) texts.push_back(text_of(item, origin));
    return texts;
}

class Reader {
public:
    explicit Reader(fs::path path) : path_(std::move(path)) {}

    [[nodiscard]] SettingsFile read() const {
        SettingsFile file;
        const toml::table table = parse_toml(path_);
        for (const auto& [key, node] : table) {
            if (key.str() == "commands") {
                file.commands = commands(node, origin_of(key));
            } else if (key.str() == "handlers") {
                file.handlers = handlers(node, origin_of(key));
            } else {
                const Setting& setting = setting_for(key);
                file.given[setting.name] = {origin_of(key), values(setting, node, origin_of(key))};
            }
        }
        return file;
    }

private:
    [[nodiscard]] std::string origin_of(const toml::key& key) const { return place_of(path_, key); }

    [[nodiscard]] const Setting& setting_for(const toml::key& key) const {
        std::string known;
        for (const Setting& setting : all_settings()) {
            if (setting.name == key.str()) return setting;
            known += fmt::format("{}, ", setting.name);
        }
        fail(Fault::Invalid, "{}: no such setting; there are {}[handlers] and [commands]", origin_of(key), known);
    }

    [[nodiscard]] std::string resolve(const std::string& path) const {
        if (path.empty()) return path;
        return (fs::absolute(path_).parent_path() / path).lexically_normal();
    }

    [[nodiscard]] std::vector<std::string> values(const Setting& setting, const toml::node& node,
                                                  const std::string& origin) const {
        switch (setting.kind) {
            case Setting::Kind::Number:
                if (!node.is_integer()) fail(Fault::Invalid, "{}: expected a whole number, without quotes", origin);
                return {std::to_string(node.as_integer()->get())};
            case Setting::Kind::Switch:
                if (!node.is_boolean()) fail(Fault::Invalid, "{}: expected true or false, without quotes", origin);
                return {node.as_boolean()->get() ? "true" : "false"};
            case Setting::Kind::List: return texts_of(node, origin);
            case Setting::Kind::Path: return {resolve(text_of(node, origin))};
            default: return {text_of(node, origin)};
        }
    }

    [[nodiscard]] decltype(Settings::commands) commands(const toml::node& node, const std::string& origin) const {
        if (!node.is_table()) fail(Fault::Invalid, "{}: expected a table, headed [commands]", origin);
        decltype(Settings::commands) commands;
        for (const auto& [name, command] : *node.as_table()) {
            std::vector<std::string> words = texts_of(command, origin_of(name));
            if (words.empty() || words.front().empty()) {
                fail(Fault::Invalid, "{}: expected a program, or a list of a program and arguments", origin_of(name));
            }
            // As in a shell, a name with no slash is looked up in PATH when it is run.
            if (words.front().find('/') != std::string::npos) words.front() = resolve(words.front());
            commands.emplace(name.str(), std::move(words));
        }
        return commands;
    }

    [[nodiscard]] decltype(SettingsFile::handlers) handlers(const toml::node& node, const std::string& origin) const {
        if (!node.is_table()) fail(Fault::Invalid, "{}: expected tables, each headed [handlers.NAME]", origin);
        decltype(SettingsFile::handlers) handlers;
        for (const auto& [name, mapping] : *node.as_table()) {
            std::ostringstream json;
            json << toml::json_formatter(mapping);
            try {
                if (!mapping.is_table()) fail(Fault::Invalid, "expected a table with an executor");
                check_handler(json.str());
            } catch (const Error& error) {
                fail(Fault::Invalid, "{}: {}", origin_of(name), error.what());
            }
            handlers.emplace(name.str(), json.str());
        }
        return handlers;
    }

    fs::path path_;
};

}  // namespace

SettingsFile read_settings_file(const fs::path& path) { return Reader(path).read(); }

}  // namespace sluice::cli
