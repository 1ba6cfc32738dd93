#include "bpmn/templates/document.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bpmn/load/finding.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/xml.h"
#include "bpmn/templates/bpmn_file.h"
#include "bpmn/templates/forms.h"
#include "bpmn/value/json_verbatim.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn::templates {
namespace {

constexpr std::size_t most_problems_shown = 10;

std::string decode(std::string_view bytes) {
    try {
        return to_utf8(bytes);
    } catch (const XmlError& error) {
        fail(Fault::Invalid, "Line {} of the template is not valid UTF-8. Save the file as UTF-8.", error.line);
    }
}

std::string short_text(const Entry& entry, std::string_view name) {
    std::string text = printable(entry.text({name}));
    if (utf16_length(text) > max_name_length) {
        fail(Fault::Invalid, "The template's {} is longer than {} characters", name, max_name_length);
    }
    return text;
}

/// The lines of the generated file would mean nothing to the template's author.
[[noreturn]] void refuse(const InvalidModel& invalid) {
    std::vector<std::string> lines;
    for (const Finding& problem : invalid.problems) {
        if (lines.size() == most_problems_shown) break;
        lines.push_back(problem.id.empty() ? problem.message
                                           : fmt::format("The node {}: {}", quote(problem.id), problem.message));
    }
    const std::size_t further = invalid.problems.size() + invalid.unlisted - lines.size();
    if (further > 0) lines.push_back(fmt::format("and {} more", further));
    fail(Fault::Invalid, "{}", fmt::join(lines, "\n"));
}

}  // namespace

Document read_document(std::string_view bytes, const Handlers& handlers) {
    Json json = parse_json_verbatim(decode(bytes));
    if (json.is_array()) json = Json::object({{"flowElements", std::move(json)}});
    const Entry whole(json, "");
    const Json* view = whole.find("viewContent");
    const Json* elements = whole.find("flowElements");
    if (!view && !elements) fail(Fault::Invalid, "A template needs viewContent or flowElements");

    Document document;
    if (whole.find("name")) document.name = short_text(whole, "name");
    if (json.contains("approveFlowId")) document.approve_flow_id = short_text(whole, "approveFlowId");
    document.text = to_text(json);
    // An application that keeps viewContent in a column sends it as a text.
    const Json content = view && view->is_string() ? parse_json_verbatim(view->get_ref<const std::string&>())
                         : view                    ? *view
                                                   : *elements;
    document.content = to_text(content);
    document.topology = elements ? read_flow_elements(whole.objects("flowElements"), handlers)
                                 : read_view_content(Entry(content, "viewContent"));
    return document;
}

Compiled compile(const Document& document, const std::string& key) {
    Compiled compiled{{key + ".bpmn20.xml", write_bpmn(wire(document.topology), key, document.name.value_or(""))}, {}};
    try {
        compiled.processes = load({compiled.file});
    } catch (const InvalidModel& invalid) {
        refuse(invalid);
    }
    return compiled;
}

}  // namespace sluice::bpmn::templates
