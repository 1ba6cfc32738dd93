#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"

/// Reading and changing the variables of an instance, an execution or a task from outside.
namespace sluice::runtime {

struct Place {
    enum class Of { Instance, Execution, Task };
    Of of;
    Id id;
};

/// Flowable's scopes: the place itself, or what is around it.
enum class Side { Local, Global };

struct VisibleVariables {
    std::map<std::string, Value> local, global;
};
/// Read from the database.
[[nodiscard]] VisibleVariables read_variables(Engine& engine, const Place& place);

enum class Expecting {
    Anything,
    /// Fault::Conflict if one of the names is taken.
    New,
    /// Fault::NotFound if one of the names is not.
    Existing,
};
enum class Moment { Now, InJob };
/// A job cannot be given a task's variables.
void write_variables(Engine& engine, Caller caller, const Place& place, Side side, const NamedValues& values,
                     Expecting expecting, Moment moment = Moment::Now);
/// The work of that job.
void write_deferred_variables(Run& run, const Execution& execution, const Job& job);

void remove_variable(Engine& engine, Caller caller, const Place& place, Side side, const std::string& name);
void remove_local_variables(Engine& engine, Caller caller, const Place& place);

}  // namespace sluice::runtime
