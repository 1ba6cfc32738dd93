#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <type_traits>

#include "runtime/clock.h"
#include "runtime/engine/command.h"
#include "runtime/store/bell.h"
#include "runtime/store/committer.h"
#include "runtime/store/database.h"
#include "runtime/store/leases.h"

namespace sluice::runtime {

namespace store {
class RequestLocks;
}

struct ApprovalSettings;
struct Bindings;
class Bridge;
struct HandlerSettings;

/// Sees each command that changes something. Called from many threads, with the command's turns held.
class Observer {
public:
    virtual ~Observer() = default;
    /// May add new roots to the commit, which can still fail.
    virtual void before_commit(Command& /*command*/) {}
    /// The root still has its change log.
    virtual void committed(const Root& /*root*/) {}
};

/// Runs this node's jobs. Called from many threads; nothing here may block.
class JobRunner {
public:
    virtual ~JobRunner() = default;
    /// How many new jobs it could take on now, and until when their leases would last.
    virtual std::pair<std::size_t, Time> room() = 0;
    /// A job has been committed with this node's lease on it.
    virtual void start(LeasedJob job) = 0;
    /// There is something to claim from the database at that time.
    virtual void claim_at(Time due) = 0;
};

/// Another node has taken over the job whose result was to be committed.
class LeaseLost : public Error {
public:
    LeaseLost() : Error(Fault::Unavailable, "Another node has taken over the job") {}
};

/// One node of the engine: runs commands against one database. Safe to use from many threads.
class Engine {
public:
    /// Migrates the database if it needs that.
    Engine(const std::string& database_url, const Clock& clock, IdSource& ids, Outside& outside);
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Runs `body(Command&)` until it commits, and returns its last result, which must not point into a root.
    /// If it throws, nothing has changed. A conflict with another command is never an error.
    template <typename Body>
    auto run(Caller caller, Body body) {  // NOLINT(performance-unnecessary-value-param): each branch moves it.
        using Result = std::invoke_result_t<Body, Command&>;
        if constexpr (std::is_void_v<Result>) {
            execute(std::move(caller), body);
        } else {
            std::optional<Result> result;
            execute(std::move(caller), [&](Command& command) { result.emplace(body(command)); });
            return std::move(*result);
        }
    }

    [[nodiscard]] store::Database& database() { return database_; }
    /// Whether the database answered within the last second or so.
    [[nodiscard]] bool is_connected() const { return bell_.is_connected(); }
    [[nodiscard]] const Clock& clock() const { return clock_; }
    /// The owner of this node's leases.
    [[nodiscard]] const std::string& node() const { return node_; }
    [[nodiscard]] Models& models() { return models_; }
    /// Only before the first command that it is to see, and while no command runs.
    void add_observer(Observer& observer) { observers_.push_back(&observer); }
    /// At most a second behind the changes of other nodes.
    [[nodiscard]] std::shared_ptr<Catalogue> catalogue();
    /// Points the executions of a freshly loaded root at their models.
    void bind_models(Root& root);
    /// The definition's model, kept alive by the root. Throws Fault::NotFound if it is not deployed.
    const bpmn::Process& model(Root& root, const Id& definition_id);

    [[nodiscard]] bool runs_jobs();
    /// Null stops handing out jobs; once it returns, the old runner is no longer called.
    void set_job_runner(JobRunner* runner);

    /// For definitions that name no level of their own, and for standalone tasks. Set before the first command.
    HistoryLevel history_level = HistoryLevel::Audit;
    /// What the operator has set for approvals, and for definitions that an application has expanded. Likewise.
    std::shared_ptr<const ApprovalSettings> approvals;
    std::shared_ptr<const HandlerSettings> handlers;
    /// Where the application's classes and beans run. Each is null if there is none. Likewise.
    std::shared_ptr<const Bindings> bindings;
    Bridge* bridge = nullptr;

private:
    friend class Command;
    friend class KeyedRequest;

    void execute(Caller caller, const std::function<void(Command&)>& body);
    /// Runs the body afresh until it reaches its end.
    void prepare(Command& command, const std::function<void(Command&)>& body);
    /// False if the command must run again.
    bool commit(Command& command);
    void make_call(Command& command, const Command::NeedsCall& needed);
    void tick(bool rung);
    void adopt_catalogue(std::int64_t revision);
    /// Whether another node has lately changed a root that this one had in memory.
    [[nodiscard]] bool has_company() const { return company_ticks_ > 0; }
    void note_company();

    const Clock& clock_;
    IdSource& ids_;
    Outside& outside_;
    std::string node_;
    store::Database database_;
    store::Committer committer_;
    Models models_;
    RootCache cache_;
    std::unique_ptr<store::RequestLocks> request_locks_;
    std::vector<Observer*> observers_;
    std::mutex catalogue_mutex_;
    std::shared_ptr<Catalogue> catalogue_;
    std::shared_mutex runner_mutex_;
    JobRunner* runner_ = nullptr;
    std::atomic<int> company_ticks_ = 0;
    std::atomic<int> calls_in_requests_ = 0;
    int ticks_ = 0;
    store::Bell bell_;
};

}  // namespace sluice::runtime
