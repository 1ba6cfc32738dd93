#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// The handler of the jobs that send an event.
inline constexpr std::string_view webhook_handler = "sluice-webhook";

/// Adds to each commit an outbox job for each of its events and each webhook.
class Webhooks : public Observer {
public:
    /// No `types` means all but those of approvals.
    Webhooks(std::vector<std::string> names, const std::vector<std::string>& types)
        : names_(std::move(names)), types_(types.begin(), types.end()) {}

    void before_commit(Command& command) override;

private:
    std::vector<std::string> names_;
    std::set<std::string, std::less<>> types_;
};

/// Runs such a job.
void send_event(Command& command, const Job& job);

/// Puts a job in the outbox, where it outlives its instance, with attempts enough for hours of `next_sending`.
void send_patiently(Command& command, Job job);

/// When to try again, after it has failed now.
[[nodiscard]] Time next_sending(const Job& job, Time now);

}  // namespace sluice::runtime
