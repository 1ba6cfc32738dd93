#include "cli/settings.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/client/verbs.h"
#include "cli/import.h"
#include "cli/settings/catalogue.h"
#include "cli/settings/file.h"

namespace sluice::cli {
namespace {

constexpr int largest_number = 1'000'000'000;

struct CommandLine {
    Invocation invocation;
    std::optional<std::string> config;
    /// By the setting's name.
    std::map<std::string_view, Given> given;
};

void add_flag(CLI::App& command, const Setting& setting, CommandLine& line) {
    std::string name(setting.name);
    std::replace(name.begin(), name.end(), '_', '-');
    const std::string flag = "--" + name;
    const std::string help(setting.help);
    const auto keep = [&line, key = setting.name, flag](const std::vector<std::string>& values) {
        line.given[key] = {flag, values};
    };

    if (setting.kind == Setting::Kind::Switch) {
        command.add_flag_function(
            fmt::format("--{0},!--no-{0}", name), [keep](std::int64_t count) { keep({count > 0 ? "true" : "false"}); },
            help);
    } else if (setting.kind == Setting::Kind::List) {
        command.add_option_function<std::vector<std::string>>(flag, keep, help)
            ->allow_extra_args(false)
            ->type_name(std::string(setting.placeholder));
    } else if (setting.kind != Setting::Kind::Secret) {
        command
            .add_option_function<std::string>(
                flag, [keep](const std::string& value) { keep({value}); }, help)
            ->take_last()
            ->type_name(std::string(setting.placeholder));
    }
}

void add_flags(CLI::App& command, std::initializer_list<std::string_view> names, CommandLine& line) {
    for (const Setting& setting : all_settings()) {
        if (std::find(names.begin(), names.end(), setting.name) != names.end()) add_flag(command, setting, line);
    }
}

CLI::App& add_server_command(CLI::App& app, const std::string& name, const std::string& help, CommandLine& line) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("--config", line.config, "A TOML file of settings")->type_name("FILE");
    for (const Setting& setting : all_settings()) add_flag(command, setting, line);
    command.footer(
        "Each setting is also a variable, such as SLUICE_PUBLIC_URL, and a key in the file, such as public_url.\n"
        "SLUICE_ADMIN_PASSWORD is the password of the first user, admin; without it, one is generated.");
    return command;
}

void add_parameter(CLI::App& command, const Parameter& parameter, Invocation& invocation) {
    using Kind = Parameter::Kind;
    const std::string name(parameter.name);
    const std::string help(parameter.help);
    const auto keep = [&invocation, &command, name](const std::vector<std::string>& values) {
        // CLI11 also reads the environment for the commands that were not named.
        if (command.parsed()) invocation.arguments[name] = values;
    };
    if (parameter.kind == Kind::Switch) {
        command.add_flag_callback(name, std::bind_front(keep, std::vector<std::string>()), help);
        return;
    }
    CLI::Option& option = *command.add_option_function<std::vector<std::string>>(name, keep, help);
    // With extra arguments allowed, CLI11 would split a text such as `[a,b]`.
    option.allow_extra_args(false)->required(parameter.kind == Kind::Required);
    if (parameter.kind != Kind::List) option.expected(1);
    if (parameter.kind == Kind::Number) option.check(CLI::Range(0, largest_number));
    if (!parameter.variable.empty()) option.envname(std::string(parameter.variable));
}

void add_verb(CLI::App& app, const Verb& verb, Invocation& invocation) {
    CLI::App& command = *app.add_subcommand(std::string(verb.name), std::string(verb.help));
    for (const Parameter& parameter : verb.parameters) add_parameter(command, parameter, invocation);
    command.callback([&invocation, &verb] {
        invocation.action = Invocation::Action::Client;
        invocation.verb = verb.name;
    });
}

void add_import(CLI::App& app, CommandLine& line) {
    CLI::App& command = *app.add_subcommand("import", "Copy a Flowable database into Sluice's");
    for (const Parameter& parameter : import_parameters()) add_parameter(command, parameter, line.invocation);
    command.add_option("--config", line.config, "The server's TOML file")->type_name("FILE");
    add_flags(command, {"database", "data", "bindings", "java_bridge"}, line);
    command.callback([&line] { line.invocation.action = Invocation::Action::Import; });
}

CLI::App& add_check(CLI::App& app, CommandLine& line) {
    Invocation& invocation = line.invocation;
    CLI::App& check = *app.add_subcommand("check", "Tell whether models would deploy, and what they need");
    CLI::App& input = *check.add_option_group("Input")->require_option(1);
    input.add_option("PATH", invocation.paths, "A model, an archive, a template's .json, or a folder");
    input.add_option("--from", invocation.source, "A Flowable database, for all its definitions")->type_name("URL");
    check.add_option("--source-schema", invocation.source_schema,
                     "The schema of Flowable's tables, if it is not the user's own");
    check.add_option("--config", line.config, "The server's TOML file of settings")->type_name("FILE");
    add_flags(check, {"bindings", "java_bridge"}, line);
    check
        .add_option("--write-bindings", invocation.bindings_to_write,
                    "Write a starting bindings file, which must be new")
        ->type_name("FILE")
        ->check(CLI::NonexistentPath);
    check.add_flag("--json", invocation.json, "Print the report as JSON");
    return check;
}

CommandLine parse_command_line(int argc, const char* const* argv) {
    CommandLine line;
    CLI::App app("A Flowable-compatible BPMN engine on PostgreSQL", "sluice");
    app.set_version_flag("--version", "sluice " SLUICE_VERSION);
    // At most one, so that a mistyped command is named in the error.
    app.require_subcommand(0, 1);
    add_server_command(app, "serve", "Run the server", line);
    CLI::App& demo = add_server_command(app, "demo", "Run the sample flow, then keep serving", line);
    demo.add_flag("--exit", line.invocation.exit_after_demo, "Stop after the sample, and fail if it did");
    const CLI::App& check = add_check(app, line);
    add_import(app, line);
    for (const Verb& verb : all_verbs()) add_verb(app, verb, line.invocation);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        throw Exit{app.exit(error) == 0 ? 0 : exits::usage};
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        throw Exit{exits::usage};
    }
    if (demo.parsed()) line.invocation.action = Invocation::Action::Demo;
    if (check.parsed()) line.invocation.action = Invocation::Action::Check;
    return line;
}

