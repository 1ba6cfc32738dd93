#include "runtime/interpreter/objects.h"

#include <algorithm>
#include <array>

#include "bpmn/expression/members.h"
#include "bpmn/value/json_tree.h"
#include "runtime/interpreter/objects/methods.h"

namespace sluice::runtime {
namespace {

using objects::Methods;

class HolderObject : public Object {
public:
    HolderObject(Objects& objects, Holder holder) : objects_(objects), holder_(holder) {}

    Value property(std::string_view name) override {
        auto* getter = find(bpmn::accessor_name("get", name), 0);
        if (!getter) getter = find(bpmn::accessor_name("is", name), 0);
        if (!getter) fail(Fault::Execution, "{} has no property '{}'", kind(), name);
        return getter({objects_, objects_.run, holder_, {}});
    }

    Value call(std::string_view name, std::span<const Value> arguments) override {
        auto* method = find(name, arguments.size());
        if (!method) fail(Fault::Execution, "{} has no method '{}' with {} arguments", kind(), name, arguments.size());
        return method({objects_, objects_.run, holder_, arguments});
    }

    [[nodiscard]] bool has_method(std::string_view name) const override {
        return std::ranges::any_of(tables(), [&](const Methods* table) {
            const auto found = table->lower_bound({name, 0});
            return found != table->end() && found->first.first == name;
        });
    }

    [[nodiscard]] Holder holder() const { return holder_; }

private:
    [[nodiscard]] std::array<const Methods*, 2> tables() const {
        return {&objects::holder_methods(), holder_.task ? &objects::task_methods() : &objects::execution_methods()};
    }

    [[nodiscard]] std::string_view kind() const { return holder_.task ? "A task" : "An execution"; }

    [[nodiscard]] Methods::mapped_type find(std::string_view name, std::size_t arguments) const {
        for (const Methods* table : tables()) {
            if (const auto found = table->find({name, arguments}); found != table->end()) return found->second;
        }
        return nullptr;
    }

    Objects& objects_;
    Holder holder_;
};

class Record : public Object {
public:
    explicit Record(NamedValues fields) : fields_(std::move(fields)) {}

    Value property(std::string_view name) override { return call(bpmn::accessor_name("get", name), {}); }

    Value call(std::string_view name, std::span<const Value> arguments) override {
        const Value* field = read_by(name);
        if (!field || !arguments.empty()) fail(Fault::Execution, "The object has no method '{}'", name);
        return *field;
    }

    [[nodiscard]] bool has_method(std::string_view name) const override { return read_by(name) != nullptr; }

private:
    [[nodiscard]] const Value* read_by(std::string_view getter) const {
        for (const auto& [name, value] : fields_) {
            if (bpmn::accessor_name("get", name) == getter) return &value;
        }
        return nullptr;
    }

    NamedValues fields_;
};

bool is_same_tree(const Value& left, const Value& right) {
    if (left.type() != right.type()) return false;
    return left.type() == Type::Json ? &left.json() == &right.json()
                                     : left.type() == Type::Serializable && &left.text() == &right.text();
}

}  // namespace

/// The objects of a task that lies in another root.
struct Objects::Elsewhere {
    Elsewhere(Command& command, Root& root) : run(command, root), objects(run, {}) {}

    Run run;
    Objects objects;
};

Value Objects::of(Holder holder) {
    std::unique_ptr<Object>& object = holders_[&holder.id()];
    if (!object) object = std::make_unique<HolderObject>(*this, holder);
    return Value::object(*object);
}

Value Objects::execution_of(Holder holder) {
    const std::optional<Holder> execution = holder.task ? holder.outer(run.root) : holder;
    return execution ? of(*execution) : Value();
}

Value Objects::task(const Id& id) {
    if (const Task* own = run.root.tasks.find(id)) return of(*own);
    try {
        const Found<Task> found = run.command.task(id);
        return elsewhere_.emplace_back(std::make_shared<Elsewhere>(run.command, found.root))->objects.of(found.row);
    } catch (const Error& error) {
        if (error.fault() != Fault::NotFound) throw;
        return {};
    }
}

Value Objects::record(NamedValues fields) { return keep(std::make_unique<Record>(std::move(fields))); }

Value Objects::keep(std::unique_ptr<Object> object) { return Value::object(*others_.emplace_back(std::move(object))); }

std::optional<Holder> Objects::holder_of(const Value& value) const {
    const auto is_it = [&](const auto& entry) { return entry.second.get() == &value.object(); };
    if (value.type() != Type::Object || std::none_of(holders_.begin(), holders_.end(), is_it)) return std::nullopt;
    return static_cast<const HolderObject&>(value.object()).holder();
}

std::optional<Value> Objects::read(Holder holder, std::string_view name, Reach reach) {
    std::optional<Value> value = get_variable(run, holder, name, reach);
    if (!value || (value->type() != Type::Json && value->type() != Type::Serializable)) return value;
    const auto known =
        std::ranges::find_if(sources_, [&](const Source& source) { return is_same_tree(source.stored, *value); });
    if (known != sources_.end()) return known->value;
    // A loop that keeps setting and reading one variable must not pile up its earlier values.
    std::erase_if(sources_, [&](const Source& source) { return source.name == name && !is_current(source); });
    sources_.push_back({holder, std::string(name), reach, *value, *value});
    return value;
}

bool Objects::is_current(const Source& source) const {
    return is_same_tree(get_variable(run, source.holder, source.name, source.reach).value_or(Value()), source.stored);
}

Value Objects::whole_of(const Value& part) const {
    const auto found = std::find_if(sources_.rbegin(), sources_.rend(), [&](const Source& source) {
        return source.value.type() == Type::Json && route_to(source.value.json(), part.json()).has_value();
    });
    return found == sources_.rend() ? part : found->value;
}

void Objects::replace(const Value& whole, const Value& changed) {
    const auto found = std::find_if(sources_.rbegin(), sources_.rend(), [&](const Source& source) {
        return is_same_tree(source.value, whole) && is_current(source);
    });
    if (found == sources_.rend()) return;
    found->value = whole.type() == Type::Json ? changed.as_collection(whole.is_collection()) : changed;
    update_variable(run, found->holder, found->name, found->value, found->reach);
    found->stored = get_variable(run, found->holder, found->name, found->reach).value_or(Value());
}

void update_variable(Run& run, Holder holder, std::string_view name, const Value& value, Reach reach) {
    const std::optional<Value> present = get_variable(run, holder, name, reach);
    if (!present) return;
    Transients* transients = transients_holding(run, holder, name, reach);
    if (!transients || transients->find(name)->second != *present) return set_variable(run, holder, name, value, reach);
    transients->find(name)->second = value;
}

Transients* transients_holding(Run& run, Holder holder, std::string_view name, Reach reach) {
    for (std::optional<Holder> at = holder; at; at = reach == Reach::Local ? std::nullopt : at->outer(run.root)) {
        const auto values = run.transients.find(at->id());
        if (values != run.transients.end() && values->second.contains(name)) return &values->second;
    }
    return nullptr;
}

}  // namespace sluice::runtime
