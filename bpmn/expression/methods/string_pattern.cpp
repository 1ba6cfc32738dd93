// The methods of java.lang.String that take a regular expression.

#include "bpmn/expression/methods/string_pattern.h"

#include <re2/re2.h>

#include <array>
#include <vector>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Respells the two common things that RE2 writes differently from Java: characters by number, and named groups.
std::string respell(std::string_view java) {
    std::string pattern;
    while (!java.empty()) {
        std::size_t length = java.starts_with('\\') && java.size() > 1 ? 2 : 1;
        if (java.starts_with("\\u") && java.size() >= 6) {
            pattern += fmt::format("\\x{{{}}}", java.substr(2, 4));
            length = 6;
        } else if (java.starts_with("(?<") && !java.starts_with("(?<=") && !java.starts_with("(?<!")) {
            pattern += "(?P<";
            length = 3;
        } else {
            pattern += java.substr(0, length);
        }
        java.remove_prefix(length);
    }
    return pattern;
}

/// Steps through the matches of a call's first argument in its receiver.
class Matcher {
public:
    explicit Matcher(const Call& call) : Matcher(call.self(), call.text(0)) {}
    Matcher(const std::string& text, const std::string& pattern) : text_(text), pattern_(respell(pattern), RE2::Quiet) {
        if (!pattern_.ok()) {
            fail(Fault::Execution, "cannot use the regular expression {}: {}", quote(pattern), quote(pattern_.error()));
        }
        groups_.resize(static_cast<std::size_t>(pattern_.NumberOfCapturingGroups()) + 1);
    }

    [[nodiscard]] bool matches_whole() const { return RE2::FullMatch({text_.data(), text_.size()}, pattern_); }

    bool next() {
        if (from_ > text_.size() || !pattern_.Match({text_.data(), text_.size()}, from_, text_.size(), RE2::UNANCHORED,
                                                    groups_.data(), static_cast<int>(groups_.size()))) {
            return false;
        }
        from_ = end();
        // An empty match would be found again at the same place.
        if (groups_[0].empty() && from_ == text_.size()) {
            ++from_;
        } else if (groups_[0].empty()) {
            next_code_point(text_, from_);
        }
        return true;
    }

    [[nodiscard]] std::size_t start() const { return static_cast<std::size_t>(groups_[0].data() - text_.data()); }
    [[nodiscard]] std::size_t end() const { return start() + groups_[0].size(); }

    /// Appends a replacement, in which `$1` and `${name}` stand for groups and a backslash quotes what follows.
    void expand(std::string_view replacement, std::string& out) const {
        while (!replacement.empty()) {
            if (replacement.starts_with('$')) {
                replacement.remove_prefix(1);
                const re2::StringPiece group = groups_[take_group_number(replacement)];
                append_text(out, {group.data(), group.size()});
                continue;
            }
            if (replacement.starts_with('\\')) replacement.remove_prefix(1);
            if (replacement.empty()) fail(Fault::Execution, "the replacement ends in a backslash");
            append_text(out, replacement.substr(0, 1));
            replacement.remove_prefix(1);
        }
    }

private:
    std::size_t take_group_number(std::string_view& reference) const {
        const std::size_t close = reference.starts_with('{') ? reference.find('}') : std::string_view::npos;
        if (close != std::string_view::npos) {
            const std::string name(reference.substr(1, close - 1));
            const auto named = pattern_.NamedCapturingGroups().find(name);
            if (named == pattern_.NamedCapturingGroups().end()) {
                fail(Fault::Execution, "the regular expression has no group {}", quote(name));
            }
            reference.remove_prefix(close + 1);
            return static_cast<std::size_t>(named->second);
        }
        // As many digits as still name a group: with one group, `$10` is that group and a zero.
        std::size_t number = 0;
        std::size_t digits = 0;
        for (; digits < reference.size() && reference[digits] >= '0' && reference[digits] <= '9'; ++digits) {
            const std::size_t longer = number * 10 + static_cast<std::size_t>(reference[digits] - '0');
            if (longer >= groups_.size()) break;
            number = longer;
        }
        if (digits == 0) fail(Fault::Execution, "a '$' in the replacement names no group of the regular expression");
        reference.remove_prefix(digits);
        return number;
    }

    std::string_view text_;
    RE2 pattern_;
    std::vector<re2::StringPiece> groups_;
    std::size_t from_ = 0;
};

Value replace_matches(const Call& call, bool all) {
    const std::string_view text = call.self();
    const std::string replacement = call.text(1);
    Matcher matcher(call);
    std::string result;
    std::size_t copied = 0;
    for (bool more = true; more && matcher.next(); more = all) {
        append_text(result, text.substr(copied, matcher.start() - copied));
        matcher.expand(replacement, result);
        copied = matcher.end();
    }
    append_text(result, text.substr(copied));
    return Value::string(std::move(result));
}

/// A positive limit is the most parts wanted. With a limit of zero, empty parts at the end are dropped.
Value split_at_matches(const Call& call) {
    const std::string_view text = call.self();
    const std::int32_t limit = call.integer(1);
    Matcher matcher(call);
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    while ((limit <= 0 || std::ssize(parts) + 1 < limit) && matcher.next()) {
        if (matcher.end() == 0) continue;
        if (parts.size() + 1 == max_split_parts) {
            fail(Fault::Execution, "'split' would give more than {} parts", max_split_parts);
        }
        parts.push_back(text.substr(start, matcher.start() - start));
        start = matcher.end();
    }
    parts.push_back(text.substr(start));
    while (limit == 0 && start != 0 && !parts.empty() && parts.back().empty()) parts.pop_back();

    JsonWriter out;
    out.begin_array();
    for (const std::string_view part : parts) out.value(part);
    return Value::of_text(Type::Json, out.end_array().take());
}

constexpr auto methods = std::to_array<Method>({
    {"matches", 1, 1, [](const Call& call) { return Value::boolean(Matcher(call).matches_whole()); }},
    {"replaceAll", 2, 2, [](const Call& call) { return replace_matches(call, true); }},
    {"replaceFirst", 2, 2, [](const Call& call) { return replace_matches(call, false); }},
    {"split", 1, 2, split_at_matches},
});

}  // namespace

bool matches_whole(const std::string& text, const std::string& pattern) {
    return Matcher(text, pattern).matches_whole();
}

std::span<const Method> string_pattern_methods() { return methods; }

}  // namespace sluice::bpmn
