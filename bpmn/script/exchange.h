#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/script/duktape_options.h"
#include "bpmn/script/script.h"

namespace sluice::bpmn {

/// Carries values between the engine and one run of a script. Null, booleans, numbers and strings cross as themselves.
/// Anything else crosses as a parcel, which library/bridge.js unpacks and packs: `{date: milliseconds}`,
/// `{json: text}`, or `{handle: number}` for a value that is kept here. JSON goes in with both of the last two.
class Exchange {
public:
    /// A value as it left the script. Taking it calls Duktape, whose errors no C++ handler may catch; reading it
    /// throws the engine's errors, which may not reach Duktape. So these are two steps.
    struct Parcel {
        enum class Form { Null, Boolean, Number, String, Date, Json, Handle };
        Form form = Form::Null;
        double number = 0;
        std::string text = {};
    };

    Exchange(const Script& script, const ScriptLimits& limits) : script_(script), limits_(limits) {}

    void push(duk_context* context, const Value& value);
    [[nodiscard]] static Parcel take(duk_context* context, duk_idx_t index);
    /// Throws Fault::Execution for what no variable can hold.
    [[nodiscard]] Value read(const Parcel& parcel);

    /// Whether so much has crossed that the engine, which may keep all of it, should accept no more.
    [[nodiscard]] bool is_exhausted() const;

private:
    [[nodiscard]] Value read_number(double number) const;
    [[nodiscard]] std::size_t handle_of(const Value& value);

    const Script& script_;
    const ScriptLimits& limits_;
    std::vector<Value> handles_;
    /// One tree has one handle, so that the script sees one object however often it reads a variable.
    std::map<const Json*, std::size_t> trees_;
    std::map<double, Value> numbers_;
    std::size_t crossed_ = 0;
};

/// Duktape holds a character beyond 16 bits as two surrogates, each encoded by itself.
void push_text(duk_context* context, std::string_view text);
[[nodiscard]] std::string from_script_text(std::string_view text);

}  // namespace sluice::bpmn
