#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "bpmn/load/loader.h"
#include "bpmn/model/process.h"
#include "runtime/state/repository.h"

namespace sluice::runtime {

namespace store {
class Database;
}

struct Absence;
struct Account;
struct Token;

using AccountPtr = std::shared_ptr<const Account>;
using DefinitionPtr = std::shared_ptr<const Definition>;
using ModelPtr = std::shared_ptr<const bpmn::Process>;

/// Definitions, accounts and tokens as of one catalogue revision or later, read on first use. A commit that relied on
/// an outdated catalogue is refused. Safe to use from many threads.
class Catalogue {
public:
    Catalogue(store::Database& database, std::int64_t revision) : database_(database), revision_(revision) {}

    [[nodiscard]] std::int64_t revision() const { return revision_; }

    /// Each is null if there is no such definition.
    [[nodiscard]] DefinitionPtr by_id(const Id& id);
    [[nodiscard]] DefinitionPtr newest(std::string_view key, std::string_view tenant, const Id& deployment_id = {});
    /// Null if there is no such user.
    [[nodiscard]] AccountPtr account(const Id& user);
    /// Null if no token has that digest.
    [[nodiscard]] std::shared_ptr<const Token> token(const std::string& digest);
    /// Everyone's, by user.
    [[nodiscard]] std::shared_ptr<const std::map<std::string, Absence>> absences();

private:
    template <typename T, typename Read>
    std::shared_ptr<const T> remembered(std::map<std::string, std::shared_ptr<const T>>& known, const std::string& key,
                                        Read read);

    store::Database& database_;
    std::int64_t revision_;
    std::shared_mutex mutex_;
    std::map<std::string, DefinitionPtr> by_id_, newest_;
    std::map<std::string, AccountPtr> accounts_;
    std::map<std::string, std::shared_ptr<const Token>> tokens_;
    std::map<std::string, std::shared_ptr<const std::map<std::string, Absence>>> absences_;
};

/// Parsed models. They never change, so they outlive catalogue revisions. Safe to use from many threads.
class Models {
public:
    explicit Models(store::Database& database) : database_(database) {}

    [[nodiscard]] ModelPtr of(const Definition& definition);
    void remember(const Id& deployment_id, ModelPtr model);
    void forget(const Id& deployment_id);

    /// What they are loaded with. Set before the first command.
    bpmn::Aliases aliases;

private:
    store::Database& database_;
    std::shared_mutex mutex_;
    /// By deployment and key.
    std::map<std::pair<Id, std::string>, ModelPtr> models_;
};

}  // namespace sluice::runtime
