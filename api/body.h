#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/state/rows.h"

namespace sluice::api {

using runtime::Text;

/// A JSON object in a request. A missing member reads like null. Each function throws Fault::Invalid, naming the
/// member, if it holds something else than is asked for.
class Body {
public:
    /// An empty text is an empty object.
    explicit Body(std::string_view text);
    /// For a body that is an array of objects.
    static std::vector<Body> array(std::string_view text);

    /// Also if it is null.
    [[nodiscard]] bool has(std::string_view name) const;
    /// A number or Boolean is taken as text.
    [[nodiscard]] Text text(std::string_view name) const;
    [[nodiscard]] std::string required_text(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const;
    [[nodiscard]] std::optional<int> integer(std::string_view name) const;
    [[nodiscard]] runtime::MaybeTime time(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
    [[nodiscard]] std::vector<Body> objects(std::string_view name) const;
    [[nodiscard]] Value value(std::string_view name) const;
    [[nodiscard]] Value value(std::string_view name, Type type) const;
    [[nodiscard]] std::vector<std::pair<std::string, Value>> members() const;

private:
    Body(std::shared_ptr<const Json> document, const Json& object);
    [[nodiscard]] const Json* find(std::string_view name) const;
    static std::vector<Body> elements(const std::shared_ptr<const Json>& document, const Json& array,
                                      std::string_view name);

    std::shared_ptr<const Json> document_;
    const Json* object_;
};

}  // namespace sluice::api
