#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "runtime/engine/engine.h"
#include "runtime/store/requests.h"

namespace sluice::runtime {

inline constexpr std::chrono::hours request_key_lifetime{24};

/// Serves a request at most once for its idempotency key, and gives every repeat the first answer.
///
/// An answer is made from a command's result, and yet it must be committed with that command. So while the request is
/// served, Engine::run returns with its first change still uncommitted and its turns held. The commit follows when the
/// answer is ready. If the thread needs the database before that, the commit comes first, with the key alone.
class KeyedRequest {
public:
    struct Answer {
        std::string bytes;
        /// A refusal uses the key up only if something was changed all the same.
        bool refusal = false;
        bool repeated = false;
    };

    /// `key` must tell users apart. `content` is all that makes the request what it is.
    KeyedRequest(Engine& engine, const std::string& key, const std::string& content);
    ~KeyedRequest();
    KeyedRequest(const KeyedRequest&) = delete;
    KeyedRequest& operator=(const KeyedRequest&) = delete;

    /// Calls `serve` as often as its command has to run again, or not at all for a repeat. Throws Fault::Conflict if
    /// the key belongs to another request, or the node that served this one died between the commit and the answer.
    Answer answer(const std::function<Answer()>& serve);

private:
    friend class Engine;
    struct Beaten {};

    /// The one that this thread is serving, if any.
    static KeyedRequest* current();
    void execute(Caller caller, const std::function<void(Command&)>& body);
    void before_reading_catalogue();

    void await_turn();
    [[nodiscard]] std::optional<Answer> earlier_answer() const;
    void keep(const Answer& answer);
    /// Throws Beaten if another command came first.
    void commit_held();

    Engine& engine_;
    std::string seal_;
    store::StoredRequest record_;
    bool locked_ = false;
    bool recorded_ = false;
    std::unique_ptr<Command> held_;
    /// A held command that lost its commit, and which of the request's commands it was. It goes on with its ids and
    /// its answers from the outside.
    std::unique_ptr<Command> beaten_;
    int held_number_ = 0;
    int commands_ = 0;
};

}  // namespace sluice::runtime
