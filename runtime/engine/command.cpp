#include "runtime/engine/command.h"

#include "runtime/engine/engine.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {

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
    throw NeedsRoots();
}

Root& Command::root(const Id& id) {
    if (!turns_.contains(id)) take({id});
    return *turns_.at(id).root();
}

std::vector<Id> Command::held_roots() const {
    std::vector<Id> ids;
    ids.reserve(turns_.size());
    for (const auto& [id, turn] : turns_) ids.push_back(id);
    return ids;
}

Root& Command::new_root(const Id& id) {
    RootCache::Turn& turn = turns_.try_emplace(id, engine_.cache_, id).first->second;
    turn.keep(std::make_unique<Root>(id));
    return *turn.root();
}

Id Command::root_holding(const Id& id, Locate locate) {
    Id root_id = std::exchange(expected_root_, {});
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

const std::string& Command::call_outside(const std::string& site, std::function<std::string(const std::string&)> call) {
    const std::string name = fmt::format("{}#{}", site, occurrences_[site]++);
    const Time asked = now();
    if (const auto known = answers_.find(name); known != answers_.end()) {
        now_ = std::max(asked, known->second.time);
        if (known->second.failed) throw Error(Fault::Execution, known->second.text);
        return known->second.text;
    }
    if (origin_.empty()) origin_ = caller_.idempotency_key.empty() ? ids_.at(0) : caller_.idempotency_key;
    throw NeedsCall{name, [call = std::move(call), key = digest(origin_ + "/" + name)] { return call(key); }};
}

bool Command::is_current() {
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
