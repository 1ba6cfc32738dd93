#include <fmt/core.h>

#include <cstdlib>
#include <future>
#include <mutex>

#include "api/http/server.h"
#include "jobexecutor/outside/curl_session.h"
#include "jobexecutor/outside/executors.h"
#include "tests/support/catch.h"

namespace sluice::jobexecutor {
namespace {

using namespace std::chrono_literals;

/// A service on loopback that records its requests. The query says how to answer, and `/hold` waits for `release`.
class Service {
public:
    Service() {
        server_.start([this](api::Request& request) { return answer(request); });
    }
    ~Service() { release(); }

    [[nodiscard]] std::string host() const { return fmt::format("127.0.0.1:{}", server_.port()); }
    [[nodiscard]] std::string url(const std::string& path) const { return "http://" + host() + path; }

    std::vector<api::Request> requests() {
        const std::lock_guard lock(mutex_);
        return requests_;
    }
    void await_held() const { held_.wait(false); }
    void release() {
        released_ = true;
        released_.notify_all();
    }

private:
    api::Response answer(const api::Request& request) {
        if (request.path == "/hold") {
            held_ = true;
            held_.notify_all();
            released_.wait(false);
        }
        const std::lock_guard lock(mutex_);
        requests_.push_back(request);
        if (request.path == "/huge") return {200, "text/plain", std::string(max_response_bytes + 1, 'x'), {}};
        if (request.path == "/loop") return {302, {}, {}, {{"Location", "/loop"}}};
        api::Response response{std::stoi(std::string(request.parameter("status").value_or("200"))),
                               std::string(request.parameter("type").value_or("text/plain")),
                               std::string(request.parameter("body").value_or(request.body)),
                               {}};
        if (const auto to = request.parameter("to")) response.headers.emplace_back("Location", *to);
        return response;
    }

