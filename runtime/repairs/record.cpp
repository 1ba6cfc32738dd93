#include "runtime/repairs/record.h"

#include <nlohmann/json.hpp>
#include <set>

#include "bpmn/value/text.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"
#include "runtime/store/repair_log.h"

namespace sluice::runtime {
namespace {

/// A variable may be many megabytes long, and a bulk repair would copy it into every entry.
constexpr std::size_t longest_logged_value = 65'536;

/// The drawn nodes that hold the instance's tokens.
Value position_of(const Root& root, const Execution* instance) {
    std::set<std::string> ids;
    if (instance && !instance->gone) {
        for (const Execution* each : root.subtree(*instance)) {
            if (each->node && each->node->kind != Kind::SubProcess && is_token(root, *each))
                ids.insert(drawn_id(*each->node));
        }
    }
    return Value::of_json(Json(ids));
}

std::string node_of(const Root& root, const Job& job) {
    const Execution* token = root.executions.find(job.execution_id);
    const Node* node = token ? token->process->find(job.element_id) : nullptr;
    return node ? drawn_id(*node) : job.element_id;
}

void write_side(JsonWriter& out, const std::string& side, const std::optional<Value>& value) {
    if (!value) return;
    out.field_or_null(side + "Type", rest_name(value->type())).key(side);
    const bool is_text = value->type() == Type::String || value->type() == Type::Json;
    if (is_text && utf16_length(value->text()) > longest_logged_value) {
        out.value(abbreviate(value->text(), longest_logged_value)).field(side + "IsCut", true);
    } else {
        value->write(out);
    }
}

}  // namespace

RepairRecord::RepairRecord(Run& run, const Repairer& by, const Execution& instance, std::string node_id)
    : run_(run),
      by_(by),
      instance_(&instance),
      node_id_(std::move(node_id)),
      tenant_(instance.tenant),
      definition_id_(instance.definition_id) {
    changes_.begin_array();
}

RepairRecord::RepairRecord(Run& run, const Repairer& by, const Job& job)
    : run_(run),
      by_(by),
      instance_(run.root.executions.find(job.instance_id)),
      node_id_(node_of(run.root, job)),
      tenant_(job.tenant),
      definition_id_(job.definition_id) {
    changes_.begin_array();
    note("failure", job.id, Value::string(job.failure.value_or("")), std::nullopt);
}

void RepairRecord::set_variables(const Execution& at, const NamedValues& values, Reach reach) {
    for (const auto& [name, value] : values) {
        require_active(at, "change a variable");
        note("variable", name, get_variable(run_, at, name, reach), value);
        set_variable(run_, at, name, value, reach);
    }
}

void RepairRecord::remove_variable(const Execution& at, const std::string& name) {
    require_active(at, "remove a variable");
    const std::optional<Value> value = get_variable(run_, at, name, Reach::Local);
    if (!value) fail(Fault::NotFound, "'{}' has no variable {}", at.id, quote(name));
    note("variable", name, value, std::nullopt);
    runtime::remove_variable(run_, at, name, Reach::Local);
}

void RepairRecord::note(std::string_view of, std::string_view name, const std::optional<Value>& before,
                        const std::optional<Value>& after) {
    if (before == after) return;
    has_changes_ = true;
    changes_.begin_object().field("of", of).field_or_null("name", name);
    write_side(changes_, "old", before);
    write_side(changes_, "new", after);
    changes_.end_object();
}

void RepairRecord::note_members(std::string_view of, std::string_view before, std::string_view after) {
    const Json earlier = parse_json(before);
    const Json later = parse_json(after);
    const auto member = [](const Json& object, const std::string& name) {
        return object.contains(name) ? std::optional(Value::of_json(object.at(name))) : std::nullopt;
    };
    Json both = earlier;
    both.update(later);
    for (const auto& each : both.items()) note(of, each.key(), member(earlier, each.key()), member(later, each.key()));
}

void RepairRecord::note_undone(const std::vector<std::string>& node_ids) {
    if (!node_ids.empty()) note("undone", "", Value::of_json(Json(node_ids)), std::nullopt);
}

void RepairRecord::watch_tokens() { position_ = position_of(run_.root, instance_); }

void RepairRecord::write(std::string_view action) {
    if (position_) note("position", "", position_, position_of(run_.root, instance_));
    Command& command = run_.command;
    command.also(store::log_repair({.id = command.new_id(),
                                    .action = std::string(action),
                                    .user = command.user(),
                                    .reason = by_.reason,
                                    .instance_id = instance_ ? instance_->id : Id(),
                                    .root_id = instance_ ? run_.root.id : Id(),
                                    .definition_id = definition_id_,
                                    .business_key = instance_ ? instance_->business_key : Text(),
                                    .node_id = node_id_,
                                    .changes = changes_.end_array().take(),
                                    .bulk_id = by_.bulk_id,
                                    .tenant = tenant_,
                                    .time = command.now()}));
}

}  // namespace sluice::runtime
