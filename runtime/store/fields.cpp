#include "runtime/store/fields.h"

#include "bpmn/value/text.h"

namespace sluice::runtime::store {

void Fields::describe(std::string_view prefix, std::string_view expression) {
    std::string& select = description_->select;
    select.append(select.empty() ? "" : ", ").append(prefix).append(expression);
}

void Fields::check_text(std::string_view column, std::string_view text, std::size_t limit) {
    if (limit == 0) return;
    if (text.size() > limit && utf16_length(text) > limit) {
        fail(Fault::Invalid, "The text '{}' is too long for {}, which holds {} characters", abbreviate(text, 40),
             to_upper(column), limit);
    }
    if (text.find('\0') != std::string_view::npos) {
        fail(Fault::Invalid, "The text for {} holds a NUL character", to_upper(column));
    }
}

}  // namespace sluice::runtime::store
