#include "runtime/approvals/people.h"

#include <algorithm>
#include <set>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/settings.h"
#include "runtime/engine/engine.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/state/identity.h"
#include "runtime/store/people.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t longest_name = 255;

void append(People& people, const People& more) { people.insert(people.end(), more.begin(), more.end()); }

Text superior_of_starter(Run& run, const Execution& token, int levels) {
    Text person = run.root.executions.find(run.root.id)->start_user;
    if (!person) person = run.root.instance_of(token).start_user;
    for (; person && levels > 0; --levels) {
        const auto managers = store::managers_of(run.command.database(), {*person});
        person = managers.empty() ? Text() : managers.begin()->second;
    }
    return person;
}

}  // namespace

People resolve(Run& run, const bpmn::Parties& parties, const Execution& token) {
    using enum bpmn::Party::Kind;
    People people;
    for (const bpmn::Party& party : parties) {
        if (party.kind == Starter || party.kind == Manager) {
            people.push_back(superior_of_starter(run, token, party.kind == Manager ? party.levels : 0).value_or(""));
            continue;
        }
        const Value names = evaluate(run, party.names, token);
        for (const std::string& name : bpmn::to_texts(names)) {
            if (names.type() == Type::Json && (name.starts_with('{') || name.starts_with('['))) {
                fail(Fault::Invalid, "Expected ids from {} at '{}', found {}", party.names.source(), token.node->id,
                     quote(name));
            }
            append(people,
                   party.kind == Group ? store::members_of(run.command.database(), name, token.tenant) : People{name});
        }
    }
    return distinct(std::move(people));
}

People administrators(const Run& run) {
    const People& named = run.command.engine().approvals->administrators;
    return named.empty() ? People{std::string(first_user)} : named;
}

People holders_of(Run& run, const Task& task) {
    if (task.assignee) return {*task.assignee};
    People people;
    for (const Link* link : run.root.links.of(task.id)) {
        if (link->type != "candidate") continue;
        append(people, link->user.empty() ? store::members_of(run.command.database(), link->group, task.tenant)
                                          : People{link->user});
    }
    return distinct(std::move(people));
}

People holders_below(Run& run, const Execution& execution) {
    People people;
    for (const Task* task : run.root.tasks.of(execution.id)) append(people, holders_of(run, *task));
    for (const Execution* child : run.root.executions.of(execution.id)) append(people, holders_below(run, *child));
    return distinct(std::move(people));
}

void require_holder_or_operator(Run& run, const Task& task) {
    const Text& user = run.command.user();
    if (!user || !task.assignee || task.assignee == user) return;
    const AccountPtr account = run.command.catalogue().account(*user);
    if (!account || !account->has(Privilege::Operator)) {
        fail(Fault::Forbidden, "The task '{}' is not with {}", task.id, quote(*user));
    }
}

People distinct(People people) {
    std::set<std::string> seen{""};
    std::erase_if(people, [&](const std::string& name) {
        if (utf16_length(name) > longest_name || printable(name) != name) {
            fail(Fault::Invalid, "Expected a user's id of up to {} characters without NUL, found {}", longest_name,
                 quote(name));
        }
        return !seen.insert(name).second;
    });
    return people;
}

People without(People people, const People& others) {
    std::erase_if(people, [&](const std::string& user) { return includes(others, user); });
    return people;
}

bool includes(const People& people, const Text& user) {
    return std::find(people.begin(), people.end(), user) != people.end();
}

}  // namespace sluice::runtime
