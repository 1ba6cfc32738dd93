#include "runtime/engine/engine.h"
#include "runtime/commands/job_run.h"

#include <malloc.h>

#include "runtime/engine/keyed_request.h"
#include "runtime/store/requests.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

constexpr int ticks_per_second = 10;
constexpr int company_memory = 60 * ticks_per_second;
constexpr std::chrono::seconds cache_age{60};
/// Fewer than the HTTP server has threads, so that a callee that calls back always finds one.
constexpr int most_calls_in_requests = 256;

/// What a commit means for the job executors.
struct NewJobs {
    std::vector<LeasedJob> leased;
    /// When the first of the others can be claimed.
    MaybeTime due;

    /// Puts this node's lease on as many runnable jobs as it has room for, so that they start without a claim.
    void collect(Root& root, const std::string& node, std::pair<std::size_t, Time> room) {
        for (const auto& change : root.jobs.changes()) {
            Job& job = *change.after;
            if (job.state == JobState::External) continue;
            job.lock_owner.reset();
            job.lock_expiry.reset();
            if (job.gone || job.state == JobState::Suspended || job.state == JobState::Dead) continue;
            if (job.state == JobState::Ready && leased.size() < room.first) {
                job.lock_owner = node;
                job.lock_expiry = room.second;
                leased.push_back({job.id, root.id, job.exclusive ? job.instance_id : Id()});
            } else {
                const Time time = job.state == JobState::Timer ? job.due_date.value_or(Time()) : Time();
                due = std::min(due.value_or(time), time);
            }
        }
    }
};

}  // namespace

Engine::Engine(const std::string& database_url, const Clock& clock, IdSource& ids, Outside& outside)
    : clock_(clock),
      ids_(ids),
      outside_(outside),
      node_(ids.next()),
      database_(database_url),
      committer_(database_url, node_, ids),
      models_(database_),
      request_locks_(std::make_unique<store::RequestLocks>(database_url)),
      catalogue_(std::make_shared<Catalogue>(database_, store::revisions(database_, {})[{}])),
      bell_(database_url, [this](bool rung) { tick(rung); }) {}

Engine::~Engine() = default;

void Engine::execute(Caller caller, const std::function<void(Command&)>& body) {
    if (caller.within) {
        caller.within->joined_ = true;
        return body(*caller.within);
    }
    if (KeyedRequest* request = KeyedRequest::current()) return request->execute(std::move(caller), body);
    Command command(*this, std::move(caller));
    do {
        prepare(command, body);
    } while (!commit(command));
}

void Engine::prepare(Command& command, const std::function<void(Command&)>& body) {
    while (true) {
        command.end();
        try {
            command.catalogue_ = catalogue();
            command.begin();
            body(command);
            if (command.return_roots()) return;
        } catch (const Command::Restart&) {
            continue;
        } catch (const Command::Outdated&) {
            command.is_current();
        } catch (const Command::NeedsCall& needed) {
            if (!command.is_current()) continue;
            command.end();
            make_call(command, needed);
        } catch (const Error& refusal) {
            if (refusal.fault() == Fault::Unavailable) throw;
            if (!command.is_current()) continue;
            if (refusal.fault() == Fault::NotFound && !command.answers_.empty()) {
                fail(Fault::Conflict, "The step ended while it was calling the outside. {}", refusal.what());
            }
            throw;
        }
    }
}

void Engine::make_call(Command& command, const Command::NeedsCall& needed) {
    std::exception_ptr postponed;
    const auto call = [&] {
        Answer answer;
        try {
            answer.text = needed.call();
        } catch (const Postponed&) {
            postponed = std::current_exception();
        } catch (const std::exception& failure) {
            answer = {true, failure.what()};
        }
        answer.time = clock_.now();
        command.answers_[needed.name] = std::move(answer);
    };
    bool has_room = true;
    if (command.caller_.around_call) {
        command.caller_.around_call(call);
    } else {
        has_room = ++calls_in_requests_ <= most_calls_in_requests || !command.answers_.empty();
        if (has_room) call();
        --calls_in_requests_;
    }
    if (postponed) std::rethrow_exception(postponed);
    if (!has_room) fail(Fault::Unavailable, "{} requests are already waiting for the outside", most_calls_in_requests);
}

