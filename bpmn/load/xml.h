#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::bpmn {

/// The namespaces that the loader tells apart. `Vendor` is any of Flowable's, Activiti's and Camunda's.
enum class Space { None, Bpmn, Diagram, Vendor, Sluice, Foreign };

/// An `xmlns` declaration.
struct Binding {
    Space space = Space::None;
    std::string prefix, uri;
};

struct Attribute {
    Space space = Space::None;
    std::string name;
    std::string value;
    /// Never null.
    std::shared_ptr<const Binding> binding;
};

/// An XML element with its namespaces resolved. Names have no prefix, and all text is valid UTF-8.
struct Element {
    Space space = Space::None;
    int line = 0;
    std::string name;
    /// The character data directly inside, trimmed.
    std::string text;
    /// Never null.
    std::shared_ptr<const Binding> binding;
    const Element* parent = nullptr;
    std::vector<Attribute> attributes;
    std::vector<Element> children;

    /// Whether this is BPMN's element of that name.
    [[nodiscard]] bool is(std::string_view tag) const { return space == Space::Bpmn && name == tag; }

    [[nodiscard]] std::optional<std::string> find(Space in, std::string_view attribute) const;
    /// The attribute with no namespace, or else with a vendor's: Flowable takes either for many of them.
    [[nodiscard]] std::optional<std::string> find(std::string_view attribute) const;
    /// As `find`, but trimmed, and empty if absent.
    [[nodiscard]] std::string get(std::string_view attribute) const;
    [[nodiscard]] bool has(std::string_view attribute) const { return !get(attribute).empty(); }
    /// `true` or `1`, `false` or `0`, in any case; `fallback` for anything else.
    [[nodiscard]] bool flag(std::string_view attribute, bool fallback = false) const;
    /// The id that an attribute refers to, without the prefix that XML Schema allows before it.
    [[nodiscard]] std::string reference(std::string_view attribute) const;

    [[nodiscard]] std::vector<const Element*> all(std::string_view tag, Space in = Space::Bpmn) const;
    /// The first such child, or null.
    [[nodiscard]] const Element* child(std::string_view tag, Space in = Space::Bpmn) const;
    /// Empty if there is no such child.
    [[nodiscard]] std::string child_text(std::string_view tag, Space in = Space::Bpmn) const;

    /// The same three for what stands in `extensionElements`.
    [[nodiscard]] std::vector<const Element*> extensions(std::string_view tag, Space in = Space::Vendor) const;
    [[nodiscard]] const Element* extension(std::string_view tag, Space in = Space::Vendor) const;
    [[nodiscard]] std::string extension_text(std::string_view tag) const;

    /// Calls `visit` for this element and all below it, in document order.
    template <typename Visit>
    void walk(const Visit& visit) const {
        visit(*this);
        for (const Element& inner : children) inner.walk(visit);
    }
};

/// A file that cannot be read as XML at all.
struct XmlError : std::runtime_error {
    XmlError(int at, const std::string& message) : std::runtime_error(message), line(at) {}
    int line;
};

/// The root element of a file, read in the encoding that its byte order mark or declaration names, or else in UTF-8.
/// Never reads anything but `bytes`. Throws XmlError, also past the limits.
[[nodiscard]] std::unique_ptr<Element> parse_xml(std::string_view bytes);

/// The text of a file, read in that same encoding. Throws XmlError.
[[nodiscard]] std::string to_utf8(std::string_view bytes);

/// The part of a qualified name after its prefix.
[[nodiscard]] inline std::string_view local_part(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace sluice::bpmn
