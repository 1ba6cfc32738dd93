#pragma once

#include "runtime/engine/engine.h"
#include "runtime/notices/settings.h"

/// Notices go out in three stages. The commit that causes them queues them, with a courier job for each lane. When its
/// lane has a turn, a courier writes all that waits there into one message, which is a job of its own. That is sent.
namespace sluice::runtime {

/// Queues the notices of each commit.
class Notices : public Observer {
public:
    /// The settings must outlive it.
    explicit Notices(const NoticeSettings& settings) : settings_(settings) {}

    void before_commit(Command& command) override;

private:
    const NoticeSettings& settings_;
};

/// Whether it is a courier or a message.
[[nodiscard]] bool is_notice_job(const Job& job);
void run_notice_job(Command& command, const Job& job);

}  // namespace sluice::runtime
