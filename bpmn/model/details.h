#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bpmn/expression/expression.h"

/// What each kind of node has of its own.
namespace sluice::bpmn {

struct Node;
struct Script;

/// An HTTP, mail or shell task.
struct FieldTask {
    /// By Flowable's field names, such as `requestUrl`.
    std::map<std::string, Expression, std::less<>> fields;
};

/// The application's code that a service task or a listener names. The operator's bindings say where it runs.
struct Delegate : FieldTask {
    /// `class`, or else `delegateExpression`.
    std::string class_name;
    Expression expression;
    /// Set if that expression is a bare name.
    std::string bean;
};

/// An execution listener (`start`, `end`, `take`) or a task listener (`create`, `assignment`, `complete`, `delete`,
/// `all`).
struct Listener {
    std::string event;
    Expression expression;
    /// Set instead of `expression` for what Sluice cannot run, such as "a listener with onTransaction".
    std::string unsupported;
    /// Set instead of `expression` for a script.
    std::shared_ptr<const Script> script = {};
    /// Set instead of `expression` for a bean of the simulation application that Sluice stands in for.
    std::string built_in = {};
    /// Set instead of `expression` for a class or a delegate expression.
    std::shared_ptr<const Delegate> delegate = {};
};

/// Copies one value from one scope to another.
struct Mapping {
    /// One of these two is set.
    std::string source;
    Expression source_expression;
    Expression target;
    bool transient = false;
};

struct ResultVariable {
    /// Empty if there is none.
    std::string name;
    bool local = false;
    bool transient = false;
};

struct Timer {
    enum class Form { Date, Duration, Cycle };
    Form form = Form::Date;
    Expression value;
    Expression end_date;
    /// `sluice:timeZone`.
    Expression zone = {};
};

/// What a start, end, catch, throw or boundary event waits for or throws.
struct Event {
    enum class Trigger {
        None,
        Timer,
        Message,
        Signal,
        Error,
        Escalation,
        Conditional,
        Variable,
        Compensate,
        Cancel,
        Terminate,
        Link,
        Other,
    };
    /// What a terminate end event ends.
    enum class Extent { Scope, Loop, All };

    Trigger trigger = Trigger::None;
    Timer timer;
    /// The name of the message, the signal or the watched variable.
    Expression name;
    /// The code of an error or escalation, empty for any; the name of a link; the one activity to compensate.
    std::string code;
    Expression condition;
    /// Which changes of a watched variable count.
    bool on_create = true;
    bool on_update = true;
    Extent extent = Extent::Scope;
    /// Whether each receiver of a thrown signal gets it in a job.
    bool async = false;
    /// Where a caught error's code is stored.
    ResultVariable error_variable;
    /// The variables that a throw sends, and those that a catch takes from an error.
    std::vector<Mapping> inputs, outputs;
    /// For a signal with `scope="processInstance"`, which the API cannot deliver.
    bool instance_scoped = false;
    /// For `Other`, what Sluice cannot run.
    std::string definition;
    /// Boundary events: `cancelActivity`.
    bool interrupting = true;
    /// Start events: the variable that receives the starting user, and the form.
    std::string initiator;
    std::optional<std::string> form_key;
};

struct UserTask {
    Expression name, description, assignee, owner, priority, due_date, category, form_key;
    /// Each gives one name, names separated by commas, or a list.
    std::vector<Expression> candidate_users, candidate_groups;
    struct CustomLink {
        std::string type;
        bool group = false;
        Expression names;
    };
    std::vector<CustomLink> custom_links;
    std::vector<Listener> listeners;
    Expression id_variable;
    Expression completer_variable;
    /// For the task's directories. As in Chain, but null if there is none.
    Value config;
    bool pre_expanded = false;
};

struct ExpressionTask {
    Expression expression;
    std::string result_variable;
    bool local_result = false;
    bool transient_result = false;
};

struct ScriptTask {
    std::shared_ptr<const Script> script;
    /// Further names for the script alone.
    std::vector<Mapping> inputs;
    /// `doNotIncludeVariables`: the script sees no variable by its bare name.
    bool only_inputs = false;
};

struct CallActivity {
    Expression called;
    /// `calledElementType` as written; empty means `key`.
    std::string called_type;
    bool same_deployment = false;
    bool fallback_to_default_tenant = false;
    bool inherit_variables = false;
    bool inherit_business_key = false;
    bool local_outputs = false;
    /// Whether the caller goes on in a job, once the called instance has ended.
    bool complete_async = false;
    Expression business_key, instance_name, id_variable;
    std::vector<Mapping> inputs, outputs;
};

struct WorkerTask {
    Expression topic;
    /// Without these the worker gets all variables, unless `withhold_variables`, and all that it sends are set.
    std::vector<Mapping> inputs, outputs;
    bool withhold_variables = false;
};

/// An ad-hoc sub-process, whose activities are started on request.
struct AdHoc {
    Expression completion_condition;
    bool sequential = false;
    bool cancel_remaining = true;
};

/// Turns the failure of a step into a BPMN error.
struct ErrorMapping {
    std::string code;
    /// A Java class; empty for any failure.
    std::string exception;
    bool include_subclasses = false;
    /// If set, the class that the innermost cause must have.
    std::string root_cause = {};
};

/// Collects variables from each round of a multi-instance activity into one JSON array.
struct Aggregation {
    Expression target;
    std::vector<Mapping> variables;
    /// Whether the array is kept up to date while the rounds run.
    bool overview = false;
    bool transient = false;
};

/// A multi-instance activity, or a standard loop, which is sequential and runs while its condition holds.
struct Loop {
    bool sequential = false;
    Expression cardinality;
    /// `flowable:collection` or `loopDataInputRef`. A text result names the variable that holds the collection.
    Expression collection;
    std::string element_variable;
    std::string index_variable = "loopCounter";
    Expression completion_condition;
    /// Whether a job ends the activity once its last round is done.
    bool async_end = false;
    std::vector<Aggregation> aggregations;

    /// For a standard loop, `cardinality` is the greatest number of rounds, if there is one.
    bool standard = false;
    Expression condition;
    bool test_before = false;
};

struct DataObject {
    std::string name;
    Value value;
};

/// A task drawn with `sluice:executor`, and the nodes that it was expanded into.
struct Chain {
    /// The id and name as drawn.
    std::string id;
    std::optional<std::string> name;
    /// Such as `http` or `localApp`.
    std::string executor;
    /// Whether the file itself has the chain's nodes, because an application expanded the task. The operator's mapping
    /// then decides each attempt's executor.
    bool pre_expanded = false;
    /// `sluice:config`: a JSON object, empty if none was given.
    Value config;
    bool manual = false;

    /// `<id>_waitUser`; null for a local application.
    const Node* confirm = nullptr;
    /// The task that starts an attempt: the drawn service task, or `<id>_register`.
    const Node* submit = nullptr;
    /// `<id>_wait` and `<id>_check`; null for a step that awaits no callback.
    const Node* wait = nullptr;
    const Node* check = nullptr;
    /// Where a token enters and leaves the chain.
    const Node* first = nullptr;
    const Node* last = nullptr;
    /// `<id>_chain`, the sub-process around the chain that takes the drawn task's boundary events and multi-instance.
    /// Null if it has neither.
    const Node* wrapper = nullptr;
};

}  // namespace sluice::bpmn
