#include "api/http/codec.h"

#include <httplib.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "api/http/connection.h"
#include "api/http/form.h"
#include "api/http/head.h"
#include "api/http/refusal.h"
#include "bpmn/error.h"

namespace sluice::api {
namespace {

/// An answer of up to this size leaves in one piece; a larger body is sent without being copied.
constexpr std::size_t gathered_bytes = 64UL << 10;
constexpr std::size_t file_block_bytes = 128UL << 10;
constexpr const char* transfers_name = "uploads and downloads at once";

/// One request and its answer, as the stream that cpp-httplib reads and writes.
class Exchange final : public httplib::Stream {
public:
    Exchange(Connection& connection, const ServerLimits& limits, Transfers& transfers, std::string& output)
        : framing(read_head(connection.take_head(), limits, request)),
          connection_(connection),
          limits_(limits),
          transfers_(transfers),
          head_(framing.screened_head),
          output_(output),
          unread_(framing.upload && framing.has_body()) {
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
            received_ += copied;
            if (received_ > 2 * limits_.body_bytes + limits_.head_bytes) throw too_large();
            if (framing.upload && received_ > limits_.head_bytes) throw Refusal::malformed("A chunk has no content");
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
        return decoded && has_ended();
    }

    /// As Request::read_upload. `reader` is null if there is no body.
    void read_upload(const httplib::ContentReader* reader, std::uint64_t limit, const Sink& sink) {
        const auto require_within = [limit](std::uint64_t size) {
            if (size > limit) fail(Fault::TooLarge, "The file is over the limit of {} bytes", limit);
        };
        require_within(framing.length);
        if (!reader) return;
        const Transfers::Ticket ticket(transfers_);
        if (!ticket) fail(Fault::Unavailable, "The limit of {} {} is reached", transfers_.limit, transfers_name);

        std::uint64_t total = 0;
        const bool decoded = (*reader)([&](const char* data, std::size_t size) {
            if (transfers_.stopping) fail(Fault::Unavailable, "The server is stopping");
            require_within(total += size);
            if (size > 0) received_ = 0;
            sink({data, size});
            return true;
        });
        if (!decoded || !has_ended()) fail(Fault::Invalid, "The body broke off, or its chunks cannot be decoded");
        unread_ = false;
    }

    /// A client that still waits for 100 Continue is spared sending a body that nobody will read.
    void withhold_continue() { output_.clear(); }

    /// The file follows the answer's head.
    void attach(std::shared_ptr<const FileBody> body) {
        file = std::move(body);
        if (file->length <= gathered_bytes || request.method == "HEAD") return;
        if (!ticket_.emplace(transfers_)) throw Refusal::busy(transfers_.limit, transfers_name);
    }

    /// After an upload that was not read to its end, nobody knows where the next request starts.
    [[nodiscard]] bool keeps_alive() const { return framing.keep_alive && !unread_; }

    /// Keeps the first refusal, and makes cpp-httplib give up: every read and write fails from now on.
    void refuse(const Refusal& refusal) {
        if (!refusal_) refusal_ = refusal;
    }

    /// Sends what is left of the answer, and returns whether it all left. Throws the refusal, if there was one.
    bool conclude() {
        if (refusal_) throw Refusal(*refusal_);
        return flush() && (!file || request.method == "HEAD" || send_file());
    }

    Request request;
    const Framing framing;
    std::shared_ptr<const FileBody> file;
    bool answered = false;

private:
    [[nodiscard]] Refusal too_large() const { return Refusal::too_large(limits_.body_bytes, "bytes"); }

    /// cpp-httplib 0.11 takes a chunk that is longer than it says for the end of the body.
    [[nodiscard]] bool has_ended() const { return !framing.chunked || tail_ == std::array{'\r', '\n', '\r', '\n'}; }

    /// False also if the file has shrunk, so that the client sees the answer break off.
    bool send_file() {
        std::string block(std::min<std::uint64_t>(file->length, file_block_bytes), '\0');
        for (std::uint64_t sent = 0; sent < file->length;) {
            const ssize_t size = ::pread(file->descriptor.get(), block.data(),
                                         std::min<std::uint64_t>(block.size(), file->length - sent),
                                         static_cast<off_t>(file->offset + sent));
            if (size <= 0 || (ticket_ && transfers_.stopping) ||
                !connection_.send(std::string_view(block).substr(0, size)))
                return false;
            sent += size;
        }
        return true;
    }

    bool flush() {
        const bool sent = connection_.send(output_);
        output_.clear();
        return sent;
    }

    Connection& connection_;
    const ServerLimits& limits_;
    Transfers& transfers_;
    std::string_view head_;
    std::string& output_;
    bool unread_;
    std::optional<Transfers::Ticket> ticket_;
    /// For an upload, only since the last piece of its content.
    std::size_t received_ = 0;
    /// The last bytes received.
    std::array<char, 4> tail_{};
    std::optional<Refusal> refusal_;
};

}  // namespace

class Codec::Impl final : public httplib::Server {
public:
    Impl(const api::Server::Handler& handler, const ServerLimits& limits, Transfers& transfers)
        : handler_(handler), limits_(limits), transfers_(transfers) {
        set_payload_max_length(std::numeric_limits<std::size_t>::max());  // Exchange has the limits.
        set_pre_routing_handler([this](const httplib::Request&, httplib::Response& response) {
            if (exchange_->framing.has_body()) return HandlerResponse::Unhandled;
            respond(response, nullptr);
            return HandlerResponse::Handled;
        });
        Post("/", [this](const httplib::Request&, httplib::Response& response, const httplib::ContentReader& reader) {
            if (exchange_->framing.upload || exchange_->read_body(reader)) respond(response, &reader);
        });
        set_post_routing_handler([this](const httplib::Request&, httplib::Response& response) { amend(response); });
    }

    void answer(Connection& connection) {
        try {
            Exchange exchange(connection, limits_, transfers_, output_);
            exchange_ = &exchange;
            const bool written = process(*this, exchange);
            if (!exchange.conclude() || !written || !exchange.keeps_alive()) connection.finish();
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

    void respond(httplib::Response& response, const httplib::ContentReader* reader) {
        try {
            if (exchange_->framing.upload) {
                exchange_->request.read_upload = std::bind_front(&Exchange::read_upload, exchange_, reader);
            } else {
                read_form(exchange_->request);
            }
            api::Response answer = handler_(exchange_->request);
            if (exchange_->framing.upload) exchange_->withhold_continue();
            if (answer.file) exchange_->attach(std::move(answer.file));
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
        if (exchange_->file) {
            response.headers.erase("Content-Length");
            response.set_header("Content-Length", std::to_string(exchange_->file->length));
            response.set_header("Accept-Ranges", "bytes");
        }
        if (!exchange_->keeps_alive()) {
            response.set_header("Connection", "close");
        } else if (!exchange_->request.header("Connection").empty()) {
            response.set_header("Connection", "keep-alive");  // An HTTP/1.0 client must be told.
        }
    }

    const api::Server::Handler& handler_;
    const ServerLimits& limits_;
    Transfers& transfers_;
    std::string output_;
    /// Valid during `answer`.
    Exchange* exchange_ = nullptr;
};

Codec::Codec(const Server::Handler& handler, const ServerLimits& limits, Transfers& transfers)
    : impl_(std::make_unique<Impl>(handler, limits, transfers)) {}

Codec::~Codec() = default;

void Codec::answer(Connection& connection) { impl_->answer(connection); }

}  // namespace sluice::api