bool Engine::commit(Command& command) {
    if (!command.has_changes()) return command.is_current();
    for (Observer* observer : observers_) observer->before_commit(command);
    store::Writes writes(command.catalogue_->revision());
    NewJobs jobs;
    for (const auto& [id, turn] : command.turns_) {
        Root& root = *turn.root();
        if (!root.changed()) continue;
        if (!root.jobs.changes().empty()) {
            const std::shared_lock lock(runner_mutex_);
            jobs.collect(root, node_, runner_ ? runner_->room() : std::pair<std::size_t, Time>());
        }
        writes.add(root, command.caller_.leased_job);
    }
    writes.statements = std::move(command.statements_);
    writes.raises_catalogue = command.raises_catalogue_;

    const auto evict = [&] {
        for (auto& [id, turn] : command.turns_) {
            turn.root()->undo();
            turn.evict();
        }
    };
    try {
        switch (committer_.commit(writes)) {
            case store::Outcome::Committed: break;
            case store::Outcome::LeaseLost: throw LeaseLost();
            case store::Outcome::StaleRoot:
            case store::Outcome::StaleCatalogue: command.is_current(); return false;
        }
    } catch (const store::OutcomeUnknown&) {
        evict();
        throw;
    }

    for (auto& [id, turn] : command.turns_) {
        for (Observer* observer : observers_) observer->committed(*turn.root());
        turn.accept();
    }
    if (writes.raises_catalogue) adopt_catalogue(writes.catalogue + 1);
    command.end();
    if (writes.raises_catalogue || (jobs.due && *jobs.due < clock_.now() + std::chrono::seconds(1))) bell_.ring();
    if (jobs.leased.empty() && !jobs.due) return true;
    const std::shared_lock lock(runner_mutex_);
    if (!runner_) return true;
    for (LeasedJob& job : jobs.leased) runner_->start(std::move(job));
    if (jobs.due) runner_->claim_at(*jobs.due);
    return true;
}

void Engine::tick(bool rung) {
    if (company_ticks_ > 0) --company_ticks_;
    ++ticks_;
    if (rung || ticks_ % ticks_per_second == 0) adopt_catalogue(store::revisions(database_, {})[{}]);
    if (rung) {
        const std::shared_lock lock(runner_mutex_);
        if (runner_) runner_->claim_at(clock_.now());
    }
    if (ticks_ == 10 * ticks_per_second) {
        ticks_ = 0;
        cache_.sweep(cache_age);
        malloc_trim(0);
        store::forget_expired_requests(database_, clock_.now());
    }
}

std::shared_ptr<Catalogue> Engine::catalogue() {
    if (KeyedRequest* request = KeyedRequest::current()) request->before_reading_catalogue();
    const std::lock_guard lock(catalogue_mutex_);
    return catalogue_;
}

void Engine::adopt_catalogue(std::int64_t revision) {
    const std::lock_guard lock(catalogue_mutex_);
    if (revision > catalogue_->revision()) catalogue_ = std::make_shared<Catalogue>(database_, revision);
}

void Engine::note_company() { company_ticks_ = company_memory; }

const bpmn::Process& Engine::model(Root& root, const Id& definition_id) {
    if (const auto known = root.models.find(definition_id); known != root.models.end()) return *known->second;
    const DefinitionPtr definition = catalogue()->by_id(definition_id);
    if (!definition) fail(Fault::NotFound, "Could not find a process definition with id '{}'.", definition_id);
    return *root.models.emplace(definition_id, models_.of(*definition)).first->second;
}

void Engine::bind_models(Root& root) {
    for (const Execution* loaded : root.executions.all()) {
        auto& execution = const_cast<Execution&>(*loaded);  // These two members are not stored.
        execution.process = &model(root, execution.definition_id);
        execution.node = execution.process->find(execution.activity_id);
    }
}

bool Engine::runs_jobs() {
    const std::shared_lock lock(runner_mutex_);
    return runner_ != nullptr;
}

void Engine::set_job_runner(JobRunner* runner) {
    const std::lock_guard lock(runner_mutex_);
    runner_ = runner;
}

}  // namespace sluice::runtime
