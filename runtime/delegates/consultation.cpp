#include "runtime/delegates/consultation.h"

#include <nlohmann/json.hpp>

#include "runtime/behaviours/task_fields.h"

namespace sluice::runtime {
namespace {

/// Ends a callee that itself keeps changing, by a request of its own, what it reads.
constexpr int most_repeats = 100;

std::string site_for(Run& run, Holder holder, std::string_view callee) {
    const std::optional<Holder> token = holder.task ? holder.outer(run.root) : holder;
    return fmt::format("{} {}", token ? site_of(run, *token->execution) : holder.id(), callee);
}

}  // namespace

Consultation::Consultation(Run& run, Holder holder, std::string_view callee)
    : command_(run.command), name_(command_.name_call(site_for(run, holder, callee))) {}

Json Consultation::ask(Call call, const Grounds& grounds) {
    ++asked_;
    // The digest is kept with the answer, so that both survive a suspension.
    const std::string_view kept =
        command_.call_outside(name_, [call = std::move(call), grounds](const std::string& key) {
            const std::string answer = call(key);
            return digest(grounds(parse_json(answer))) + " " + answer;
        });
    const std::size_t space = kept.find(' ');
    Json answer = parse_json(kept.substr(space + 1));
    if (kept.substr(0, space) != digest(grounds(answer))) start_again();
    return answer;
}

bool Consultation::is_answered() const { return command_.answers().contains(fmt::format("{}#{}", name_, asked_)); }

void Consultation::start_again() {
    if (dialogue().repeats >= most_repeats) {
        fail(Fault::Conflict, "'{}' was called {} times, and each time a variable that it read changed meanwhile",
             name_.substr(0, name_.rfind('#')), most_repeats);
    }
    command_.call_again(name_);
}

}  // namespace sluice::runtime
