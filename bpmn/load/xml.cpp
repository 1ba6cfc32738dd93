#include "bpmn/load/xml.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <pugixml.hpp>
#include <unordered_map>
#include <unordered_set>

#include "bpmn/load/escaped_ids.h"
#include "bpmn/load/limits.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Turns offsets into line numbers. Offsets must not decrease, so that a whole file costs one pass.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    int line_at(std::size_t offset) {
        for (; offset_ < std::min(offset, text_.size()); ++offset_) {
            const char letter = text_[offset_];
            if (letter == '\n' || (letter == '\r' && text_.substr(offset_ + 1, 1) != "\n")) ++line_;
        }
        return line_;
    }

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    int line_ = 1;
};

std::string encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    const std::string_view start = trim(bytes.substr(0, bytes.find('>') + 1));
    if (!start.starts_with("<?xml")) return "UTF-8";
    pugi::xml_document head;
    head.load_buffer(start.data(), start.size(), pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
    const std::string declared = head.first_child().attribute("encoding").value();
    // A declaration that was legible byte by byte is not in UTF-16, though .NET's string writers say so.
    return declared.empty() || to_upper(declared).starts_with("UTF-16") ? "UTF-8" : declared;
}

std::string_view syntax_fault(std::string_view text, const pugi::xml_parse_result& parsed) {
    if (trim(text).empty()) return "the file is empty";
    const std::string_view read = text.substr(0, static_cast<std::size_t>(parsed.offset) + 2);
    const std::size_t tag = read.rfind('<');
    // Text copied from a web page has these, and no editor shows them.
    const bool has_no_break_space = tag != std::string_view::npos && read.find("\u00A0", tag) != std::string_view::npos;
    return has_no_break_space ? "a tag holds a no-break space (U+00A0); use plain spaces" : parsed.description();
}

Space space_named(std::string_view uri) {
    if (uri.empty()) return Space::None;
    if (uri == "http://www.omg.org/spec/BPMN/20100524/MODEL") return Space::Bpmn;
    if (uri == "http://www.omg.org/spec/BPMN/20100524/DI") return Space::Diagram;
    if (uri == "urn:sluice:bpmn") return Space::Sluice;
    const bool vendor = uri == "http://flowable.org/bpmn" || uri == "http://activiti.org/bpmn" ||
                        uri == "http://camunda.org/schema/1.0/bpmn";
    return vendor ? Space::Vendor : Space::Foreign;
}

using BindingPtr = std::shared_ptr<const Binding>;

BindingPtr binding_of(std::string_view prefix, std::string_view uri) {
    return std::make_shared<const Binding>(Binding{space_named(uri), std::string(prefix), std::string(uri)});
}

/// The prefix that an `xmlns` attribute declares, which is empty for the default namespace.
std::optional<std::string_view> declared_prefix(std::string_view attribute) {
    if (attribute == "xmlns") return "";
    if (attribute.starts_with("xmlns:")) return local_part(attribute);
    return std::nullopt;
}

/// Copies pugixml's tree, adding what pugixml leaves out: namespaces, lines and some rules of well-formedness.
class TreeBuilder {
public:
    explicit TreeBuilder(std::string_view text) : lines_(text) {}

    void copy(pugi::xml_node from, Element& to, int depth) {
        to.line = lines_.line_at(static_cast<std::size_t>(from.offset_debug()));
        if (depth > max_xml_depth) {
            throw XmlError(to.line, fmt::format("elements are nested more than {} deep", max_xml_depth));
        }
        for (const pugi::xml_attribute attribute : from.attributes()) {
            if (const auto prefix = declared_prefix(attribute.name())) {
                bindings_[*prefix].push_back(binding_of(*prefix, trim(attribute.value())));
            }
        }
        to.binding = resolve(from.name(), bindings_[""].back(), to.line);
        to.space = to.binding->space;
        to.name = local_part(from.name());
        copy_attributes(from, to);
        copy_content(from, to, depth);
        for (const pugi::xml_attribute attribute : from.attributes()) {
            if (const auto prefix = declared_prefix(attribute.name())) bindings_[*prefix].pop_back();
        }
    }

private:
    void copy_attributes(pugi::xml_node from, Element& to) {
        std::unordered_set<std::string_view> seen;
        for (const pugi::xml_attribute attribute : from.attributes()) {
            const std::string_view name = attribute.name();
            if (!seen.insert(name).second) {
                throw XmlError(to.line, fmt::format("<{}> has the attribute {} twice", from.name(), name));
            }
            if (seen.size() > max_xml_attributes) {
                throw XmlError(to.line, fmt::format("an element has more than {} attributes", max_xml_attributes));
            }
            if (declared_prefix(name)) continue;
            const BindingPtr binding = resolve(name, bindings_[""].front(), to.line);
            to.attributes.push_back(
                {binding->space, std::string(local_part(name)), checked(attribute.value(), to.line), binding});
        }
    }

