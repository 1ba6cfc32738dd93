#include "runtime/delegates/unbound.h"

#include "runtime/log.h"

namespace sluice::runtime {
namespace {

bool is_bound(const bpmn::Need& need, const Bindings& bindings) {
    const std::string& name = need.place.message;
    const Binding* binding = need.kind == "bean" ? bindings.of_bean(name) : bindings.of_class(name);
    return bindings.aliases.contains(name) || (binding && binding->to != Binding::To::Java);
}

}  // namespace

std::vector<bpmn::Finding> unbound_among(const std::vector<bpmn::Need>& needs, const Bindings* bindings) {
    std::vector<bpmn::Finding> warnings;
    for (const bpmn::Need& need : needs) {
        const std::string& name = need.place.message;
        if (need.kind == "script") {
            warnings.emplace_back(need.place).message =
                fmt::format("this script in {} will fail without the Java bridge", name);
        } else if ((need.kind == "bean" || need.kind == "java-class") && !(bindings && is_bound(need, *bindings))) {
            warnings.emplace_back(need.place).message =
                fmt::format("this step will fail until the {} {} is bound, or the Java bridge is attached",
                            need.kind == "bean" ? "bean" : "class", name);
        }
    }
    return warnings;
}

void log_unbound(const std::vector<bpmn::Resource>& resources, const Bindings* bindings) {
    for (const bpmn::Resource& resource : resources) {
        if (!bpmn::is_model(resource.name)) continue;
        const std::vector<bpmn::Finding> warnings =
            unbound_among(bpmn::find_needs(*bpmn::parse_xml(resource.content)), bindings);
        if (warnings.empty()) continue;
        log::warn("{}, {}{}", resource.name, warnings.front().to_string(),
                  warnings.size() > 1 ? fmt::format(". `sluice check` lists {} more", warnings.size() - 1) : "");
    }
}

}  // namespace sluice::runtime
