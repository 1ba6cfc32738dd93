#pragma once

#include <curl/curl.h>

#include <memory>
#include <string>

namespace sluice::jobexecutor {

struct Origin {
    /// In lower case. An IPv6 host has its brackets, and the port is never empty.
    std::string scheme, host, port;

    [[nodiscard]] std::string text() const { return scheme + "://" + host + ":" + port; }
    bool operator==(const Origin&) const = default;
};

/// An `http` or `https` URL. libcurl is given this very parse, so it cannot reach another host than was judged.
class Url {
public:
    /// Throws Fault::Execution for any other text. Messages leave out the query and any password.
    explicit Url(const std::string& text);

    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// The origin and the path, which is safe to show.
    [[nodiscard]] std::string label() const;
    [[nodiscard]] CURLU* handle() const { return handle_.get(); }

private:
    [[nodiscard]] std::string part(CURLUPart which) const;

    std::unique_ptr<CURLU, void (*)(CURLU*)> handle_;
    Origin origin_;
};

}  // namespace sluice::jobexecutor
