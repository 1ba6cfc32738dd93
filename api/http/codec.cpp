#include "api/http/codec.h"

#include <httplib.h>

#include <array>
#include <optional>

#include "api/http/connection.h"
#include "api/http/form.h"
#include "api/http/head.h"
#include "api/http/refusal.h"

namespace sluice::api {
namespace {

/// An answer of up to this size leaves in one piece; a larger body is sent without being copied.
constexpr std::size_t gathered_bytes = 64UL << 10;

/// One request and its answer, as the stream that cpp-httplib reads and writes.
class Exchange final : public httplib::Stream {
public:
    Exchange(Connection& connection, const ServerLimits& limits, std::string& output)
        : framing(read_head(connection.take_head(), limits.body_bytes, request)),
          connection_(connection),
          limits_(limits),
          head_(framing.screened_head),
          output_(output) {
        output_.clear();
    }

    ssize_t read(char* buffer, std::size_t size) override {
        if (!head_.empty()) {
            const std::size_t copied = head_.copy(buffer, size);
            head_.remove_prefix(copied);
            return static_cast<ssize_t>(copied);
        }
        try {
            // A client that expects 100 Continue sends nothing before it.
            if (refusal_ || (!connection_.has_input() && !flush())) return -1;
            const std::size_t copied = connection_.read(buffer, size);
            // The sizes of chunks, and compressed bytes that unpack to nothing, are not seen by `read_body`.
            if ((received_ += copied) > 2 * limits_.body_bytes + limits_.head_bytes) throw too_large();
            for (std::size_t at = copied - std::min(copied, tail_.size()); at < copied; ++at) {
                tail_ = {tail_[1], tail_[2], tail_[3], buffer[at]};
            }
            return static_cast<ssize_t>(copied);
        } catch (const Refusal& refusal) {
            refuse(refusal);
            return -1;
        }
    }

    ssize_t write(const char* data, std::size_t size) override {
        if (refusal_) return -1;
        if (output_.size() + size <= gathered_bytes) {
            output_.append(data, size);
        } else if (!flush() || !connection_.send({data, size})) {
            return -1;
        }
        return static_cast<ssize_t>(size);
    }

    // cpp-httplib 0.11 answers 500 for a descriptor too high for select(), and has no other use for it here.
    [[nodiscard]] socket_t socket() const override { return INVALID_SOCKET; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    [[nodiscard]] bool is_readable() const override { return true; }
#ifdef __clang__
#pragma clang diagnostic ignored "-Winconsistent-missing-override"
#endif
    // NOLINTBEGIN(*-use-override): which of these are virtual depends on the version.
    [[nodiscard]] bool is_writable() const { return true; }
    [[nodiscard]] bool wait_readable() const { return true; }
    [[nodiscard]] bool wait_writable() const { return true; }
    [[nodiscard]] time_t duration() const { return 0; }
    // NOLINTEND(*-use-override)

    /// Whether the body could be decoded, and is within the limit.
    bool read_body(const httplib::ContentReader& reader) {
        const bool decoded = reader([this](const char* data, std::size_t size) {
            if (request.body.size() + size > limits_.body_bytes) {
                refuse(too_large());
                return false;
            }
            request.body.append(data, size);
            return true;
        });
        // cpp-httplib 0.11 takes a chunk that is longer than it says for the end of the body.
        return decoded && (!framing.chunked || tail_ == std::array{'\r', '\n', '\r', '\n'});
    }

    /// Keeps the first refusal, and makes cpp-httplib give up: every read and write fails from now on.
    void refuse(const Refusal& refusal) {
        if (!refusal_) refusal_ = refusal;
    }

    /// Sends what is left of the answer, and returns whether it all left. Throws the refusal, if there was one.
    bool conclude() {
        if (refusal_) throw Refusal(*refusal_);
        return flush();
    }

    Request request;
    const Framing framing;
    bool answered = false;

private:
    [[nodiscard]] Refusal too_large() const { return Refusal::too_large(limits_.body_bytes, "bytes"); }

    bool flush() {
        const bool sent = connection_.send(output_);
        output_.clear();
        return sent;
    }

    Connection& connection_;
    const ServerLimits& limits_;
    std::string_view head_;
    std::string& output_;
    std::size_t received_ = 0;
    /// The last bytes received.
    std::array<char, 4> tail_{};
    std::optional<Refusal> refusal_;
};

}  // namespace

class Codec::Impl final : public httplib::Server {
public:
    Impl(const api::Server::Handler& handler, const ServerLimits& limits) : handler_(handler), limits_(limits) {
        set_payload_max_length(std::numeric_limits<std::size_t>::max());  // Exchange has the limits.
        set_pre_routing_handler([this](const httplib::Request&, httplib::Response& response) {
            if (exchange_->framing.has_body()) return HandlerResponse::Unhandled;
            respond(response);
            return HandlerResponse::Handled;
        });
        Post("/", [this](const httplib::Request&, httplib::Response& response, const httplib::ContentReader& reader) {
            if (exchange_->read_body(reader)) respond(response);
        });
        set_post_routing_handler([this](const httplib::Request&, httplib::Response& response) { amend(response); });
    }

