#include "jobexecutor/outside/host_policy.h"

#include <arpa/inet.h>

#include "tests/support/catch.h"

// Nothing here opens a connection.
namespace sluice::jobexecutor {
namespace {

bool link_local(const char* text) {
    sockaddr_in v4{};
    v4.sin_family = AF_INET;
    if (::inet_pton(AF_INET, text, &v4.sin_addr) == 1) return is_link_local(reinterpret_cast<sockaddr&>(v4));
    sockaddr_in6 v6{};
    v6.sin6_family = AF_INET6;
    REQUIRE(::inet_pton(AF_INET6, text, &v6.sin6_addr) == 1);
    return is_link_local(reinterpret_cast<sockaddr&>(v6));
}

}  // namespace

TEST_CASE("Link-local addresses are recognised in every form", "[outside]") {
    for (const char* text : {"169.254.0.0", "169.254.255.255", "fe80::1", "febf::1", "::ffff:169.254.1.2",
                             "::169.254.1.2", "64:ff9b::169.254.1.2"}) {
        CAPTURE(text);
        CHECK(link_local(text));
    }
    for (const char* text :
         {"169.253.255.255", "169.255.0.0", "127.0.0.1", "::1", "fec0::1", "::ffff:10.0.0.1", "2001:db8::a9fe:102"}) {
        CAPTURE(text);
        CHECK_FALSE(link_local(text));
    }
}

TEST_CASE("A host that the model closes with a slash needs no consent", "[outside]") {
    const HostPolicy policy({});
    CHECK(policy.admit("http://a.example", "http://a.example").origin().text() == "http://a.example:80");
    CHECK(policy.admit("HTTPS://A.example/x/1", "HTTPS://A.example/").origin().text() == "https://a.example:443");
    CHECK(policy.admit("http://a.example/@b.example/", "http://a.example/").origin().host == "a.example");
}

TEST_CASE("A host that an expression could change must be allowed", "[outside]") {
    const auto [prefix, rest] = GENERATE(table<std::string, std::string>({{"", "http://b.example/"},
                                                                          {"http://", "b.example/"},
                                                                          {"http:///", "b.example/"},
                                                                          {"http://b", ".example/"},
                                                                          {"http://a.example", "@b.example/"},
                                                                          {"http://b.example:", "80/"}}));
    CHECK_THROWS_WITH(HostPolicy({"a.example"}).admit(prefix + rest, prefix), has_text("--allow-host b.example:80"));
    CHECK_NOTHROW(HostPolicy({"B.example"}).admit(prefix + rest, prefix));
}

TEST_CASE("An allowed host with a port allows only that port", "[outside]") {
    const HostPolicy policy({"a.example:8080", "[::1]:81"});
    CHECK_NOTHROW(policy.admit("http://a.example:8080/", ""));
    CHECK_NOTHROW(policy.admit("http://[::1]:81/", ""));
    CHECK_THROWS(policy.admit("http://a.example/", ""));
    CHECK_THROWS(policy.admit("http://sub.a.example:8080/", ""));
}

TEST_CASE("Only http and https are admitted, even when stated literally", "[outside]") {
    const std::string url = GENERATE("file:///tmp/x", "gopher://a.example/", "a.example/x", "");
    CHECK_THROWS_WITH(HostPolicy({"a.example"}).admit(url, url), has_text("http:// or https://"));
}

}  // namespace sluice::jobexecutor
