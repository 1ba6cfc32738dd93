#include "runtime/commands/properties.h"

#include "bpmn/value/text.h"
#include "runtime/store/properties.h"

namespace sluice::runtime {
namespace {

void change_existing(Engine& engine, Caller caller, const std::string& name, const store::Query& change) {
    engine.run(std::move(caller), [&](Command& command) {
        if (!store::properties(command.database()).contains(name)) {
            fail(Fault::NotFound, "Could not find an engine property with name {}.", quote(name));
        }
        command.change_catalogue(change);
    });
}

}  // namespace

void create_property(Engine& engine, Caller caller, const std::string& name, const Text& value) {
    engine.run(std::move(caller), [&](Command& command) {
        if (store::properties(command.database()).contains(name)) {
            fail(Fault::Conflict, "An engine property with name {} already exists.", quote(name));
        }
        command.change_catalogue(store::store_property(name, value));
    });
}

void update_property(Engine& engine, Caller caller, const std::string& name, const Text& value) {
    change_existing(engine, std::move(caller), name, store::store_property(name, value));
}

void delete_property(Engine& engine, Caller caller, const std::string& name) {
    change_existing(engine, std::move(caller), name, store::delete_property(name));
}

}  // namespace sluice::runtime
