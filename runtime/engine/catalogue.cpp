#include "runtime/engine/catalogue.h"

#include "runtime/store/identity.h"
#include "runtime/store/people.h"
#include "runtime/store/repository.h"

namespace sluice::runtime {
namespace {

/// Past this many, the models are dropped and parsed again as they are used.
constexpr std::size_t most_models = 10'000;

}  // namespace

/// What is not found is not remembered, so that made-up names take no memory.
template <typename T, typename Read>
std::shared_ptr<const T> Catalogue::remembered(std::map<std::string, std::shared_ptr<const T>>& known,
                                               const std::string& key, Read read) {
    {
        const std::shared_lock lock(mutex_);
        if (const auto found = known.find(key); found != known.end()) return found->second;
    }
    std::optional<T> stored = read();
    if (!stored) return nullptr;
    const std::lock_guard lock(mutex_);
    return known.try_emplace(key, std::make_shared<const T>(std::move(*stored))).first->second;
}

DefinitionPtr Catalogue::by_id(const Id& id) {
    return remembered(by_id_, id, [&] { return store::definition_by_id(database_, id); });
}

DefinitionPtr Catalogue::newest(std::string_view key, std::string_view tenant, const Id& deployment_id) {
    const std::string name = fmt::format("{1}{0}{2}{0}{3}", '\0', key, tenant, deployment_id);
    return remembered(newest_, name, [&] { return store::newest_definition(database_, key, tenant, deployment_id); });
}

AccountPtr Catalogue::account(const Id& user) {
    return remembered(accounts_, user, [&] { return store::account_of(database_, user); });
}

std::shared_ptr<const Token> Catalogue::token(const std::string& digest) {
    return remembered(tokens_, digest, [&] { return store::token_by_digest(database_, digest); });
}

std::shared_ptr<const std::map<std::string, Absence>> Catalogue::absences() {
    return remembered(absences_, "", [&] { return std::optional(store::absences(database_)); });
}

ModelPtr Models::of(const Definition& definition) {
    {
        const std::shared_lock lock(mutex_);
        const auto found = models_.find({definition.deployment_id, definition.key});
        if (found != models_.end()) return found->second;
    }
    ModelPtr wanted;
    if (Text content = store::resource_content(database_, definition.deployment_id, definition.resource_name)) {
        for (const bpmn::LoadedProcess& loaded :
             bpmn::load({{definition.resource_name, std::move(*content)}}, aliases)) {
            remember(definition.deployment_id, loaded.process);
            if (loaded.process->key == definition.key) wanted = loaded.process;
        }
    }
    if (!wanted) fail(Fault::NotFound, "The process definition '{}' is no longer deployed", definition.id);
    return wanted;
}

void Models::remember(const Id& deployment_id, ModelPtr model) {
    const std::lock_guard lock(mutex_);
    if (models_.size() >= most_models) models_.clear();
    ModelPtr& known = models_[{deployment_id, model->key}];
    if (!known) known = std::move(model);
}

void Models::forget(const Id& deployment_id) {
    const std::lock_guard lock(mutex_);
    auto model = models_.lower_bound({deployment_id, {}});
    while (model != models_.end() && model->first.first == deployment_id) model = models_.erase(model);
}

}  // namespace sluice::runtime
