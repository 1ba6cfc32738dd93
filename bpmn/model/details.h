#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bpmn/expression/expression.h"

/// What each kind of node has of its own.
namespace sluice::bpmn {

struct Node;

/// An execution listener (`start`, `end`, `take`) or a task listener (`create`, `assignment`, `complete`, `delete`,
/// `all`).
struct Listener {
    std::string event;
    Expression expression;
    /// Set instead of `expression` for what Sluice cannot run, such as "the Java class com.example.Audit".
    std::string unsupported;
};

struct Timer {
    enum class Form { Date, Duration, Cycle };
    Form form = Form::Date;
    Expression value;
    Expression end_date;
};

/// What a start, end, catch, throw or boundary event waits for or throws.
struct Event {
    enum class Trigger { None, Timer, Message, Signal, Other };
    Trigger trigger = Trigger::None;
    Timer timer;
    /// The name of the message or signal.
    Expression name;
    /// For a signal with `scope="processInstance"`, which the API cannot deliver.
    bool instance_scoped = false;
    /// For `Other`, the definition's tag, such as `errorEventDefinition`.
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
};

struct ExpressionTask {
    Expression expression;
    std::string result_variable;
    bool local_result = false;
    bool transient_result = false;
};

struct HttpTask {
    /// By Flowable's field names, such as `requestUrl`.
    std::map<std::string, Expression, std::less<>> fields;
};

struct CallActivity {
    struct Mapping {
        /// One of these two is set.
        std::string source;
        Expression source_expression;
        Expression target;
        bool transient = false;
    };
    Expression called;
    /// `calledElementType` as written; empty means `key`.
    std::string called_type;
    bool same_deployment = false;
    bool fallback_to_default_tenant = false;
    bool inherit_variables = false;
    bool inherit_business_key = false;
    bool local_outputs = false;
    Expression business_key, instance_name, id_variable;
    std::vector<Mapping> inputs, outputs;
};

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
    /// `http`, `command` or `localApp`.
    std::string executor;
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
