/// Follows the grammar in chapter 6 of the Java Object Serialization Specification.
#include "compat/importer/java_serialization.h"

#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <bit>
#include <cmath>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/value/decimal.h"
#include "bpmn/value/json_writer.h"
#include "runtime/store/postgres/query.h"

namespace sluice::importer {
namespace {

enum Tag : int {
    Null = 0x70,
    Reference,
    ClassDescription,
    Instance,
    String,
    Array,
    ShortBlock = 0x77,
    EndOfBlocks,
    LongBlock = 0x7A,
    LongString = 0x7C,
};
constexpr std::string_view stream_header("\xAC\xED\x00\x05", 4);
constexpr std::int64_t first_handle = 0x7E0000;
constexpr unsigned writes_itself = 1;
constexpr unsigned serializable = 2;
/// About as many as Decimal::max_digits take.
constexpr std::size_t longest_magnitude = 1600;

/// How a class keeps its data: in a field, or in the objects that it writes after its fields.
enum class Shape {
    Field,
    Elements,
    ElementsAfterComparator,
    Pairs,
    OneElement,
    OnePair,
    Vector,
    Immutable,
    Whole,
    Scaled
};

struct Form {
    Shape shape;
    std::string_view field = {};
    /// The type of the value, when the stream holds nothing else.
    Type type = Type::Json;
};

const std::map<std::string_view, Form> forms{
    {"java.lang.Boolean", {Shape::Field, "value"}},
    {"java.lang.Byte", {Shape::Field, "value", Type::Short}},
    {"java.lang.Short", {Shape::Field, "value", Type::Short}},
    {"java.lang.Integer", {Shape::Field, "value"}},
    {"java.lang.Long", {Shape::Field, "value", Type::Long}},
    {"java.lang.Float", {Shape::Field, "value"}},
    {"java.lang.Double", {Shape::Field, "value"}},
    {"java.math.BigInteger", {Shape::Whole, {}, Type::BigInteger}},
    {"java.math.BigDecimal", {Shape::Scaled, {}, Type::BigDecimal}},
    {"java.util.ArrayList", {Shape::Elements}},
    {"java.util.LinkedList", {Shape::Elements}},
    {"java.util.ArrayDeque", {Shape::Elements}},
    {"java.util.HashSet", {Shape::Elements}},
    {"java.util.LinkedHashSet", {Shape::Elements}},
    {"java.util.TreeSet", {Shape::ElementsAfterComparator}},
    {"java.util.concurrent.CopyOnWriteArrayList", {Shape::Elements}},
    {"java.util.Vector", {Shape::Vector}},
    {"java.util.Arrays$ArrayList", {Shape::Field, "a"}},
    {"java.util.HashMap", {Shape::Pairs}},
    {"java.util.LinkedHashMap", {Shape::Pairs}},
    {"java.util.TreeMap", {Shape::Pairs}},
    {"java.util.Hashtable", {Shape::Pairs}},
    {"java.util.CollSer", {Shape::Immutable}},
    {"java.util.Collections$EmptyList", {Shape::Elements}},
    {"java.util.Collections$EmptySet", {Shape::Elements}},
    {"java.util.Collections$EmptyMap", {Shape::Pairs}},
    {"java.util.Collections$SingletonList", {Shape::OneElement}},
    {"java.util.Collections$SingletonSet", {Shape::OneElement}},
    {"java.util.Collections$SingletonMap", {Shape::OnePair}},
    {"java.util.Collections$UnmodifiableList", {Shape::Field, "c"}},
    {"java.util.Collections$UnmodifiableSet", {Shape::Field, "c"}},
    {"java.util.Collections$UnmodifiableCollection", {Shape::Field, "c"}},
    {"java.util.Collections$UnmodifiableMap", {Shape::Field, "m"}},
};

void require(bool holds) {
    if (!holds) fail(Fault::Invalid, "The stream is not plain data");
}

template <typename T>
std::string json_of(const T& value) {
    return JsonWriter().value(value).take();
}

std::string json_of_real(double number) {
    require(std::isfinite(number));
    return json_of(number);
}

std::string list_of(std::span<const std::string> elements) {
    JsonWriter out;
    out.begin_array();
    for (const std::string& element : elements) out.raw(element);
    return out.end_array().take();
}

std::string map_of(std::span<const std::string> keys_and_values) {
    require(keys_and_values.size() % 2 == 0);
    std::string json = "{";
    for (std::size_t at = 0; at < keys_and_values.size(); at += 2) {
        require(keys_and_values[at].starts_with('"'));
        json.append(at == 0 ? "" : ",").append(keys_and_values[at]).append(":").append(keys_and_values[at + 1]);
    }
    return json + "}";
}

Decimal decimal_of(const std::string& text) {
    const std::optional<Decimal> number = Decimal::parse(text);
    require(number.has_value());
    return *number;
}

/// An object's fields and what it wrote after them, each as JSON.
struct Parts {
    std::map<std::string, std::string, std::less<>> fields;
    std::vector<std::string> written;