    void copy_content(pugi::xml_node from, Element& to, int depth) {
        const auto is_element = [](pugi::xml_node node) { return node.type() == pugi::node_element; };
        // Children point at their parent, so none may move once it is filled.
        to.children.reserve(static_cast<std::size_t>(std::count_if(from.begin(), from.end(), is_element)));
        std::string text;
        for (const pugi::xml_node inner : from.children()) {
            if (is_element(inner)) {
                to.children.emplace_back().parent = &to;
                copy(inner, to.children.back(), depth + 1);
            } else {
                text += inner.value();
            }
        }
        to.text = checked(trim(text), to.line);
    }

    BindingPtr resolve(std::string_view name, const BindingPtr& unprefixed, int line) {
        const std::size_t colon = name.find(':');
        if (colon == std::string_view::npos) return unprefixed;
        const std::vector<BindingPtr>& bound = bindings_[name.substr(0, colon)];
        if (bound.empty()) {
            throw XmlError(line, fmt::format("{} needs a declaration of xmlns:{}", name, name.substr(0, colon)));
        }
        return bound.back();
    }

    static std::string checked(std::string_view text, int line) {
        if (!is_utf8(text)) throw XmlError(line, "a character reference names no Unicode character");
        return std::string(text);
    }

    LineCounter lines_;
    /// By prefix, the declarations in force, innermost last.
    std::unordered_map<std::string_view, std::vector<BindingPtr>> bindings_{
        {"", {binding_of("", "")}}, {"xml", {binding_of("xml", "http://www.w3.org/XML/1998/namespace")}}};
};

}  // namespace

std::string to_utf8(std::string_view bytes) {
    const std::string encoding = encoding_of(bytes);
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw XmlError(1, fmt::format("the encoding '{}' is unknown; save the file as UTF-8", encoding));
    }
    const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
    std::string source(bytes);
    std::string text(3 * source.size(), '\0');
    char* in = source.data();
    char* out = text.data();
    std::size_t unread = source.size();
    std::size_t room = text.size();
    iconv(converter.get(), &in, &unread, &out, &room);
    text.resize(text.size() - room);
    if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
        throw XmlError(LineCounter(text).line_at(nul),
                       "the text holds a NUL character: it is damaged, or is UTF-16 with no byte order mark");
    }
    if (unread > 0) {
        throw XmlError(LineCounter(text).line_at(text.size()),
                       fmt::format("the text is not valid {}; save the file as UTF-8, or name its real encoding as in "
                                   "<?xml version=\"1.0\" encoding=\"GBK\"?>",
                                   encoding));
    }
    return text;
}

std::unique_ptr<Element> parse_xml(std::string_view bytes) {
    if (bytes.size() > max_model_bytes) {
        throw XmlError(1, fmt::format("the file is larger than {} MiB", max_model_bytes / mebibyte));
    }
    const std::string text = to_utf8(bytes);
    if (static_cast<std::size_t>(std::count(text.begin(), text.end(), '<')) > max_xml_tags) {
        throw XmlError(1, fmt::format("the file has more than {} tags", max_xml_tags));
    }
    const auto error_at = [&](std::ptrdiff_t offset, const std::string& message) {
        return XmlError(LineCounter(text).line_at(static_cast<std::size_t>(offset)), message);
    };

    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (!parsed) {
        throw error_at(parsed.offset, fmt::format("the XML is not well-formed: {}", syntax_fault(text, parsed)));
    }
    const pugi::xml_node top = document.document_element();
    for (const pugi::xml_node node : document.children()) {
        // pugixml expands no declared entity, so a reference to one would be misread as plain text.
        if (node.type() == pugi::node_doctype && std::string_view(node.value()).find("<!ENTITY") != std::string::npos) {
            throw error_at(node.offset_debug(), "a DOCTYPE may not declare entities");
        }
        if (node.type() == pugi::node_element && node != top) {
            throw error_at(node.offset_debug(), "the XML is not well-formed: it has a second root element");
        }
    }
    auto root = std::make_unique<Element>();
    TreeBuilder(text).copy(top, *root, 1);
    unescape_ids(*root);
    return root;
}

}  // namespace sluice::bpmn
