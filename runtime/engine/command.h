#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "runtime/engine/catalogue.h"
#include "runtime/engine/root_cache.h"
#include "runtime/store/postgres/query.h"

namespace sluice::runtime {

class Command;
class Conversation;
class Engine;
class Outside;

/// What the outside said to one call, and when.
struct Answer {
    bool failed = false;
    /// The reply, or the failure's message.
    std::string text;
    Time time;
};
using Answers = std::map<std::string, Answer>;

/// A call to the application that may take several answers, and may have to be made again.
struct Dialogue {
    /// Set while the callee waits for a reply.
    std::shared_ptr<Conversation> conversation;
    int repeats = 0;
};

/// Who runs a command, and how.
struct Caller {
    /// Empty for the job executor.
    Text user;
    /// What the idempotency keys of its outside calls derive from, unless it begins at a job, task or execution.
    std::string idempotency_key;
    /// Committing a change to this job requires that this node still holds its lease.
    Id leased_job;
    /// If set, it is given each outside call to make, with no turn held.
    std::function<void(const std::function<void()>& call)> around_call;
    /// If set, the work becomes part of that running command, and the members above do not count.
    Command* within = nullptr;
};

/// A row, with the root that holds it.
template <typename R>
struct Found {
    Root& root;
    const R& row;
};

/// One unit of work on one or more roots. Engine::run may run it several times before it commits, so it must have no
/// effect except through this object. The functions that take a turn or call the outside may throw to restart it.
class Command {
public:
    Command(Engine& engine, Caller caller);
    ~Command();
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;

    [[nodiscard]] const Text& user() const { return caller_.user; }
    [[nodiscard]] Engine& engine() const { return engine_; }
    [[nodiscard]] store::Database& database() const;
    [[nodiscard]] Outside& outside() const;
    [[nodiscard]] Catalogue& catalogue() const { return *catalogue_; }

    /// Stands still while the command runs, and moves on with each answer from the outside.
    Time now();
    /// A later run gets the same ids, in the same order.
    Id new_id();

    /// The root, empty if it is not stored.
    Root& root(const Id& id);
    /// Takes many roots at once, which is much cheaper than one by one.
    void take(const std::vector<Id>& root_ids);
    /// The roots that this run has taken or made.
    [[nodiscard]] std::vector<Id> held_roots() const;
    /// The one of those that has this execution, task or job; null if none has.
    [[nodiscard]] Root* held_root_of(const Id& id);
    /// An empty root, for an id from `new_id`.
    Root& new_root(const Id& id);
    /// Says where the next execution, task or job that is looked up will be, to save looking.
    void expect_root(const Id& root_id) { expected_root_ = root_id; }

    /// Each throws Fault::NotFound.
    Found<Execution> execution(const Id& id);
    Found<Execution> instance(const Id& id);
    Found<Task> task(const Id& id);
    Found<Job> job(const Id& id);
    /// The same for many, whose roots are taken together.
    std::vector<Found<Execution>> instances(const std::vector<Id>& ids);
    std::vector<Found<Job>> jobs(const std::vector<Id>& ids);

    /// The definition's model, kept alive by the root.
    const bpmn::Process& model(Root& root, const Id& definition_id);

    /// Adds a statement to the commit.
    void also(store::Query statement) { statements_.push_back(std::move(statement)); }
    /// Adds a statement that changes the catalogue, whose revision the commit then raises.
    void change_catalogue(store::Query statement);

    /// The answer to a call to the outside, which is made once, with no turn held, and perhaps between two runs. `site`
    /// tells it from the command's other calls. `call` is given an idempotency key, and must own what it uses.
    /// Throws Fault::Execution if the call failed.
    const std::string& call_outside(const std::string& site, std::function<std::string(const std::string& key)> call);
    [[nodiscard]] Answers& answers() { return answers_; }
    /// Tells one occurrence of `site` from the others, alike in every run.
    [[nodiscard]] std::string name_call(const std::string& site);
    /// Lasts from run to run.
    [[nodiscard]] Dialogue& dialogue(const std::string& name) { return dialogues_[name]; }
    /// Forgets the answers whose site is that name, and restarts the command.
    [[noreturn]] void call_again(const std::string& name);

    /// Rises when a row is first changed, or a statement is added.
    [[nodiscard]] std::size_t count_changes() const;

private:
    friend class Engine;
    friend class KeyedRequest;

    struct Restart {};
    struct Outdated {};
    struct NeedsCall {
        std::string name;
        std::function<std::string()> call;
    };

    /// Takes the turns that earlier runs found they need.
    void begin();
    /// Undoes what has not been accepted, and gives up the turns.
    void end();
    [[nodiscard]] bool has_changes() const;
    /// Whether to keep this run going across a call, rather than undo it and run it again.
    [[nodiscard]] bool is_worth_keeping() const;
    /// Gives up the turns, and goes on with the roots as its own.
    void withdraw_roots();
    /// Takes those turns again. False, with no turn taken, if another command has changed one of the roots.
    bool return_roots();
    [[nodiscard]] bool are_withdrawn_roots_current() const;
    void acquire(const std::vector<Id>& ids);
    /// Whether the catalogue and the roots are as the database has them. Forgets those that are not.
    bool is_current();
    using Locate = Id (*)(store::Database&, const Id&);
    Id root_holding(const Id& id, Locate locate);
    template <typename R>
    Found<R> find(Table<R> Root::*table, const Id& id, Locate locate, std::string_view what);
    template <typename R>
    std::vector<Found<R>> find_all(const std::vector<Id>& ids, Locate locate, Found<R> (Command::*find_one)(const Id&));

    Engine& engine_;
    Caller caller_;

    // Kept from run to run.
    std::set<Id> wanted_roots_;
    std::vector<Id> ids_;
    Answers answers_;
    std::map<std::string, Dialogue> dialogues_;
    MaybeTime first_time_;

    // Of this run.
    std::shared_ptr<Catalogue> catalogue_;
    /// Only one of these two holds anything.
    std::map<Id, RootCache::Turn> turns_;
    std::map<Id, std::unique_ptr<Root>> withdrawn_;
    /// Whether other work has become part of it, which may name rows that are not committed.
    bool joined_ = false;
    Id expected_root_;
    std::string origin_;
    std::size_t ids_used_ = 0;
    MaybeTime now_;
    std::map<std::string, int> occurrences_;
    std::vector<store::Query> statements_;
    bool raises_catalogue_ = false;
};

}  // namespace sluice::runtime