/// An empty variable counts as unset, which is what a template that fills in nothing means.
std::optional<std::string> environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

std::optional<Given> strongest_source(const Setting& setting, const CommandLine& line, const SettingsFile& file) {
    if (line.given.contains(setting.name)) return line.given.at(setting.name);
    const std::string variable = "SLUICE_" + to_upper(setting.name);
    if (const auto value = environment_variable(variable)) {
        return Given{variable, setting.kind == Setting::Kind::List ? split(*value, ',') : std::vector{*value}};
    }
    if (file.given.contains(setting.name)) return file.given.at(setting.name);
    return std::nullopt;
}

void store(const Setting& setting, const Given& given, Settings& settings) {
    try {
        for (const std::string& value : given.values) setting.store(settings, value);
    } catch (const Error& error) {
        fail(Fault::Invalid, "{}: {}", given.origin, error.what());
    }
}

}  // namespace

Invocation read_invocation(int argc, const char* const* argv) {
    const CommandLine line = parse_command_line(argc, argv);
    if (line.invocation.action == Invocation::Action::Client) return line.invocation;
    const auto config = line.config ? line.config : environment_variable("SLUICE_CONFIG");
    const SettingsFile file = config ? read_settings_file(*config) : SettingsFile{};

    Invocation invocation = line.invocation;
    invocation.settings.commands = file.commands;
    invocation.settings.handlers.mapped = file.handlers;
    for (const Setting& setting : all_settings()) {
        if (const auto given = strongest_source(setting, line, file)) store(setting, *given, invocation.settings);
    }
    return invocation;
}

}  // namespace sluice::cli
