#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include <memory>
#include "bpmn/model/details.h"
#include "bpmn/model/form.h"
#include "bpmn/model/history_level.h"

namespace sluice::bpmn {

struct NodeRules;
struct ProcessRules;

/// Decides a node's behaviour, and which of `Node::details` it holds.
enum class Kind {
    StartEvent,      ///< Event
    EndEvent,        ///< Event
    CatchEvent,      ///< Event
    ThrowEvent,      ///< Event
    BoundaryEvent,   ///< Event
    PlainTask,       ///< `task` and `manualTask`
    UserTask,        ///< UserTask
    ExpressionTask,  ///< ExpressionTask
    DelegateTask,    ///< Delegate
    HttpTask,        ///< FieldTask
    WorkerTask,      ///< WorkerTask
    ScriptTask,      ///< ScriptTask
    MailTask,        ///< FieldTask
    ShellTask,       ///< FieldTask
    ReceiveTask,
    CallActivity,  ///< CallActivity
    SubProcess,    ///< Also a transaction or an event sub-process; AdHoc if it is one
    ExclusiveGateway,
    ParallelGateway,
    InclusiveGateway,
    EventGateway,
    ChainSubmit,
    ChainWait,
    ChainCheck,
    Unsupported,  ///< Unsupported: deploys, and fails the token that enters it
};

struct Unsupported {
    /// Such as "a business rule task".
    std::string what;
};

struct SequenceFlow {
    std::string id;
    std::optional<std::string> name;
    /// Set if the name holds an expression.
    Expression computed_name;
    int line = 0;
    const Node* source = nullptr;
    const Node* target = nullptr;
    Expression condition;
    Expression skip;
    std::vector<Listener> listeners;
};

/// The contents of a process or sub-process.
struct Scope {
    /// Direct children, in document order.
    std::vector<const Node*> nodes;
    /// Where it starts when no event names another place: the start event with no trigger, or else the first one.
    const Node* start = nullptr;
    std::vector<DataObject> data_objects;
    /// The sub-processes with `triggeredByEvent`.
    std::vector<const Node*> event_sub_processes;
};

struct Node {
    std::string id;
    std::optional<std::string> name;
    /// Set if the name holds an expression.
    Expression computed_name;
    /// The activity type in Flowable's history, such as `userTask` or `intermediateCatchEvent`.
    std::string type;
    Kind kind = Kind::PlainTask;
    int line = 0;
    /// The position in `Process::nodes`.
    std::size_t index = 0;

    /// The enclosing sub-process; null at the top level.
    const Node* parent = nullptr;
    /// In the document order of the flows.
    std::vector<const SequenceFlow*> incoming, outgoing;
    const SequenceFlow* default_flow = nullptr;
    std::vector<const Node*> boundary_events;
    const Node* attached_to = nullptr;

    bool async = false;
    bool exclusive = true;
    bool async_leave = false;
    bool exclusive_leave = true;
    /// Whether it waits for a trigger once its work is done.
    bool triggerable = false;
    std::vector<ErrorMapping> error_mappings;
    /// The activity that undoes this one, and the boundary event that says so, which is not in `boundary_events`.
    const Node* compensation_handler = nullptr;
    const Node* compensation_event = nullptr;
    bool for_compensation = false;
    Expression skip, retry_cycle, job_category;
    std::vector<Listener> listeners;
    std::optional<Loop> loop;
    std::vector<FormProperty> form;
    /// Set on every node of an expanded task, its wrapper and the wrapper's start and end included.
    const Chain* chain = nullptr;
    /// Set on every node of a process that has rules.
    std::shared_ptr<const NodeRules> rules;

    /// Sub-processes only.
    Scope scope;
    /// Inclusive gateways only: by node index, whether sequence flows lead from that node to this one.
    std::vector<bool> upstream;
    std::variant<std::monostate, Event, UserTask, ExpressionTask, FieldTask, WorkerTask, ScriptTask, CallActivity,
                 AdHoc, Delegate, Unsupported>
        details;

    template <typename Details>
    [[nodiscard]] const Details& as() const {
        return std::get<Details>(details);
    }
    [[nodiscard]] bool is_event(Event::Trigger trigger) const {
        const auto* event = std::get_if<Event>(&details);
        return event && event->trigger == trigger;
    }
    /// Whether it was drawn with no id. The loader then makes one up, which history does not show.
    [[nodiscard]] bool is_anonymous() const { return id.find('#') != std::string::npos; }
    [[nodiscard]] bool is_event_sub_process() const { return type == "eventSubProcess"; }
    [[nodiscard]] bool is_join() const { return kind == Kind::ParallelGateway || kind == Kind::InclusiveGateway; }
};

/// One executable process. Immutable once loaded; its parts point at each other, so it is never copied or moved.
struct Process {
    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() = default;

    std::string key;
    std::optional<std::string> name, documentation;
    /// The file's `targetNamespace`.
    std::optional<std::string> category;
    int line = 0;
    bool has_diagram = false;
    bool has_inclusive_gateway = false;
    bool has_variable_listener = false;
    bool has_aggregation = false;
    /// Null unless it, or one of its nodes, has a `sluice:` attribute of approvals.
    std::shared_ptr<const ProcessRules> rules;
    /// Empty for the server's own.
    std::optional<HistoryLevel> history;
    std::vector<std::string> starter_users, starter_groups;
    std::vector<Listener> listeners;
    Scope scope;

    /// At every depth, in document order; the nodes of a chain stand together where its task was drawn.
    std::deque<Node> nodes;
    std::deque<SequenceFlow> flows;
    std::deque<Chain> chains;
    std::unordered_map<std::string_view, const Node*> by_id;

    /// Null if there is no such node.
    [[nodiscard]] const Node* find(std::string_view id) const {
        const auto found = by_id.find(id);
        return found == by_id.end() ? nullptr : found->second;
    }
    /// The scope that directly holds the node.
    [[nodiscard]] const Scope& scope_of(const Node& node) const { return node.parent ? node.parent->scope : scope; }
};

}  // namespace sluice::bpmn