    std::mutex mutex_;
    std::vector<api::Request> requests_;
    std::atomic<bool> held_ = false, released_ = false;
    api::Server server_{"127.0.0.1", 0};
};

std::unique_ptr<runtime::Outside> outside(std::vector<std::string> allowed_hosts = {}) {
    return make_executors({std::move(allowed_hosts), {}, "http://sluice.example/back", {}}, {});
}

runtime::HttpRequest literal(const std::string& method, const std::string& url, const std::string& body = "") {
    return {method, url, url, {{"Authorization", "secret"}, {"X-Key", "secret"}}, body, 60s, true};
}

runtime::Work work(const std::string& url, const std::string& cancel_url) {
    return {"http",       fmt::format(R"({{"url": "{}", "cancelUrl": "{}"}})", url, cancel_url),
            R"({"n":1})", "t0ken",
            "i1",         "solve",
            true};
}

}  // namespace

TEST_CASE("A call sends its method, headers and body, and any status is an answer", "[outside]") {
    Service service;
    const auto world = outside();
    for (const char* method : {"GET", "POST", "PUT", "PATCH", "DELETE"}) {
        const auto response = world->http(literal(method, service.url("/a b?status=404&q=é%26"), "hello"));
        CHECK(fmt::format("{} {} {} {}", response.protocol, response.status, response.reason, response.body) ==
              "HTTP/1.1 404 Not Found hello");
        CHECK_THAT(response.headers, has_text("Content-Type: text/plain") && !has_text("\r"));
        const api::Request seen = service.requests().back();
        CHECK(seen.method == method);
        CHECK(seen.path == "/a%20b");
        CHECK(seen.parameter("q") == "é&");
        CHECK(seen.header("X-Key") == "secret");
    }
    CHECK(world->http(literal("HEAD", service.url("/?body=x"))).body.empty());
}

TEST_CASE("A response is converted from the charset that it declares", "[outside]") {
    Service service;
    CHECK(outside()->http(literal("GET", service.url("/?type=text/plain;charset=GBK&body=%D6%D0"))).body == "中");
    CHECK(outside()->http(literal("GET", service.url("/?body=%E4%B8%AD"))).body == "中");
    CHECK_THROWS_WITH(outside()->http(literal("GET", service.url("/?type=a/b;charset=odd&body=x"))), has_text("'odd'"));
}

TEST_CASE("A computed host, or a header or method with a line break, sends nothing", "[outside]") {
    Service service;
    const auto refusal = [&](const std::function<void(runtime::HttpRequest&)>& change) {
        auto request = literal("GET", service.url("/"));
        change(request);
        outside()->http(request);
    };
    CHECK_THROWS_WITH(refusal([](auto& r) { r.literal_prefix = "http://"; }), has_text("--allow-host"));
    CHECK_THROWS_WITH(refusal([](auto& r) { r.headers = {{"A", "x\r\nB: y"}}; }), has_text("line break"));
    CHECK_THROWS_WITH(refusal([](auto& r) { r.headers = {{"A\nB", "x"}}; }), has_text("valid name"));
    CHECK_THROWS_WITH(refusal([](auto& r) { r.method = "GET / HTTP/1.1\r\n"; }), has_text("not an HTTP method"));
    CHECK_THROWS_WITH(refusal([](auto& r) { r.literal_prefix = r.url += "a\r\nB: y"; }), has_text("Expected a URL"));
    CHECK(service.requests().empty());
}

TEST_CASE("A redirect within the origin is followed as its status says", "[outside]") {
    Service service;
    const auto world = outside();
    CHECK(world->http(literal("POST", service.url("/?status=307&to=/next"), "kept")).body == "kept");
    CHECK(service.requests().back().header("Authorization") == "secret");
    CHECK(world->http(literal("POST", service.url("/?status=303&to=/next"), "dropped")).body.empty());
    CHECK(service.requests().back().method == "GET");
    CHECK(world->http(literal("POST", service.url("/?status=302&to=/next"), "dropped")).body.empty());
    CHECK(service.requests().back().method == "GET");
    CHECK_THROWS_WITH(world->http(literal("GET", service.url("/loop"))), has_text("more than 20 redirects"));

    auto request = literal("GET", service.url("/?status=302&to=/next"));
    request.follow_redirects = false;
    CHECK(world->http(request).status == 302);
}

TEST_CASE("A redirect to another origin needs consent and carries no credentials", "[outside]") {
    Service first;
    Service second;
    const std::string url = "http://user:secret@" + first.host() + "/?status=302&to=//" + second.host() + "/";
    CHECK_THROWS_WITH(outside()->http(literal("GET", url)),
                      has_text("--allow-host " + second.host()) && !has_text("secret"));
    CHECK(second.requests().empty());

    CHECK(outside({second.host()})->http(literal("GET", url)).status == 200);
    CHECK(second.requests().at(0).header("Authorization").empty());
    CHECK(second.requests().at(0).header("X-Key").empty());
}

TEST_CASE("A proxy in the environment is not used", "[outside]") {
    Service service;
    Service proxy;
    const auto world = outside();
    ::setenv("all_proxy", proxy.url("").c_str(), 1);
    const int status = world->http(literal("GET", service.url("/"))).status;
    ::unsetenv("all_proxy");
    CHECK(status == 200);
    CHECK(proxy.requests().empty());
}

TEST_CASE("Silence and a response over the limit are failures that name the limit", "[outside]") {
    Service service;
    auto request = literal("GET", service.url("/hold?key=secret"));
    request.timeout = 100ms;
    CHECK_THROWS_WITH(outside()->http(request), has_text("/hold failed") && !has_text("secret"));
    CHECK_THROWS_WITH(outside()->http(literal("GET", service.url("/huge"))), has_text("limit of 67108864 bytes"));
}

TEST_CASE("The http executor posts the work with its token as the idempotency key", "[outside]") {
    Service service;
    outside()->submit(work(service.url("/jobs?status=202"), ""));
    const api::Request seen = service.requests().at(0);
    CHECK(seen.body == R"({"asyncTaskId":"t0ken","callbackUrl":"http://sluice.example/back",)"
                       R"("processInstanceId":"i1","nodeId":"solve","params":{"n":1}})");
    CHECK(seen.header("Idempotency-Key") == "t0ken");
    CHECK(seen.header("Content-Type") == "application/json");
}

TEST_CASE("A refused submission fails with the status and the body, but not the token", "[outside]") {
    Service service;
    CHECK_THROWS_WITH(outside()->submit(work(service.url("/?status=503&body=no+room+for+t0ken"), "")),
                      has_text("503 Service Unavailable: no room for <asyncTaskId>"));
}

TEST_CASE("A cancellation never reaches the service before its submission", "[outside]") {
    Service service;
    const auto world = outside();
    const runtime::Work job = work(service.url("/hold"), service.url("/cancel"));
    auto submitted = std::async(std::launch::async, [&] { world->submit(job); });
    service.await_held();
    auto cancelled = std::async(std::launch::async, [&] { world->cancel(job); });
    CHECK(cancelled.wait_for(100ms) == std::future_status::timeout);
    service.release();
    submitted.get();
    cancelled.get();

    CHECK_THROWS_WITH(world->submit(job), has_text("was cancelled"));
    REQUIRE(service.requests().size() == 2);
    CHECK(service.requests()[1].path == "/cancel");
    CHECK(service.requests()[1].body == R"({"asyncTaskId":"t0ken"})");
}

TEST_CASE("A wrong config or executor is named, and a local application needs neither", "[outside]") {
    const auto submit = [](const char* executor, const char* config) {
        outside()->submit({executor, config, "{}", "t0ken", "i1", "solve", true});
    };
    CHECK_THROWS_WITH(submit("http", "{}"), R"(Expected "url" in the sluice:config of 'solve' to be a text)");
    CHECK_THROWS_WITH(submit("http", R"({"url": "x", "timeoutSeconds": 0})"), has_text("timeoutSeconds"));
    CHECK_THROWS_WITH(submit("pigeon", "{}"), has_text("found 'pigeon'"));
    CHECK_NOTHROW(submit("localApp", ""));
}

}  // namespace sluice::jobexecutor
