#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace sluice::api {
struct Request;
struct Response;
}  // namespace sluice::api

namespace sluice::simulation {

/// Each a standard name and the frontend's.
using Renames = std::vector<std::pair<std::string, std::string>>;

/// How an existing frontend speaks to the simulation endpoints, where that differs from the standard.
struct Dialect {
    /// A path that starts with a slash is not under the endpoints' prefix.
    Renames paths;
    /// A standard name may be limited to one endpoint, as in `retryToNode.targetNodeId`.
    Renames request_fields;
    /// An empty name leaves the field out.
    Renames envelope_fields;
    Renames data_fields;
    /// A callback's statuses and outcomes, and the envelope's codes.
    Renames values;
    bool allows_get = false;
    bool hides_errors = false;

    /// The whole path at which the frontend calls a standard endpoint.
    [[nodiscard]] std::string path_of(const std::string& prefix, const std::string& endpoint) const;
};

using Serve = std::function<api::Response(api::Request&)>;

/// Translates the dialect's requests for `standard`, and its answers back. Other requests pass unchanged, and one
/// with the header `Sluice-Standard-Names` has only its path translated.
[[nodiscard]] Serve translating(Dialect dialect, std::string prefix, Serve standard);

}  // namespace sluice::simulation