    [[nodiscard]] const std::string& operator[](std::string_view name) const {
        const auto found = fields.find(name);
        require(found != fields.end());
        return found->second;
    }
};

std::string whole_number(const Parts& parts) {
    const Json magnitude = parse_json(parts["magnitude"]);
    require(magnitude.size() <= longest_magnitude);
    Decimal number = decimal_of("0");
    for (const Json& byte : magnitude)
        number = number * decimal_of("256") + decimal_of(json_of(byte.get<int>() & 0xFF));
    return (parts["signum"] == "-1" ? -number : number).to_plain_string();
}

std::string used_part_of_vector(const Parts& parts) {
    Json elements = parse_json(parts["elementData"]);
    const auto count = parse_json(parts["elementCount"]).get<std::size_t>();
    require(elements.is_array() && count <= elements.size());
    elements.get_ref<Json::array_t&>().resize(count);
    return to_text(elements);
}

std::string assemble(const Form& form, const Parts& parts) {
    constexpr int immutable_map = 3;
    switch (form.shape) {
        case Shape::Field: return parts[form.field];
        case Shape::Elements: return list_of(parts.written);
        case Shape::ElementsAfterComparator:
            require(!parts.written.empty());
            return list_of(std::span(parts.written).subspan(1));
        case Shape::Pairs: return map_of(parts.written);
        case Shape::OneElement: return list_of(std::vector{parts["element"]});
        case Shape::OnePair: return map_of(std::vector{parts["k"], parts["v"]});
        case Shape::Vector: return used_part_of_vector(parts);
        case Shape::Immutable:
            return (parse_json(parts["tag"]).get<int>() & 0xFF) == immutable_map ? map_of(parts.written)
                                                                                 : list_of(parts.written);
        case Shape::Whole: return whole_number(parts);
        case Shape::Scaled: break;
    }
    return decimal_of(fmt::format("{}e{}", parts["intVal"], -std::int64_t{parse_json(parts["scale"]).get<int>()}))
        .to_string();
}

/// Gives each object as JSON text. Throws Error at the first thing that is not data.
class Reader {
public:
    explicit Reader(std::string_view stream) : rest_(stream) {}

    Value read() {
        require(take(stream_header.size()) == stream_header);
        std::string json = object(tag(), 0);
        require(rest_.empty());
        if (type_ == Type::BigDecimal) return Value::of_text(type_, decimal_of(json).to_string());
        const Json tree = parse_json(json);
        return type_ == Type::Json ? Value::of_json(tree) : Value::of_json(tree, type_);
    }

private:
    struct Class {
        std::string name;
        unsigned flags = 0;
        /// A type code and a name each.
        std::vector<std::pair<char, std::string>> fields;
        const Class* parent = nullptr;
        bool complete = false;
    };
    /// What the stream may refer back to. `json` is empty until the object is complete.
    struct Handle {
        std::string json;
        std::unique_ptr<Class> described;
    };

    std::string_view take(std::int64_t count) {
        require(count >= 0 && static_cast<std::size_t>(count) <= rest_.size());
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }
    /// Signed and big-endian, like PostgreSQL's.
    std::int64_t number(int width) { return runtime::store::Cell(take(width)).number(); }
    int tag() { return static_cast<int>(number(1) & 0xFF); }
    std::string_view short_text() { return take(number(2) & 0xFFFF); }

    const Handle& referred() {
        const std::int64_t index = number(4) - first_handle;
        require(index >= 0 && static_cast<std::size_t>(index) < handles_.size());
        return handles_[index];
    }

    std::string object(int kind, int depth) {
        require(depth <= max_serialized_depth);
        if (kind == Null) return "null";
        if (kind == Reference) {
            const std::string& json = referred().json;
            require(!json.empty() && (repeated_ += json.size()) <= max_repeated_bytes);
            return json;
        }
        if (kind == String || kind == LongString) {
            return handles_.emplace_back().json = string(kind == String ? short_text() : take(number(8)));
        }
        require(kind == Instance || kind == Array);
        const Class* of = description(depth);
        require(of != nullptr);
        Handle& handle = handles_.emplace_back();
        return handle.json = kind == Array ? array(*of, depth) : instance(*of, depth);
    }

