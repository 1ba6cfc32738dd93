#include "cli/settings/bindings.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "bpmn/error.h"
#include "bpmn/model/built_in.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "cli/settings/toml.h"
#include "jobexecutor/outside/headers.h"

namespace sluice::cli {
namespace {

using runtime::Binding;

constexpr std::int64_t longest_timeout = std::int64_t{24} * 60 * 60;
constexpr std::size_t most_places = 3;

constexpr std::string_view preamble =
    R"(# Where the classes and beans of the models run. Give this file to `sluice serve --bindings`.
# "java" is the Java bridge. A line may instead say one of:
#   { url = "http://127.0.0.1:9000/pay" }   an HTTP endpoint, in any language
#   { topic = "payments" }                  external workers; for a service task only
#   { expression = "${amount > 100}" }      an expression
#   { builtin = "nothing" }                 or "log", or one of the simulation application's beans
)";

std::string text_of(const toml::node& node, std::string_view key) {
    const std::optional<std::string> text = node.value_exact<std::string>();
    if (!text || text->empty()) fail(Fault::Invalid, "expected a text as its {}", key);
    return *text;
}

void read_endpoint_option(Binding& binding, std::string_view key, const toml::node& value) {
    if (key == "timeout_seconds") {
        const std::int64_t seconds = value.value_exact<std::int64_t>().value_or(0);
        if (seconds < 1 || seconds > longest_timeout)
            fail(Fault::Invalid, "expected from 1 to {} as its {}", longest_timeout, key);
        binding.timeout = std::chrono::seconds(seconds);
    } else if (key == "headers" && value.is_table()) {
        for (const auto& [name, text] : *value.as_table()) {
            const auto& header = binding.headers.emplace_back(name.str(), text_of(text, name.str()));
            jobexecutor::check_header(header.first, header.second);
        }
    } else if (key == "variables" && value.is_array()) {
        binding.variables.emplace();
        for (const toml::node& name : *value.as_array()) binding.variables->push_back(text_of(name, "variable"));
    } else if (key != "url") {
        fail(Fault::Invalid,
             "beside url there may be timeout_seconds, a table of headers and a list of variables; found '{}'", key);
    }
}

Binding read_endpoint(const toml::table& table) {
    Binding binding{.to = Binding::To::Endpoint, .url = text_of(table.at("url"), "url")};
    // The text is not quoted, since the URL may hold a secret.
    if (!RE2::FullMatch(binding.url, R"(https?://\S+)")) fail(Fault::Invalid, "expected an http or https URL");
    for (const auto& [key, value] : table) read_endpoint_option(binding, key.str(), value);
    return binding;
}

Binding read_binding(const toml::node& node) {
    if (node.value_exact<std::string>() == "java") return {};
    const toml::table* table = node.as_table();
    if (table && table->contains("url")) return read_endpoint(*table);
    if (table && table->size() == 1) {
        if (table->contains("topic")) return {.to = Binding::To::Topic, .topic = text_of(table->at("topic"), "topic")};
        if (table->contains("expression")) {
            return {.to = Binding::To::Expression,
                    .expression = bpmn::Expression(text_of(table->at("expression"), "expression"))};
        }
        if (table->contains("builtin")) {
            const std::string name = text_of(table->at("builtin"), "builtin");
            if (name == "nothing" || name == "log")
                return {.to = name == "log" ? Binding::To::Log : Binding::To::Nothing};
            fail(Fault::Invalid, "expected nothing, log or one of {} as its builtin, found '{}'",
                 fmt::join(bpmn::beans::all, ", "), name);
        }
    }
    fail(Fault::Invalid,
         "expected \"java\", or a table with one of url, topic, expression and builtin. A name with dots needs quotes");
}

/// Empty unless it is bound to one of the simulation application's beans.
std::string alias_in(const toml::node& node) {
    std::string name = toml::node_view(node)["builtin"].value_or("");
    return std::find(bpmn::beans::all.begin(), bpmn::beans::all.end(), name) == bpmn::beans::all.end() ? "" : name;
}

std::string section(std::string_view table, std::string_view kind, const std::vector<runtime::Checked>& results) {
    std::map<std::string, std::set<std::string>> users;
    for (const runtime::Checked& result : results) {
        for (const bpmn::Need& need : result.needs) {
            if (need.kind == kind)
                users[need.place.message].insert(result.processes.empty() ? result.path : result.processes.front());
        }
    }
    std::string text = fmt::format("\n[{}]\n", table);
    for (const auto& [name, processes] : users) {
        std::vector<std::string> shown(processes.begin(), processes.end());
        if (shown.size() > most_places) shown[most_places] = "...";
        shown.resize(std::min(shown.size(), most_places + 1));
        std::string comment = fmt::format("{}", fmt::join(shown, ", "));
        RE2::GlobalReplace(&comment, "[[:cntrl:]]", " ");
        text += fmt::format("{} = \"java\"  # {}\n", JsonWriter().value(name).take(), printable(comment));
    }
    return text;
}

}  // namespace

runtime::Bindings read_bindings(const std::filesystem::path& path) {
    runtime::Bindings bindings;
    for (const auto& [kind, node] : parse_toml(path)) {
        if ((kind != "classes" && kind != "beans") || !node.is_table()) {
            fail(Fault::Invalid, "{}: expected the table [classes] or [beans]", place_of(path, kind));
        }
        for (const auto& [name, value] : *node.as_table()) {
            try {
                if (std::string alias = alias_in(value); !alias.empty()) {
                    bindings.aliases.emplace(name.str(), std::move(alias));
                } else {
                    (kind == "classes" ? bindings.classes : bindings.beans).emplace(name.str(), read_binding(value));
                }
            } catch (const Error& error) {
                fail(Fault::Invalid, "{}: {}", place_of(path, name), error.what());
            }
        }
    }
    return bindings;
}

std::string starting_bindings(const std::vector<runtime::Checked>& results) {
    return std::string(preamble) + section("classes", "java-class", results) + section("beans", "bean", results);
}

}  // namespace sluice::cli
