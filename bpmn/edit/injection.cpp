#include "bpmn/edit/injection.h"

#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "bpmn/error.h"
#include "bpmn/load/parts.h"
#include "bpmn/load/xml.h"

namespace sluice::bpmn {
namespace {

using Xml = pugi::xml_node;

bool is(Xml element, std::string_view tag) { return local_part(element.name()) == tag; }

std::string id_of(Xml element) { return element.attribute("id").value(); }

/// The tag with the prefix of `like`.
std::string tag_like(Xml like, std::string_view tag) {
    const std::string_view name = like.name();
    return std::string(name.substr(0, name.find(':') + 1)).append(tag);
}

template <typename Visit>
void each_below(Xml element, const Visit& visit) {
    for (const Xml child : element.children()) {
        visit(child);
        each_below(child, visit);
    }
}

/// The process of a file, which lives as long as `document`.
Xml open(pugi::xml_document& document, const ProcessFile& file) {
    const std::string text = to_utf8(file.content);
    document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    return document.document_element().find_child(
        [&](Xml each) { return is(each, "process") && id_of(each) == file.key; });
}

/// Lets a copy go on using the prefixes that were declared on and around `original`.
void copy_prefixes(Xml original, Xml copy) {
    for (Xml around = original; around; around = around.parent()) {
        for (const pugi::xml_attribute attribute : around.attributes()) {
            if (std::string_view(attribute.name()).starts_with("xmlns") && !copy.attribute(attribute.name())) {
                copy.append_copy(attribute);
            }
        }
    }
}

class Injector {
public:
    Injector(const ProcessFile& file, const Injection& injection)
        : injection_(injection), process_(open(document_, file)) {
        each_below(document_, [&](Xml each) { ids_.insert(id_of(each)); });
    }

    Injected inject() {
        injection_.beside.empty() ? add_beside_process() : add_beside_task();
        Xml top = document_.document_element();
        while (const Xml diagram = top.find_child([](Xml each) { return is(each, "BPMNDiagram"); }))
            top.remove_child(diagram);
        std::ostringstream out;
        document_.save(out, "  ", pugi::format_default, pugi::encoding_utf8);
        return {out.str(), activity_id_};
    }

private:
    /// The stem itself if it is free, or else the stem and a number.
    std::string claim_id(const std::string& stem) {
        std::string id = stem;
        for (int number = 2; !ids_.insert(id).second; ++number) id = stem + std::to_string(number);
        return id;
    }

    Xml add(Xml scope, std::string_view tag, const std::string& stem) {
        Xml element = scope.append_child(tag_like(process_, tag).c_str());
        element.append_attribute("id") = claim_id(stem).c_str();
        return element;
    }

    void connect(Xml source, Xml target) {
        Xml flow = add(source.parent(), "sequenceFlow", "dynamicFlow");
        flow.append_attribute("sourceRef") = id_of(source).c_str();
        flow.append_attribute("targetRef") = id_of(target).c_str();
    }

    /// Makes those of the attributes in the scope that name `from` name `to`.
    static void redirect(Xml scope, std::initializer_list<const char*> attributes, Xml from, Xml to) {
        for (const Xml child : scope.children()) {
            for (const char* name : attributes) {
                pugi::xml_attribute reference = child.attribute(name);
                if (local_part(reference.value()) == id_of(from)) reference = id_of(to).c_str();
            }
        }
    }

    void add_beside_process() {
        const Xml start = process_.find_child([](Xml each) { return is(each, "startEvent"); });
        if (!start) fail(Fault::Invalid, "The process '{}' has no start event to branch from", id_of(process_));
        const Xml fork = add(process_, "parallelGateway", "dynamicForkGateway1");
        redirect(process_, {"sourceRef"}, start, fork);
        connect(start, fork);
        add_branch(fork, add(process_, "endEvent", "dynamicEndEvent"));
    }

    /// The new sub-process takes over the task's flows and boundary events.
    void add_beside_task() {
        Xml task = process_.find_node([&](Xml each) { return id_of(each) == injection_.beside; });
        if (!task) fail(Fault::Invalid, "The process '{}' has no task '{}'", id_of(process_), injection_.beside);
        Xml around = add(task.parent(), "subProcess", "dynamicSubProcess1");
        redirect(task.parent(), {"sourceRef", "targetRef", "attachedToRef"}, task, around);
        around.append_copy(task.attribute("name"));
        around.append_copy(task.attribute("default"));
        task.remove_attribute("default");
        around.append_move(task);

        const Xml fork = add(around, "parallelGateway", "dynamicForkGateway");
        // No join: another round of a loop may be at the task too, and gets no token for the new activity.
        const Xml last = add(around, "endEvent", "dynamicEndEvent");
        connect(add(around, "startEvent", "dynamicStartEvent"), fork);
        connect(fork, task);
        connect(task, last);
        add_branch(fork, last);
    }

    void add_branch(Xml fork, Xml last) {
        const std::string stem = injection_.id.empty() ? "dynamicActivity" : injection_.id;
        Xml activity = add(fork.parent(), injection_.contents ? "subProcess" : "userTask", stem);
        activity_id_ = id_of(activity);
        if (injection_.name) activity.append_attribute("name") = injection_.name->c_str();
        if (injection_.contents) {
            fill(activity, *injection_.contents);
        } else if (injection_.assignee) {
            activity.append_attribute("xmlns:flowable") = "http://flowable.org/bpmn";
            activity.append_attribute("flowable:assignee") = injection_.assignee->c_str();
        }
        connect(fork, activity);
        connect(activity, last);
    }

    void fill(Xml scope, const ProcessFile& file) {
        pugi::xml_document other;
        const Xml source = open(other, file);
        scope.set_name(tag_like(source, "subProcess").c_str());
        copy_prefixes(source, scope);
        for (const Xml child : source.children()) {
            if (!is_one_of(local_part(child.name()), {"laneSet", "extensionElements"})) scope.append_copy(child);
        }
        rename_clashes(scope);
        for (const Xml declared : other.document_element().children()) {
            const bool needed = is_one_of(local_part(declared.name()), {"message", "signal", "error", "escalation"});
            if (needed && ids_.insert(id_of(declared)).second) {
                copy_prefixes(declared, document_.document_element().prepend_copy(declared));
            }
        }
    }

    /// An id in the scope that the file has already gets the scope's id before it.
    void rename_clashes(Xml scope) {
        std::map<std::string, std::string, std::less<>> renamed;
        each_below(scope, [&](Xml each) {
            // What stands among extensions, such as a form property, has ids of its own.
            const std::string id = id_of(each);
            const bool is_flow_element =
                is_one_of(local_part(each.parent().name()), {"subProcess", "transaction", "adHocSubProcess"});
            if (id.empty() || !is_flow_element || ids_.insert(id).second) return;
            each.attribute("id") = (renamed[id] = claim_id(id_of(scope) + "-" + id)).c_str();
        });
        each_below(scope, [&](Xml each) {
            for (const char* name : {"sourceRef", "targetRef", "attachedToRef", "default", "activityRef"}) {
                const auto found = renamed.find(local_part(each.attribute(name).value()));
                if (found != renamed.end() && !is(each, "formProperty")) each.attribute(name) = found->second.c_str();
            }
        });
    }

    const Injection& injection_;
    pugi::xml_document document_;
    Xml process_;
    std::set<std::string> ids_;
    std::string activity_id_;
};

}  // namespace

Injected inject(const ProcessFile& file, const Injection& injection) { return Injector(file, injection).inject(); }

}  // namespace sluice::bpmn
