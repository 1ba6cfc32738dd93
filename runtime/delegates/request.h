#pragma once

#include <map>
#include <string_view>

#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime::requests {

/// One request of the Java bridge, while it is served.
struct Request {
    Command& command;
    /// Of the call that it comes from; null if it is a command of its own.
    Objects* objects;
    const Json& body;

    [[nodiscard]] Engine& engine() const { return command.engine(); }
    /// Makes a command of the engine part of this one.
    [[nodiscard]] Caller caller() const { return {.within = &command}; }
    [[nodiscard]] Text maybe(const char* name) const;
    /// Throws Fault::Invalid if it is null.
    [[nodiscard]] std::string text(const char* name) const;
    [[nodiscard]] bool flag(const char* name) const;
    /// Whether the execution or task `id` lies in the root whose code is being called.
    [[nodiscard]] bool is_about_caller() const;
};

/// By the request's `do`. Each writes one JSON value as its result.
using Queries = std::map<std::string_view, void (*)(const Request&, JsonWriter&)>;
/// These have none.
using Actions = std::map<std::string_view, void (*)(const Request&)>;

/// Those that read committed rows.
[[nodiscard]] const Queries& searches();
/// Those that make or show something within the command.
[[nodiscard]] const Queries& functions();
[[nodiscard]] const Actions& edits();
/// Those that move tokens. On the caller's own root they wait until its step is over.
[[nodiscard]] const Actions& moves();

/// A row as the answers of Flowable's getters: the member `facts` of an open JSON object.
void write_facts(JsonWriter& out, Command& command, Holder row, NamedValues more = {});

}  // namespace sluice::runtime::requests
