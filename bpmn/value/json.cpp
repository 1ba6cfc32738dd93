#include "bpmn/value/json.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/value/decimal.h"
#include "bpmn/value/json_verbatim.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"

namespace sluice {
namespace {

std::string significant_digits(std::string_view number) {
    std::string digits(number.substr(0, number.find_first_of("eE")));
    std::erase_if(digits, [](char c) { return c == '-' || c == '.'; });
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of('0'));
}

bool loses_digits(double number, std::string_view text) {
    if (text.size() <= std::numeric_limits<double>::digits10) return false;
    const bool integer = text.find_first_of(".eE") == std::string_view::npos;
    return integer || significant_digits(text) != significant_digits(format_double(number));
}

/// Builds a tree from the parser's events. Members wait on a stack until their container closes, because an
/// ordered_json object searches all its keys at each insertion, and copies whole subtrees when it grows.
class TreeBuilder {
public:
    explicit TreeBuilder(bool verbatim) : verbatim_(verbatim) {
        values_.reserve(few_keys);
        keys_.reserve(few_keys);
    }

    bool null() { return add(nullptr); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) { return add(number); }
    bool number_float(double number, const std::string& text) {
        // JSON text has no binary values, so that kind of node is free to hold digits.
        return verbatim_ || loses_digits(number, text) ? add(Json::binary({text.begin(), text.end()})) : add(number);
    }
    bool string(const std::string& text) { return add(text); }
    static bool binary(const Json::binary_t& /*bytes*/) { return false; }

    bool key(const std::string& name) {
        keys_.push_back(name);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool start_array(std::size_t /*size*/) { return open(); }

    bool end_array() {
        const auto first = close();
        Json::array_t array(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
        values_.erase(first, values_.end());
        return add(std::move(array));
    }

    bool end_object() {
        const auto first = close();
        const auto count = values_.end() - first;
        auto name = keys_.end() - count;
        Json::object_t object;
        object.reserve(static_cast<std::size_t>(count));
        std::map<std::string_view, Json*> index;
        for (auto value = first; value != values_.end(); ++value, ++name) {
            // A repeated key keeps its first place and takes its last value.
            if (count <= few_keys) {
                object[*name] = std::move(*value);
                continue;
            }
            Json*& member = index[*name];
            if (member == nullptr) member = &object.emplace_back(*name, nullptr).second;
            *member = std::move(*value);
        }
        keys_.erase(keys_.end() - count, keys_.end());
        values_.erase(first, values_.end());
        return add(std::move(object));
    }

    static bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        constexpr std::size_t longest_cause = 300;
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);  // The library's own error code.
        fail(Fault::Invalid, "Invalid JSON at byte {}: {}", position, printable(abbreviate(cause, longest_cause)));
    }

    Json take() { return std::move(values_.back()); }

private:
    static constexpr std::ptrdiff_t few_keys = 16;

    template <typename Content>
    bool add(Content&& content) {
        values_.emplace_back(std::forward<Content>(content));
        return true;
    }

    bool open() {
        if (starts_.size() == max_json_depth) {
            fail(Fault::Invalid, "Invalid JSON: nested more than {} deep{}", max_json_depth,
                 keys_.empty() ? "" : " under " + quote(keys_.front()));
        }
        starts_.push_back(std::ssize(values_));
        return true;
    }

    /// The first value of the container that has just ended.
    std::vector<Json>::iterator close() {
        const auto first = values_.begin() + starts_.back();
        starts_.pop_back();
        return first;
    }

    bool verbatim_;
    std::vector<Json> values_;
    std::vector<std::string> keys_;
    std::vector<std::ptrdiff_t> starts_;
};

void write(const Json& json, JsonWriter& out) {
    switch (json.type()) {
        case Json::value_t::object:
            out.begin_object();
            for (const auto& [name, member] : json.get_ref<const Json::object_t&>()) write(member, out.key(name));
            out.end_object();
            break;
        case Json::value_t::array:
            out.begin_array();
            for (const Json& element : json) write(element, out);
            out.end_array();
            break;
        case Json::value_t::string: out.value(json.get_ref<const std::string&>()); break;
        case Json::value_t::boolean: out.value(json.get<bool>()); break;
        case Json::value_t::number_integer: out.value(json.get<std::int64_t>()); break;
        case Json::value_t::number_unsigned: out.raw(std::to_string(json.get<std::uint64_t>())); break;
        case Json::value_t::number_float: out.value(json.get<double>()); break;
        case Json::value_t::binary: out.raw(long_number(json)); break;
        default: out.null();
    }
}

Json parse(std::string_view text, bool verbatim) {
    TreeBuilder builder(verbatim);
    Json::sax_parse(text.begin(), text.end(), &builder);
    return builder.take();
}

}  // namespace

Json parse_json(std::string_view text) { return parse(text, false); }

Json parse_json_verbatim(std::string_view text) { return parse(text, true); }

std::string to_text(const Json& json) {
    JsonWriter out;
    write(json, out);
    return out.take();
}

std::string_view long_number(const Json& json) {
    if (!json.is_binary()) return {};
    return {reinterpret_cast<const char*>(json.get_binary().data()), json.get_binary().size()};
}

}  // namespace sluice
