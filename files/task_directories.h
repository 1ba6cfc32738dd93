#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "files/settings.h"
#include "runtime/engine/engine.h"

namespace sluice::files {

/// Gives a run's plain user tasks their empty output directories as they begin, for people who write to the disk
/// itself. It works in the background, so that no command waits for a disk; an upload does not depend on it.
class TaskDirectories : private runtime::Observer {
public:
    /// The engine must run no command after this has gone.
    TaskDirectories(runtime::Engine& engine, const FileSettings& settings);

    /// Returns once it no longer uses the engine.
    void close() { worker_ = {}; }

private:
    void committed(const runtime::Root& root) override;
    void work(const std::stop_token& stop);
    void prepare(const runtime::Id& root_id);

    runtime::Engine& engine_;
    const FileSettings& settings_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::set<runtime::Id> roots_;
    std::jthread worker_;
};

}  // namespace sluice::files
