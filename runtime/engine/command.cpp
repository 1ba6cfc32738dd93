#include "runtime/engine/command.h"

#include "runtime/engine/engine.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

/// Taking this many rows out of the cache and back costs about as much as running one step again.
constexpr std::size_t rows_per_answer = 50;

}  // namespace

Command::Command(Engine& engine, Caller caller) : engine_(engine), caller_(std::move(caller)) {}

Command::~Command() { end(); }

store::Database& Command::database() const { return engine_.database(); }

Outside& Command::outside() const { return engine_.outside_; }

void Command::begin() {
    if (!wanted_roots_.empty()) acquire({wanted_roots_.begin(), wanted_roots_.end()});
}

void Command::end() {
    for (const auto& [id, turn] : turns_) {
        if (turn.root()) turn.root()->undo();
    }
    turns_.clear();
    withdrawn_.clear();
    joined_ = false;
    origin_.clear();
    ids_used_ = 0;
    now_.reset();
    occurrences_.clear();
    statements_.clear();
    raises_catalogue_ = false;
}

bool Command::has_changes() const {
    const auto is_changed = [](const auto& entry) { return entry.second.root()->changed(); };
    return !statements_.empty() || std::any_of(turns_.begin(), turns_.end(), is_changed);
}

std::size_t Command::count_changes() const {
    std::size_t count = statements_.size();
    for (const auto& [id, turn] : turns_) count += turn.root()->count_changes();
    for (const auto& [id, root] : withdrawn_) count += root->count_changes();
    return count;
}

bool Command::is_worth_keeping() const {
    std::size_t stored_rows = 0;
    for (const auto& [id, turn] : turns_) {
        if (turn.root()->revision() > 0) stored_rows += turn.root()->size() + 1;
    }
    return stored_rows <= rows_per_answer * answers_.size();
}

void Command::withdraw_roots() {
    for (auto& [id, turn] : turns_) withdrawn_.emplace(id, turn.withdraw());
    turns_.clear();
}

bool Command::return_roots() {
    for (const auto& [id, root] : withdrawn_) {
        const Root* cached = turns_.try_emplace(id, engine_.cache_, id).first->second.root();
        if (!cached || cached->revision() == root->revision()) continue;
        turns_.clear();
        return false;
    }
    for (auto& [id, root] : withdrawn_) {
        turns_.at(id).evict();
        turns_.at(id).keep(std::move(root));
    }
    withdrawn_.clear();
    return true;
}

bool Command::are_withdrawn_roots_current() const {
    const auto is_new = [](const auto& entry) { return entry.second->revision() == 0; };
    if (!answers_.empty() && std::all_of(withdrawn_.begin(), withdrawn_.end(), is_new)) return true;
    std::map<Id, std::int64_t> stored = store::revisions(database(), held_roots());
    const auto is_as_stored = [&](const auto& entry) { return stored[entry.first] == entry.second->revision(); };
    return stored[{}] == catalogue_->revision() && std::all_of(withdrawn_.begin(), withdrawn_.end(), is_as_stored);
}

Time Command::now() {
    // Read late, after the wait for the turn, so that a root's times never run backwards.
    if (!now_ && (!first_time_ || answers_.empty())) first_time_ = engine_.clock().now();
    if (!now_) now_ = first_time_;
    return *now_;
}

Id Command::new_id() {
    if (ids_used_ == ids_.size()) ids_.push_back(engine_.ids_.next());
    return ids_[ids_used_++];
}

void Command::acquire(const std::vector<Id>& ids) {
    std::vector<Id> cached;
    for (const Id& id : ids) {
        if (turns_.try_emplace(id, engine_.cache_, id).first->second.root()) cached.push_back(id);
    }
    if (!cached.empty() && engine_.has_company()) {
        std::map<Id, std::int64_t> stored = store::revisions(database(), cached);
        for (const Id& id : cached) {
            RootCache::Turn& turn = turns_.at(id);
            if (stored[id] == turn.root()->revision()) continue;
            engine_.note_company();
            turn.evict();
        }
    }

    std::vector<Id> missing;
    std::copy_if(ids.begin(), ids.end(), std::back_inserter(missing),
                 [&](const Id& id) { return !turns_.at(id).root(); });
    if (missing.empty()) return;
    for (std::unique_ptr<Root>& root : store::load_roots(database(), missing)) {
        engine_.bind_models(*root);
        RootCache::Turn& turn = turns_.at(root->id);
        turn.keep(std::move(root));
    }
}

void Command::take(const std::vector<Id>& root_ids) {
    if (!return_roots()) throw Restart();
    std::set<Id> lacking;
    std::copy_if(root_ids.begin(), root_ids.end(), std::inserter(lacking, lacking.end()),
                 [&](const Id& id) { return !id.empty() && !turns_.contains(id); });
    if (lacking.empty()) return;
    // Turns are taken in id order, so that two commands never wait for each other.
    if (turns_.empty() || turns_.rbegin()->first < *lacking.begin()) return acquire({lacking.begin(), lacking.end()});
    wanted_roots_.merge(lacking);
    for (const auto& [id, turn] : turns_) {
        if (turn.root()->revision() > 0) wanted_roots_.insert(id);
    }
    throw Restart();
}

Root& Command::root(const Id& id) {
    if (const auto own = withdrawn_.find(id); own != withdrawn_.end()) return *own->second;
    if (!turns_.contains(id)) take({id});
    return *turns_.at(id).root();
}

