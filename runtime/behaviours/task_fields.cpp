#include "runtime/behaviours/task_fields.h"

#include "bpmn/value/text.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::runtime {

const bpmn::Expression& TaskFields::expression(std::string_view name) const {
    const auto& fields = token_.node->as<bpmn::FieldTask>().fields;
    const auto found = fields.find(name);
    return found == fields.end() ? none_ : found->second;
}

Value TaskFields::value(std::string_view name) const { return evaluate(run_, expression(name), token_); }

bool TaskFields::flag(std::string_view name, bool otherwise) const {
    return expression(name) ? to_lower(text(name)) == "true" : otherwise;
}

Headers TaskFields::headers(std::string_view name) const {
    const bpmn::Expression& source = expression(name);
    const std::vector<std::string> lines = split(text(name), '\n');
    // Only a field that has no header of its own may take them all from a variable.
    const bool has_own = !source.literal_prefix().empty() || !source.source().ends_with('}') ||
                         source.source().find("${", 1) != std::string::npos;
    if (has_own && lines.size() > split(source.source(), '\n').size()) {
        fail(Fault::Execution, "A value in {} holds a line break", name);
    }
    Headers headers;
    for (const std::string_view line : lines) {
        const std::size_t colon = line.find(':');
        if (colon == std::string::npos) fail(Fault::Execution, "Expected 'Name: value' on each line of {}", name);
        headers.emplace_back(trim(line.substr(0, colon)), trim(line.substr(colon + 1)));
    }
    return headers;
}

std::string site_of(Run& run, const Execution& token) {
    std::string site = token.activity_id;
    for (const Execution* at = &token; at; at = run.root.executions.find(at->owner())) {
        if (!is_round(run.root, *at)) continue;
        site += "/" + get_variable(run, *at, at->node->loop->index_variable).value_or(Value()).to_string();
    }
    return site;
}

const std::string& call_from_task(Run& run, const Execution& token,
                                  std::function<std::string(Outside&, const std::string&)> call) {
    return run.command.call_outside(site_of(run, token), [&outside = run.command.outside(), call = std::move(call)](
                                                             const std::string& key) { return call(outside, key); });
}

}  // namespace sluice::runtime
