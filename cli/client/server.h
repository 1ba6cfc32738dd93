#pragma once

#include <string>
#include <string_view>

#include "bpmn/value/json.h"
#include "cli/client/verbs.h"
#include "jobexecutor/outside/curl_session.h"

namespace sluice::cli {

/// The server that a verb's arguments and the environment name. Each call throws Failure if there is no answer.
class Server {
public:
    explicit Server(const Arguments& arguments);

    /// Any answer. The request's `url` is a path.
    [[nodiscard]] runtime::HttpResponse send(runtime::HttpRequest request);

    /// The JSON of a successful answer, or null if it is empty. For any other, throws Failure with the server's words.
    Json call(runtime::HttpRequest request);
    Json get(const std::string& path);
    Json post(const std::string& path, const Json& body);

    /// Throws that Failure.
    [[noreturn]] static void refuse(const runtime::HttpResponse& response);

private:
    std::string address_, user_, password_, token_;
    jobexecutor::CurlSession session_;
};

/// The text as one segment of a path, or one value of a query.
[[nodiscard]] std::string encoded(std::string_view text);

/// The paths in `/api/v1` of the arguments RUN and NODE.
[[nodiscard]] std::string run_path(const Arguments& arguments);
[[nodiscard]] std::string node_path(const Arguments& arguments);

/// A member as text: empty if it is missing or null, and JSON if it is no text.
[[nodiscard]] std::string text_in(const Json& object, const char* name);

/// Prints the answer under `--json`, and otherwise the text. Returns the exit status for success.
int present(const Arguments& arguments, const Json& answer, std::string_view text);

/// As `read_file`, but the error names the file.
[[nodiscard]] std::string read_named_file(const std::string& path);
/// The same for a text, which is in UTF-8 or has a byte order mark.
[[nodiscard]] std::string read_text_file(const std::string& path);

}  // namespace sluice::cli
