#include "bpmn/script/script.h"

#include <re2/re2.h>

#include "bpmn/embedded.h"
#include "bpmn/script/javascript.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

namespace {

bool uses_java_classes(const std::string& source) {
    static const RE2 importer(R"(\b(importPackage|importClass|JavaImporter|Java\.extend)\b)");
    static const RE2 qualified(
        R"((?:\b(?:Packages|javax?|jakarta|org|com|cn|net|io)\.|Java\.type\(\s*['"])(?:[a-z_]\w*\.)*([A-Z]\w*))");
    static const std::string_view stand_ins = embedded::script_library().at("java.js");
    re2::StringPiece rest(source);
    for (std::string name; RE2::FindAndConsume(&rest, qualified, &name);) {
        if (!RE2::PartialMatch(std::string(stand_ins), "[ {]" + name + ": ")) return true;
    }
    return RE2::PartialMatch(source, importer);
}

}  // namespace

Script::Language Script::language_named(std::string_view name) {
    static const RE2 javascript("(?i)((text|application)/)?(java|ecma)script|js|nashorn|graal\\.js");
    if (name.empty() || to_lower(name) == "juel") return Language::Juel;
    return RE2::FullMatch(std::string(name), javascript) ? Language::JavaScript : Language::Other;
}

Script::Script(std::string_view written_in, std::string_view text)
    : language(language_named(written_in)),
      language_name(language == Language::JavaScript ? "javascript" : to_lower(written_in)),
      source(text) {
    needs_java = language == Language::Other || (language == Language::JavaScript && uses_java_classes(source));
    if (language == Language::Juel) expression = Expression(source);
    if (language != Language::JavaScript) return;
    static const RE2 word(R"(([\w$\pL]+))");
    re2::StringPiece rest(source);
    for (std::string found; RE2::FindAndConsume(&rest, word, &found);) words.insert(found);
}

Script::Outcome Script::run(Names& names, const ScriptLimits& limits) const {
    if (language == Language::Juel) return {expression.evaluate(names), {}};
    if (std::optional<Value> result = names.run_in_java(*this)) return {*std::move(result), {}};
    if (language == Language::JavaScript) return run_javascript(*this, names, limits);
    throw NeedsBridge(language_name);
}

}  // namespace sluice::bpmn