    void answer(Connection& connection) {
        try {
            Exchange exchange(connection, limits_, output_);
            exchange_ = &exchange;
            const bool written = process(*this, exchange);
            if (!exchange.conclude() || !written || !exchange.framing.keep_alive) connection.finish();
        } catch (const Refusal& refusal) {
            connection.finish(refusal.response());
        }
    }

private:
    /// A template, so that only the call which this version of cpp-httplib has is compiled.
    template <typename Self>
    static bool process(Self& self, Exchange& exchange) {
        bool closed = false;
        if constexpr (requires { self.process_request(exchange, false, closed, nullptr); }) {
            return self.process_request(exchange, false, closed, nullptr);
        } else {
            return self.process_request(exchange, {}, 0, {}, 0, false, closed, nullptr);
        }
    }

    void respond(httplib::Response& response) {
        try {
            read_form(exchange_->request);
            api::Response answer = handler_(exchange_->request);
            response.status = answer.status;
            response.body = std::move(answer.body);
            if (!answer.content_type.empty()) response.set_header("Content-Type", answer.content_type);
            for (const auto& [name, value] : answer.headers) response.set_header(name, value);
            exchange_->answered = true;
        } catch (const Refusal& refusal) {
            exchange_->refuse(refusal);
        } catch (const std::exception& error) {
            exchange_->refuse(Refusal::internal(error.what()));
        }
    }

    /// Runs just before the answer is written, also one that cpp-httplib made up itself.
    void amend(httplib::Response& response) {
        if (!exchange_->answered) {
            exchange_->refuse(Refusal::malformed("The body's chunks or compression cannot be decoded"));
        }
        // What cpp-httplib says of connections and ranges does not hold here.
        for (const char* name : {"Keep-Alive", "Connection", "Accept-Ranges"}) response.headers.erase(name);
        if (response.status == 204 || response.status == 304) response.headers.erase("Content-Length");
        if (!exchange_->framing.keep_alive) {
            response.set_header("Connection", "close");
        } else if (!exchange_->request.header("Connection").empty()) {
            response.set_header("Connection", "keep-alive");  // An HTTP/1.0 client must be told.
        }
    }

    const api::Server::Handler& handler_;
    const ServerLimits& limits_;
    std::string output_;
    /// Valid during `answer`.
    Exchange* exchange_ = nullptr;
};

Codec::Codec(const Server::Handler& handler, const ServerLimits& limits)
    : impl_(std::make_unique<Impl>(handler, limits)) {}

Codec::~Codec() = default;

void Codec::answer(Connection& connection) { impl_->answer(connection); }

}  // namespace sluice::api
