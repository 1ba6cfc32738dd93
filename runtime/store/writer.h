#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "runtime/store/writes.h"

namespace sluice::runtime::store {

/// The database stayed away for so long after a commit was sent that its outcome could not be learnt.
class OutcomeUnknown : public Error {
public:
    explicit OutcomeUnknown(const std::string& cause)
        : Error(Fault::Unavailable, "The command may or may not have been committed. " + cause) {}
};

/// One connection that commits batches, each exactly once. Not for sharing between threads.
class Writer {
public:
    Writer(std::string url, std::string node, Id id);

    /// Commits the batch as one transaction. Throws SqlError or ConnectionLost if it was not committed, and
    /// OutcomeUnknown if there is no telling.
    void commit(std::span<const Writes* const> batch);

private:
    struct Session {
        Session(const std::string& url, const std::string& node);
        Connection connection;
        Statements statements;
        int backend;
        std::string began;
    };

    void connect();
    bool was_committed(int backend, const std::string& began);

    std::string url_, node_;
    Id id_;
    std::int64_t batch_ = 0;
    std::optional<Session> session_;
};

}  // namespace sluice::runtime::store
