#include "runtime/store/stored_value.h"

#include <sodium.h>

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "runtime/store/postgres/query.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t longest_text = 4000;
constexpr std::string_view long_string = "longString";

enum class Held { Nowhere, Number, NumberAndText, Real, Text };

struct Form {
    Type type;
    std::string_view name;
    Held held;
};

constexpr std::array forms{
    Form{Type::String, "string", Held::Text},
    Form{Type::Integer, "integer", Held::NumberAndText},
    Form{Type::Long, "long", Held::NumberAndText},
    Form{Type::Boolean, "boolean", Held::Number},
    Form{Type::Double, "double", Held::Real},
    Form{Type::Json, "json", Held::Text},
    Form{Type::Null, "null", Held::Nowhere},
    Form{Type::Short, "short", Held::NumberAndText},
    Form{Type::BigInteger, "biginteger", Held::Text},
    Form{Type::BigDecimal, "bigdecimal", Held::Text},
    Form{Type::Date, "date", Held::Number},
    Form{Type::Instant, "instant", Held::Number},
    Form{Type::LocalDate, "localdate", Held::Number},
    Form{Type::LocalDateTime, "localdatetime", Held::Number},
    Form{Type::Uuid, "uuid", Held::Text},
    Form{Type::Bytes, "bytes", Held::Text},
    Form{Type::Serializable, "serializable", Held::Text},
    Form{Type::String, long_string, Held::Text},
};

template <typename Key>
const Form& form_with(Key Form::*member, Key key) {
    const auto* found = std::find_if(forms.begin(), forms.end(), [&](const Form& form) { return form.*member == key; });
    if (found == forms.end()) fail(Fault::Execution, "A variable has a type that Sluice cannot store or read");
    return *found;
}

}  // namespace

std::string_view stored_name(Type type) { return form_with(&Form::type, type).name; }

bool is_large(const Value& value) {
    if (value.type() == Type::Bytes || value.type() == Type::Serializable) return true;
    if (form_with(&Form::type, value.type()).held != Held::Text) return false;
    const std::string& text = value.text();
    // PostgreSQL's text cannot hold a NUL.
    return (text.size() > longest_text && utf16_length(text) > longest_text) || text.find('\0') != std::string::npos;
}

StoredValue to_stored(const Value& value) {
    const Form& form = form_with(&Form::type, value.type());
    const bool large = is_large(value);
    StoredValue stored{std::string(large && value.type() == Type::String ? long_string : form.name)};
    if (value.is_collection()) stored.number = 1;
    if (large) return stored;
    switch (form.held) {
        case Held::Nowhere: break;
        case Held::NumberAndText: stored.text = std::to_string(value.number()); [[fallthrough]];
        case Held::Number: stored.number = value.number(); break;
        case Held::Real: stored.real = value.real(); break;
        case Held::Text: stored.text = value.text(); break;
    }
    return stored;
}

Value from_stored(StoredValue stored) {
    const Form& form = form_with(&Form::name, std::string_view(stored.type));
    switch (form.held) {
        case Held::Number:
        case Held::NumberAndText: return Value::of_number(form.type, stored.number.value_or(0));
        case Held::Real: return Value::real(stored.real.value_or(0));
        case Held::Text:
            return Value::of_text(form.type, std::move(stored.text).value_or("")).as_collection(stored.number == 1);
        case Held::Nowhere: break;
    }
    return {};
}

std::optional<int> search_hash(std::string_view name, const Value& value) {
    if (value.is_null() || value.type() == Type::Json || is_large(value)) return std::nullopt;
    std::string key(name);
    key += '\0';
    if (value.is_number()) {
        append(key, value.real() + 0.0);  // The sum turns -0.0 into 0.0.
    } else if (form_with(&Form::type, value.type()).held == Held::Text) {
        key += value.text();
    } else {
        append(key, value.number());
    }
    constexpr std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> no_key{};
    std::array<unsigned char, crypto_shorthash_siphash24_BYTES> hash{};
    crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char*>(key.data()), key.size(),
                               no_key.data());
    return Cell(std::string_view(reinterpret_cast<const char*>(hash.data()), 4)).as<int>();
}

}  // namespace sluice::runtime::store
