#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/settings.h"

namespace sluice::cli {

/// One thing that an operator can set, whether by flag, environment or file.
struct Setting {
    enum class Kind {
        Text,
        Secret,  ///< A text with no flag, because other users can read a command line.
        Path,    ///< In the file, relative to the file.
        Number,
        Switch,
        List,
    };

    /// The key in the file, from which the names of the flag and the variable follow.
    std::string_view name;
    Kind kind;
    /// What stands for the value in the help.
    std::string_view placeholder;
    std::string_view help;
    /// Stores one value, or adds it to a list. Throws Fault::Invalid, saying what was expected.
    void (*store)(Settings&, const std::string&);
};

[[nodiscard]] std::span<const Setting> all_settings();

/// What one source says about one setting.
struct Given {
    /// For messages: `--listen`, `SLUICE_LISTEN` or `sluice.toml:3: listen`.
    std::string origin;
    /// Exactly one, unless the setting is a list.
    std::vector<std::string> values;
};

}  // namespace sluice::cli
