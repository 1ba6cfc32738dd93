#include "bpmn/script/script.h"

#include <re2/re2.h>

#include "bpmn/script/javascript.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

std::optional<Script::Language> Script::language_named(std::string_view name) {
    static const RE2 javascript("(?i)((text|application)/)?(java|ecma)script|js|nashorn|graal\\.js");
    if (name.empty() || to_lower(name) == "juel") return Language::Juel;
    return RE2::FullMatch(std::string(name), javascript) ? std::optional(Language::JavaScript) : std::nullopt;
}

Script::Script(Language written_in, std::string_view text) : language(written_in), source(text) {
    if (language == Language::Juel) {
        expression = Expression(source);
        return;
    }
    static const RE2 word(R"(([\w$\pL]+))");
    re2::StringPiece rest(source);
    for (std::string found; RE2::FindAndConsume(&rest, word, &found);) words.insert(found);
}

Script::Outcome Script::run(Names& names, const ScriptLimits& limits) const {
    if (language == Language::JavaScript) return run_javascript(*this, names, limits);
    return {expression.evaluate(names), {}};
}

}  // namespace sluice::bpmn
