#include "bpmn/expression/path/literals.h"

#include <algorithm>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/string_pattern.h"
#include "bpmn/value/json_writer.h"

namespace sluice::bpmn {
namespace {

Value read_scalar(TokenReader& tokens) {
    const bool negative = tokens.accept("-");
    const Token& next = tokens.peek();
    if (next.kind != Token::Kind::Literal || (negative && !next.value.is_number())) {
        tokens.unexpected("a path, a number or a text in quotes");
    }
    const Token token = tokens.advance();
    if (!token.value.is_number()) return token.value;
    const Decimal number = to_decimal(Value::string(std::string(token.text)));
    return Value::of_text(Type::BigDecimal, (negative ? -number : number).to_string());
}

}  // namespace

Value read_literal(TokenReader& tokens) {
    if (!tokens.accept("[")) return read_scalar(tokens);
    JsonWriter out;
    out.begin_array();
    for (bool first = true; !tokens.accept("]"); first = false) {
        if (!first && !tokens.accept(",")) tokens.unexpected("',' or ']'");
        const Value element = read_scalar(tokens);
        if (element.is_number()) {
            out.raw(element.text());
        } else {
            element.write(out);
        }
    }
    return Value::of_text(Type::Json, out.end_array().take());
}

std::string read_pattern(std::string_view source, std::size_t& position) {
    const Token opening = read_token(source, position);
    if (!opening.is("/")) fail_syntax(source, opening.start, "expected a pattern such as /^A\\d+/i");
    bool ends_anchored = false;
    for (position = opening.end; position < source.size() && source[position] != '/'; ++position) {
        ends_anchored = source[position] == '$';
        if (source[position] == '\\') ++position;
    }
    if (position >= source.size()) fail_syntax(source, opening.start, "the pattern is never closed");
    const std::string_view body = source.substr(opening.end, position - opening.end);
    const std::size_t end = std::min(source.find_first_not_of("ims", ++position), source.size());
    const std::string_view flags = source.substr(position, end - position);
    position = end;

    // Whoever writes an anchor does not expect the other end to be anchored too.
    const std::string_view margin = body.starts_with('^') || ends_anchored ? "(?s:.*)" : "";
    std::string pattern = fmt::format("{0}(?{1}:{2}){0}", margin, flags, body);
    try {
        static_cast<void>(matches_whole("", std::string(body)));
    } catch (const Error& error) {
        fail_syntax(source, opening.start, error.what());
    }
    return pattern;
}

}  // namespace sluice::bpmn
