#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/notices/settings.h"

/// The words of notices.
namespace sluice::runtime {

/// What a template's `{name}` stands for.
using NoticeFields = std::map<std::string, std::string>;

/// The events that a notice can tell of.
[[nodiscard]] std::vector<std::string_view> notice_events();

/// Throws Fault::Invalid unless the language, the template's name and its fields are all known.
void check_template(std::string_view language, std::string_view name, const std::string& text);

/// The templates of one language: the operator's, or else the built-in ones.
class Wording {
public:
    /// `language` is a person's choice, such as `zh-CN`. For any that is not known, the settings decide.
    Wording(const NoticeSettings& settings, std::string_view language);

    /// A line whose fields are all empty is left out. What a field holds is never read as a template.
    [[nodiscard]] std::string fill(std::string_view name, const NoticeFields& fields) const;
    /// The event's template, whose first line is the subject. If it has no other, `details` follows.
    [[nodiscard]] std::string notice(std::string_view event, const NoticeFields& fields) const;

private:
    [[nodiscard]] std::string_view text_of(std::string_view name) const;

    const NoticeSettings& settings_;
    std::string language_;
};

}  // namespace sluice::runtime