std::vector<Id> Command::held_roots() const {
    std::vector<Id> ids;
    ids.reserve(turns_.size());
    for (const auto& [id, turn] : turns_) ids.push_back(id);
    for (const auto& [id, root] : withdrawn_) ids.push_back(id);
    return ids;
}

Root* Command::held_root_of(const Id& id) {
    for (const Id& root_id : held_roots()) {
        Root& held = root(root_id);
        if (held.executions.find(id) || held.tasks.find(id) || held.jobs.find(id)) return &held;
    }
    return nullptr;
}

Root& Command::new_root(const Id& id) {
    if (!withdrawn_.empty()) return *withdrawn_.emplace(id, std::make_unique<Root>(id)).first->second;
    RootCache::Turn& turn = turns_.try_emplace(id, engine_.cache_, id).first->second;
    turn.keep(std::make_unique<Root>(id));
    return *turn.root();
}

Id Command::root_holding(const Id& id, Locate locate) {
    Id root_id = std::exchange(expected_root_, {});
    if (const Root* held = joined_ || !withdrawn_.empty() ? held_root_of(id) : nullptr) root_id = held->id;
    if (root_id.empty()) root_id = engine_.cache_.root_of(id);
    return root_id.empty() ? locate(database(), id) : root_id;
}

template <typename R>
std::vector<Found<R>> Command::find_all(const std::vector<Id>& ids, Locate locate,
                                        Found<R> (Command::*find_one)(const Id&)) {
    std::vector<Id> root_ids;
    root_ids.reserve(ids.size());
    for (const Id& id : ids) root_ids.push_back(root_holding(id, locate));
    take(root_ids);
    std::vector<Found<R>> found;
    found.reserve(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        expect_root(root_ids[index]);
        found.push_back((this->*find_one)(ids[index]));
    }
    return found;
}

template <typename R>
Found<R> Command::find(Table<R> Root::*table, const Id& id, Locate locate, std::string_view what) {
    const Id root_id = root_holding(id, locate);
    Root* holder = root_id.empty() ? nullptr : &root(root_id);
    const R* row = holder ? (holder->*table).find(id) : nullptr;
    if (!row) fail(Fault::NotFound, "Could not find {} with id '{}'.", what, id);
    if (origin_.empty()) {
        origin_ = id;
        // An execution can be triggered again at a later step.
        if constexpr (std::is_same_v<R, Execution>) origin_ += std::to_string(row->visit.number);
    }
    return {*holder, *row};
}

Found<Execution> Command::execution(const Id& id) {
    return find(&Root::executions, id, store::root_of_execution, "an execution");
}

Found<Execution> Command::instance(const Id& id) {
    const Found<Execution> found = find(&Root::executions, id, store::root_of_execution, "a process instance");
    if (!found.row.is_instance()) fail(Fault::NotFound, "Could not find a process instance with id '{}'.", id);
    return found;
}

Found<Task> Command::task(const Id& id) { return find(&Root::tasks, id, store::root_of_task, "a task"); }

Found<Job> Command::job(const Id& id) { return find(&Root::jobs, id, store::root_of_job, "a job"); }

std::vector<Found<Execution>> Command::instances(const std::vector<Id>& ids) {
    return find_all(ids, store::root_of_execution, &Command::instance);
}

std::vector<Found<Job>> Command::jobs(const std::vector<Id>& ids) {
    return find_all(ids, store::root_of_job, &Command::job);
}

const bpmn::Process& Command::model(Root& root, const Id& definition_id) { return engine_.model(root, definition_id); }

void Command::change_catalogue(store::Query statement) {
    raises_catalogue_ = true;
    also(std::move(statement));
}

std::string Command::name_call(const std::string& site) { return fmt::format("{}#{}", site, occurrences_[site]++); }

const std::string& Command::call_outside(const std::string& site, std::function<std::string(const std::string&)> call) {
    const std::string name = name_call(site);
    const Time asked = now();
    if (!answers_.contains(name)) {
        if (origin_.empty()) origin_ = caller_.idempotency_key.empty() ? ids_.at(0) : caller_.idempotency_key;
        NeedsCall needed{name, [call = std::move(call), key = digest(origin_ + "/" + name)] { return call(key); }};
        if (!is_worth_keeping()) throw std::move(needed);
        withdraw_roots();
        if (!are_withdrawn_roots_current()) throw Outdated();
        engine_.make_call(*this, needed);
    }
    const Answer& answer = answers_.at(name);
    now_ = std::max(asked, answer.time);
    if (answer.failed) throw Error(Fault::Execution, answer.text);
    return answer.text;
}

void Command::call_again(const std::string& name) {
    answers_.erase(answers_.lower_bound(name + "#"), answers_.lower_bound(name + "$"));
    dialogue(name).conversation.reset();
    ++dialogue(name).repeats;
    throw Restart();
}

bool Command::is_current() {
    if (!return_roots()) return false;
    std::map<Id, std::int64_t> stored = store::revisions(database(), held_roots());
    engine_.adopt_catalogue(stored[{}]);
    bool current = stored[{}] == catalogue_->revision();
    for (auto& [id, turn] : turns_) {
        if (!turn.root() || stored[id] == turn.root()->revision()) continue;
        engine_.note_company();
        turn.root()->undo();
        turn.evict();
        current = false;
    }
    return current;
}

}  // namespace sluice::runtime
