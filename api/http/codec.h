#pragma once

#include <memory>

#include "api/http/server.h"
#include "api/http/transfers.h"

namespace sluice::api {

class Connection;

/// Decodes requests and writes answers with cpp-httplib. Each thread has its own.
class Codec {
public:
    Codec(const Server::Handler& handler, const ServerLimits& limits, Transfers& transfers);
    ~Codec();
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;

    /// Answers the request whose head has arrived, and finishes the connection if no other request can follow.
    void answer(Connection& connection);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace sluice::api
