#pragma once

#include <string>
#include <vector>

#include "runtime/notices/templates.h"
#include "runtime/store/notices.h"

namespace sluice::runtime {

/// All that one message says to one person: a notice, or a digest of several.
struct Letter {
    std::string user;
    /// Its name is never empty, and is safe to show.
    store::Contact contact;
    /// Its first line is the subject.
    std::string text;
};

/// The fields of a notice as they are queued.
[[nodiscard]] std::string pack_fields(const NoticeFields& fields);

/// What the courier has taken, in each recipient's language. No field in it has more than one line.
[[nodiscard]] std::vector<Letter> letters_of(store::Database& database, const Id& courier,
                                             const NoticeSettings& settings);

}  // namespace sluice::runtime
