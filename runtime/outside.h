#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bpmn/value/time.h"

namespace sluice::runtime {

using Headers = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
    std::string method;
    std::string url;
    /// The start of `url` that the model states literally. It decides whether the host needs the operator's consent.
    std::string literal_prefix;
    Headers headers;
    std::string body;
    Duration timeout = std::chrono::seconds(5);
    bool follow_redirects = true;
    /// What the body is sent in; empty for UTF-8.
    std::string charset;
};

struct HttpResponse {
    int status = 0;
    /// Such as `HTTP/1.1` and `OK`.
    std::string protocol, reason;
    /// One `Name: value` a line.
    std::string headers;
    /// UTF-8, converted from the charset that the response declares.
    std::string body;
};

struct MailAttachment {
    std::string name;
    /// If it is empty, the name's extension decides.
    std::string content_type;
    std::string content;
};

struct Mail {
    /// Addresses, separated by commas. With no sender, it is the operator's.
    std::string from, to, cc, bcc;
    std::string subject, text, html;
    /// What the text and the HTML are sent in; empty for UTF-8.
    std::string charset;
    Headers headers;
    std::vector<MailAttachment> attachments;
};

struct ShellCall {
    std::string node_id;
    /// A name that the operator lists.
    std::string command;
    std::vector<std::string> arguments;
    /// Empty for a new folder that goes with the program.
    std::string directory;
    bool waits = true;
    /// Whether the output includes standard error.
    bool keeps_errors = false;
};

struct ShellResult {
    int status = 0;
    std::string output;
};

/// An event of the engine, on its way to one of the operator's webhooks.
struct Announcement {
    std::string webhook, event_id, body;
};

/// One attempt of a long-running step.
struct Work {
    std::string executor;
    /// JSON objects: the step's `sluice:config`, and the run's parameters for this node.
    std::string config, params;
    /// The secret that a callback must present. It is also the submission's idempotency key.
    std::string token;
    std::string instance_id, node_id;
    /// Whether the outcome comes by callback. If not, the work is done when `submit` returns.
    bool calls_back = false;
    /// The run's id, or for a run with none, that of its outermost instance.
    std::string run_id = {};
    int attempt = 1;
    /// The attempt's directories, prepared just before its executor starts: here, and as compute nodes see them.
    std::string input_dir = {}, output_dir = {}, cluster_input_dir = {}, cluster_output_dir = {};
};

/// What an executor knows of work that it has started.
struct Submission {
    /// Such as a Slurm job's id, and the path of its log on this machine. Either may be empty.
    std::string external_id, log;
    /// The `resultJson` of work that does not call back.
    std::optional<std::string> result = {};
};

/// The engine's way to the outside world. Calls block, come from many threads, and are made with no turn, lock or
/// connection held. A failure throws Fault::Execution with the whole cause.
class Outside {
public:
    virtual ~Outside() = default;

    /// Any status is an answer, not a failure.
    virtual HttpResponse http(const HttpRequest& request) = 0;
    /// A mail that is sent again has the same `key`.
    virtual void mail(const Mail& mail, const std::string& key) = 0;
    /// Any exit status is an answer, not a failure. The result of a call that does not wait is empty.
    virtual ShellResult shell(const ShellCall& call) = 0;
    virtual void announce(const Announcement& announcement) = 0;
    /// Starts the work. It may be called again for the same token after a failure or a crash.
    virtual Submission submit(const Work& work) = 0;
    /// Stops work that was abandoned, if it is still running. It may never have been submitted.
    virtual void cancel(const Work& work) = 0;
    /// Where an attempt's log will be, so that it is known while the work runs and if it fails; empty for none. This
    /// call does not block, and may be made within a command.
    [[nodiscard]] virtual std::string log_of(const std::string& executor, const std::string& token) const = 0;
};

}  // namespace sluice::runtime
