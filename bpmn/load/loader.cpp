#include "bpmn/load/loader.h"

#include "bpmn/analysis/flow_graph.h"
#include "bpmn/load/aliases.h"
#include "bpmn/load/chains.h"
#include "bpmn/load/contents.h"
#include "bpmn/load/delegates.h"
#include "bpmn/load/dialects.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

void check_event_listener(const Element& listener, Problems& problems) {
    const std::string thrown = listener.get("throwEvent");
    if (names_delegate(listener)) return;
    if (thrown.empty()) {
        problems.add(listener, "an event listener needs a class, delegateExpression or throwEvent");
    } else if (!is_one_of(thrown, {"signal", "globalSignal", "message", "error"})) {
        problems.add(listener, "throwEvent must be signal, globalSignal, message or error, not '{}'", thrown);
    }
}

/// What Sluice cannot do for a whole process comes first among its start listeners, and so fails each start.
std::vector<Listener> read_process_listeners(const Element& element, Problems& problems) {
    std::vector<Listener> listeners;
    for (const Element* listener : element.extensions("eventListener")) {
        check_event_listener(*listener, problems);
        listeners.push_back({"start", {}, "an engine event listener"});
    }

    for (Listener& listener : read_execution_listeners(element, problems)) listeners.push_back(std::move(listener));
    return listeners;
}

void read_heading(const Element& element, const Definitions& file, Process& process, Problems& problems) {
    process.key = element.get("id");
    process.name = element.find("name");
    process.documentation = read_documentation(element);
    process.category = file.target_namespace;
    process.line = element.line;
    process.has_diagram = file.has_diagram;
    process.history = find_history_level(to_lower(element.extension_text("historyLevel")));
    process.listeners = read_process_listeners(element, problems);

    People starters{split_names(element.get("candidateStarterUsers")),
                    split_names(element.get("candidateStarterGroups"))};
    for (const Element* starter : element.extensions("potentialStarter")) add_people(*starter, starters);
    process.starter_users = std::move(starters.users);
    process.starter_groups = std::move(starters.groups);

    if (process.key.empty()) problems.add(element, "a process needs an id");
    check_id(element, process.key, problems);
    check_length(element, "name", process.name.value_or(""), max_name_length, problems);
    check_length(element, "documentation", process.documentation.value_or(""), max_documentation_length, problems);
    for (const Element* association : element.all("association")) {
        if (!association->has("sourceRef") || !association->has("targetRef")) {
            problems.add(*association, "an association needs a sourceRef and a targetRef");
        }
    }
}

/// Reads the files of one deployment.
class Loader {
public:
    void read(const Resource& resource, const Aliases& aliases) {
        problems_.enter_file(resource.name);
        try {
            const std::unique_ptr<Element> root = parse_xml(resource.content);
            if (!aliases.empty()) resolve_aliases(*root, aliases);
            read_file(resource.name, *root);
        } catch (const XmlError& error) {
            problems_.add_at_line(error.line, error.what());
        }
    }

    std::vector<LoadedProcess> finish() {
        problems_.raise_if_any();
        std::vector<LoadedProcess> loaded;
        for (auto& [resource_name, process] : processes_) {
            mark_inclusive_gateways(*process);
            loaded.push_back({std::move(resource_name), std::move(process)});
        }
        return loaded;
    }

private:
    void read_file(const std::string& name, const Element& root) {
        if (!root.is("definitions")) {
            problems_.add(root, "the root must be <definitions> in http://www.omg.org/spec/BPMN/20100524/MODEL");
            return;
        }
        const Definitions file = read_definitions(root, problems_);
        const std::vector<const Element*> elements = root.all("process");
        const std::size_t before = processes_.size();
        for (const Element* element : elements) {
            if (element->flag("isExecutable", true)) read_process(name, *element, file);
        }
        if (elements.empty()) {
            problems_.add(root, "the file has no process");
        } else if (processes_.size() == before) {
            problems_.add(*elements.front(), "the file has no executable process; set isExecutable=\"true\"");
        }
    }

    void read_process(const std::string& file_name, const Element& element, const Definitions& file) {
        Process& process = *processes_.emplace_back(file_name, std::make_shared<Process>()).second;
        read_heading(element, file, process, problems_);
        const auto [earlier, fresh] = keys_.emplace(process.key, fmt::format("{}, line {}", file_name, element.line));
        if (!fresh) problems_.add(element, "the process in {} has the same id", earlier->second);
        check_sluice_names(element, problems_);
        read_contents(element, file, room_, process, problems_);
        fail_steps_in_other_dialects(element, process);

        const std::size_t size = process.nodes.size() + process.flows.size();
        if (size > room_) {
            problems_.add(element, "the deployment has more than {} nodes and flows", max_flow_elements);
        } else if (processes_.size() > max_processes) {
            problems_.add(element, "the deployment has more than {} processes", max_processes);
        } else {
            room_ -= size;
            return;
        }
        problems_.raise_if_any();
    }

    Problems problems_;
    std::vector<std::pair<std::string, std::shared_ptr<Process>>> processes_;
    /// Where each process key was first seen.
    std::unordered_map<std::string, std::string> keys_;
    std::size_t room_ = max_flow_elements;
};

}  // namespace

std::vector<LoadedProcess> load(const std::vector<Resource>& resources, const Aliases& aliases) {
    Loader loader;
    for (const Resource& resource : resources) {
        if (is_model(resource.name)) loader.read(resource, aliases);
    }
    return loader.finish();
}

}  // namespace sluice::bpmn
