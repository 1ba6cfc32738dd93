// String.formatted, with the conversions s, S, b, d, x, X, f, n and %.

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// `%[position$][flags][width][.precision]conversion`.
struct Specifier {
    std::string position;
    std::string flags;
    std::string width;
    std::string precision;
    char conversion = '\0';

    [[nodiscard]] bool has(char flag) const { return flags.find(flag) != std::string::npos; }
};

[[noreturn]] void refuse(const Specifier& specifier, const Value& argument) {
    fail(Fault::Execution, "cannot format {} with %{}", describe(argument), specifier.conversion);
}

bool is_whole(const Value& value) {
    return value.is_number() && value.type() != Type::Double && value.type() != Type::BigDecimal;
}

/// Adds the sign and the commas that the flags ask for.
std::string decorate(const Specifier& specifier, std::string number) {
    const bool negative = number.starts_with('-');
    std::size_t group = std::min(number.find('.'), number.size());
    while (specifier.has(',') && group > (negative ? 4U : 3U)) {
        group -= 3;
        number.insert(group, 1, ',');
    }
    return specifier.has('+') && !negative ? "+" + number : number;
}

std::string fixed_point(const Specifier& specifier, const Value& number) {
    if (!number.is_number() || is_whole(number)) refuse(specifier, number);
    // Java rounds the digits that it would print, not the binary fraction: 0.15 becomes 0.2.
    const std::optional<Decimal> digits = Decimal::parse(number.to_string());
    if (!digits) return number.to_string();
    const int places = specifier.precision.empty() ? 6 : std::stoi(specifier.precision);
    return decorate(specifier, digits->rounded(places).to_plain_string());
}

std::string hexadecimal(const Specifier& specifier, const Value& number) {
    const auto bits = static_cast<std::uint64_t>(number.number());
    switch (number.type()) {
        case Type::Short: return fmt::format("{:x}", static_cast<std::uint16_t>(bits));
        case Type::Integer: return fmt::format("{:x}", static_cast<std::uint32_t>(bits));
        case Type::Long: return fmt::format("{:x}", bits);
        default: refuse(specifier, number);
    }
}

std::string cut(const Specifier& specifier, std::string text) {
    if (specifier.precision.empty()) return text;
    std::size_t end = 0;
    for (int left = std::stoi(specifier.precision); left > 0 && end < text.size(); --left) next_code_point(text, end);
    return text.erase(end);
}

std::string convert(const Specifier& specifier, const Value& argument) {
    if (argument.is_null()) return specifier.conversion == 'b' ? "false" : "null";
    switch (specifier.conversion) {
        case 's': return cut(specifier, argument.to_string());
        case 'S': return to_upper(cut(specifier, argument.to_string()));
        case 'b': return argument.type() == Type::Boolean ? argument.to_string() : "true";
        case 'x': return hexadecimal(specifier, argument);
        case 'X': return to_upper(hexadecimal(specifier, argument));
        case 'f': return fixed_point(specifier, argument);
        default:
            if (!is_whole(argument)) refuse(specifier, argument);
            return decorate(specifier, argument.to_string());
    }
}

std::string pad(const Specifier& specifier, std::string text) {
    const std::size_t width = specifier.width.empty() ? 0 : std::stoul(specifier.width);
    const std::size_t missing = width - std::min(width, utf16_length(text));
    if (specifier.has('-')) return text.append(missing, ' ');
    if (!specifier.has('0')) return text.insert(0, missing, ' ');
    return text.insert(text.starts_with('-') || text.starts_with('+') ? 1 : 0, missing, '0');
}

Value formatted(const Call& call) {
    static const RE2 syntax(R"(%(?:([1-9]\d{0,5})\$)?([-+0,]*)([1-9]\d{0,5})?(?:\.(\d{1,6}))?([sSbdxXfn%]))");
    std::string result;
    std::size_t used = 0;
    for (re2::StringPiece rest(call.self()); !rest.empty();) {
        if (const std::size_t plain = std::min(rest.find('%'), rest.size()); plain > 0) {
            append_text(result, {rest.data(), plain});
            rest.remove_prefix(plain);
            continue;
        }
        Specifier next;
        if (!RE2::Consume(&rest, syntax, &next.position, &next.flags, &next.width, &next.precision, &next.conversion)) {
            fail(Fault::Execution, "unknown format specifier at {}", quote({rest.data(), rest.size()}));
        }
        if (next.conversion == 'n' || next.conversion == '%') {
            append_text(result, next.conversion == 'n' ? "\n" : "%");
            continue;
        }
        const std::size_t position = next.position.empty() ? ++used : std::stoul(next.position);
        if (position > call.arguments.size()) fail(Fault::Execution, "the format needs argument {}", position);
        append_text(result, pad(next, convert(next, call.arguments[position - 1])));
    }
    return Value::string(std::move(result));
}

constexpr auto methods = std::to_array<Method>({{"formatted", 0, Method::any_number, formatted}});

}  // namespace

std::span<const Method> string_format_methods() { return methods; }

}  // namespace sluice::bpmn