    static std::string string(std::string_view modified_utf8) {
        const auto size = static_cast<std::int32_t>(modified_utf8.size());
        std::u16string units(size, u'\0');
        std::int32_t length = 0;
        UErrorCode status = U_ZERO_ERROR;
        u_strFromJavaModifiedUTF8WithSub(units.data(), size, &length, modified_utf8.data(), size, U_SENTINEL, nullptr,
                                         &status);
        require(U_SUCCESS(status) != 0);
        std::string text;
        return json_of(icu::UnicodeString(units.data(), length).toUTF8String(text));
    }

    /// Null at the top of a hierarchy.
    const Class* description(int depth) {
        const int kind = tag();
        if (kind == Null) return nullptr;
        if (kind == Reference) {
            const Class* known = referred().described.get();
            require(known && known->complete);
            return known;
        }
        require(kind == ClassDescription && depth <= max_serialized_depth);
        Class& read = *(handles_.emplace_back().described = std::make_unique<Class>());
        read.name = short_text();
        take(sizeof(std::int64_t));  // Its serialVersionUID.
        read.flags = tag();
        for (std::int64_t left = number(2); left > 0; --left) {
            const char code = static_cast<char>(tag());
            read.fields.emplace_back(code, short_text());
            if (code == 'L' || code == '[') object(tag(), depth + 1);
        }
        require((read.flags & serializable) != 0 && tag() == EndOfBlocks);
        read.parent = description(depth + 1);
        read.complete = true;
        return &read;
    }

    std::string value(char code, int depth) {
        switch (code) {
            case 'Z': return json_of(number(1) != 0);
            case 'B': return json_of(number(1));
            case 'S': return json_of(number(2));
            case 'I': return json_of(number(4));
            case 'J': return json_of(number(8));
            case 'D': return json_of_real(std::bit_cast<double>(number(8)));
            // By way of its digits, so that 0.1f stays 0.1.
            case 'F':
                return json_of_real(std::strtod(
                    fmt::format("{}", std::bit_cast<float>(static_cast<std::int32_t>(number(4)))).c_str(), nullptr));
            default: require(code == 'L' || code == '['); return object(tag(), depth + 1);
        }
    }

    std::string array(const Class& of, int depth) {
        // Bytes are a file or the like, except as the digits of a number.
        require(of.name.size() >= 2 && (of.name[1] != 'B' || in_whole_number_));
        JsonWriter out;
        out.begin_array();
        for (std::int64_t left = number(4); left > 0; --left) out.raw(value(of.name[1], depth));
        return out.end_array().take();
    }

    std::string instance(const Class& of, int depth) {
        const auto form = forms.find(of.name);
        require(form != forms.end());
        if (depth == 0) type_ = form->second.type;
        Parts parts;
        in_whole_number_ = form->second.shape == Shape::Whole;
        read_parts(of, parts, depth, 0);
        in_whole_number_ = false;
        return assemble(form->second, parts);
    }

    void read_parts(const Class& of, Parts& parts, int depth, int generation) {
        constexpr int deepest_hierarchy = 4;
        require(generation < deepest_hierarchy);
        if (of.parent) read_parts(*of.parent, parts, depth, generation + 1);
        for (const auto& [code, name] : of.fields) parts.fields[name] = value(code, depth);
        if ((of.flags & writes_itself) == 0) return;
        // The blocks hold only sizes and capacities.
        for (int kind = tag(); kind != EndOfBlocks; kind = tag()) {
            if (kind == ShortBlock || kind == LongBlock) {
                take(kind == ShortBlock ? tag() : number(4));
            } else {
                parts.written.push_back(object(kind, depth + 1));
            }
        }
    }

    std::string_view rest_;
    std::deque<Handle> handles_;
    std::size_t repeated_ = 0;
    bool in_whole_number_ = false;
    Type type_ = Type::Json;
};

}  // namespace

std::optional<Value> read_serialized(std::string_view stream) {
    try {
        return Reader(stream).read();
    } catch (const Error&) {
        return std::nullopt;
    } catch (const Json::type_error&) {
        return std::nullopt;
    }
}

}  // namespace sluice::importer
