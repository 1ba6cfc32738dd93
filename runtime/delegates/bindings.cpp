#include "runtime/delegates/bindings.h"

#include <fmt/core.h>

namespace sluice::runtime {

const Binding* Bindings::of_class(std::string_view name) const {
    auto found = classes.find(name);
    for (std::size_t dot = name.rfind('.'); found == classes.end() && dot != std::string_view::npos;
         dot = name.rfind('.')) {
        name = name.substr(0, dot);
        found = classes.find(fmt::format("{}.*", name));
    }
    return found == classes.end() ? nullptr : &found->second;
}

const Binding* Bindings::of_bean(std::string_view name) const {
    const auto found = beans.find(name);
    return found == beans.end() ? nullptr : &found->second;
}

std::string how_to_bind(std::string_view table, std::string_view name) {
    return fmt::format(
        "To run it, attach the Java bridge (--java-bridge or --java-bridge-address), or add a line such as "
        "\"{}\" = {{ url = \"http://...\" }} under [{}] in the file that --bindings names",
        name, table);
}

}  // namespace sluice::runtime
