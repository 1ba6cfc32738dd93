#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "bpmn/model/process.h"

/// The beans of the simulation application that Sluice stands in for.
namespace sluice::bpmn::beans {

inline constexpr std::string_view submit = "universalDelegate";
inline constexpr std::string_view register_local = "localAppRegisterDelegate";
inline constexpr std::string_view check = "asyncResultCheckDelegate";
inline constexpr std::string_view strategy = "nodeExecutionStrategy";
inline constexpr std::string_view prepare_directory = "userTaskDirectoryPreparationListener";
inline constexpr std::string_view redirect = "retryRedirectListener";
inline constexpr std::array all{submit, register_local, check, strategy, prepare_directory, redirect};

/// Whether the node is a user task with that bean as a listener.
[[nodiscard]] inline bool listens(const Node& node, std::string_view bean) {
    const auto has_bean = [&](const std::vector<Listener>& listeners) {
        return std::any_of(listeners.begin(), listeners.end(),
                           [&](const Listener& listener) { return listener.built_in == bean; });
    };
    return node.kind == Kind::UserTask && (has_bean(node.listeners) || has_bean(node.as<UserTask>().listeners));
}

/// Whether the node is the shared user task that sends a token back to a failed step. Nobody drew it.
[[nodiscard]] inline bool is_retry_task(const Node& node) { return listens(node, redirect); }

}  // namespace sluice::bpmn::beans
