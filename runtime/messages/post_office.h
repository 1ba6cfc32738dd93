#pragma once

#include <atomic>
#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "runtime/messages/correlation.h"

namespace sluice::runtime {

/// Delivers the messages that wait, in the background. It looks at a mailbox straight after a commit of this node that
/// concerns it. It also asks the database regularly which mailboxes have a receiver, so neither a race between sending
/// and subscribing nor a crash can leave a message lying. Safe to use from many threads.
class PostOffice : private Observer {
public:
    /// Starts at once. The engine must run no command after this has gone.
    explicit PostOffice(Engine& engine);
    ~PostOffice() override;
    PostOffice(const PostOffice&) = delete;
    PostOffice& operator=(const PostOffice&) = delete;

    /// As `post_message`.
    Receipt post(Caller caller, const Posting& posting);
    /// Returns once the deliveries that have begun are done. Messages are still taken.
    void close();

private:
    void committed(const Root& root) override;
    void look_at(store::Mailbox mailbox);
    void dispatch(const std::stop_token& stop);
    void survey();
    void start_rounds(const std::stop_token& stop);
    void make_round(const store::Mailbox& mailbox, const std::stop_token& stop);

    Engine& engine_;
    /// As of the last survey or posting. While it is false, a new subscription costs nothing.
    std::atomic<bool> has_messages_ = false;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::set<store::Mailbox> wanted_;
    std::vector<store::Mailbox> finished_;
    bool has_news_ = false;
    /// Only the dispatcher's thread touches these.
    std::map<store::Mailbox, std::future<void>> rounds_;
    std::jthread dispatcher_;
};

}  // namespace sluice::runtime
