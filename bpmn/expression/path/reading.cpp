#include "bpmn/expression/path/reading.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/path/operations.h"
#include "bpmn/value/json_writer.h"

namespace sluice::bpmn {
namespace {

using Kind = Term::Kind;

/// The names inside a filter.
class ItemNames : public Names {
public:
    ItemNames(Names& outer, const Operand& element) : item(element), outer_(outer) {}

    std::optional<Value> find(std::string_view name) override { return outer_.find(name); }
    Value variable(std::string_view name) override { return outer_.variable(name); }

    const Operand& item;

private:
    Names& outer_;
};

std::string path_to(const std::string& parent, const std::string& name) {
    const bool is_plain = !name.empty() && name.find_first_of(" .-[]'") == std::string::npos;
    return is_plain ? fmt::format("{}.{}", parent, name) : fmt::format("{}['{}']", parent, name);
}

/// Follows one path.
class Walk {
public:
    /// A lenient walk passes over what is missing.
    Walk(Names& names, bool lenient) : names_(names), lenient_(lenient) {}

    Operand read(const Term& field) {
        begin(field.children.front());
        for (const Term& step : std::span(field.children).subspan(1)) {
            for (const Operand& parent : std::exchange(found_, {})) descend(parent, step);
            many_ = many_ || step.kind != Kind::Constant;
        }
        if (lenient_) return {found_.empty() ? Value() : Value::boolean(true), ""};
        if (!many_) return found_.front();
        JsonWriter out;
        out.begin_array();
        for (const Operand& each : found_) each.value.write(out);
        return {Value::of_text(Type::Json, out.end_array().take()), field.value.text()};
    }

private:
    void begin(const Term& base) {
        if (base.kind == Kind::Item) return found_.push_back(dynamic_cast<ItemNames&>(names_).item);
        const std::string& name = base.value.text();
        // Not `find` alone, in which a built-in name such as `task` hides a variable.
        const Value value = names_.variable(name);
        if (value.is_null() && names_.find(name) != Value()) return miss(path_to("$", name));
        found_.push_back({value, path_to("$", name)});
    }

    void descend(const Operand& parent, const Term& step) {
        const Value whole = parent.structure();
        const bool by_name = step.value.type() == Type::String;
        const bool by_index = step.value.is_number();
        if (whole.type() != Type::Json || (whole.is_list() ? by_name : by_index)) {
            if (lenient_) return;
            fail(Fault::Execution, "expected {}, found {}",
                 by_name ? fmt::format("an object that has {}", path_to(parent.path, step.value.text())) : "a list",
                 parent.describe());
        }
        if (by_name) return take_member(whole, parent.path, step.value.text());
        if (by_index) return take_element(whole, parent.path, step.value.number());
        const std::size_t first = found_.size();
        if (whole.is_list()) {
            for (std::int64_t index = 0; std::cmp_less(index, whole.size()); ++index) {
                take_element(whole, parent.path, index);
            }
        } else if (step.kind == Kind::Every) {
            for (const auto& [name, member] : whole.json().get_ref<const Json::object_t&>()) {
                found_.push_back({whole.part(member), path_to(parent.path, name)});
            }
        } else {
            found_.push_back(parent);
        }
        if (step.kind == Kind::Filter) sift(first, step.children.front());
    }

    void take_member(const Value& object, const std::string& path, const std::string& name) {
        const auto member = object.json().find(name);
        if (member == object.json().end()) return miss(path_to(path, name));
        found_.push_back({object.part(*member), path_to(path, name)});
    }

    void take_element(const Value& list, const std::string& path, std::int64_t index) {
        const auto size = static_cast<std::int64_t>(list.size());
        std::string own_path = fmt::format("{}[{}]", path, index);
        if (index < -size || index >= size) return miss(own_path);
        found_.push_back({list.at(static_cast<std::size_t>(index < 0 ? size + index : index)), std::move(own_path)});
    }

    void sift(std::size_t first, const Term& test) {
        const auto fails = [&](const Operand& element) {
            ItemNames names(names_, element);
            return !to_boolean(evaluate_term(test, names));
        };
        found_.erase(std::remove_if(found_.begin() + static_cast<std::ptrdiff_t>(first), found_.end(), fails),
                     found_.end());
    }

    void miss(const std::string& path) const {
        if (!lenient_) fail(Fault::Execution, "{} is missing", path);
    }

    Names& names_;
    bool lenient_;
    bool many_ = false;
    std::vector<Operand> found_;
};

}  // namespace

Value evaluate_path_term(const Term& term, Names& names) {
    if (term.kind == Kind::Field) return Walk(names, false).read(term).value;
    const std::string& name = term.value.text();
    std::vector<Operand> operands;
    operands.reserve(term.children.size());
    for (const Term& child : term.children) {
        operands.push_back(child.kind == Kind::Field ? Walk(names, name == path_operations::exists).read(child)
                                                     : Operand{evaluate_term(child, names), ""});
    }
    return run_path_operation(name, operands);
}

}  // namespace sluice::bpmn
