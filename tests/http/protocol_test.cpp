#include <zlib.h>

#include "api/http/server.h"
#include "tests/http/raw_client.h"
#include "tests/support/catch.h"

namespace sluice::test {
namespace {

/// Answers with what it was asked, as `METHOD path name=value... [part:file:content]... body`.
struct Echo {
    explicit Echo(api::ServerLimits limits = {}) : server("127.0.0.1", 0, limits) {
        server.start([](api::Request& request) {
            if (request.path == "/nothing") return api::Response::empty(204);
            if (request.path == "/missing") return api::Response::json("{}", 404);
            std::string text = request.method + " " + request.path + " ";
            for (const auto& [name, value] : request.parameters) text += fmt::format("{}={} ", name, value);
            for (const auto& part : request.parts)
                text += fmt::format("[{}:{}:{}]", part.name, part.file_name, part.content);
            return api::Response{
                200, "text/plain", text + request.body, {{"Note", std::string(request.header("note"))}}};
        });
    }

    api::Server server;
    RawClient client{server.port()};
};

std::string gzip(std::string text) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, text.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

constexpr const char* form = "Content-Type: application/x-www-form-urlencoded\r\n";
constexpr const char* multipart = "Content-Type: multipart/form-data; boundary=B\r\n";
constexpr const char* chunked = "POST /in HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";

}  // namespace

TEST_CASE("Paths are encoded and decoded without touching a plus", "[http]") {
    CHECK(api::decode_segment("a+b%20c%2F%e4%b8%AD%zz%-1%4") == "a+b c/中%zz%-1%4");
    CHECK(api::encode_path("key:1/a b?中%") == "key:1/a%20b%3F%E4%B8%AD%25");
}

TEST_CASE("The path stays encoded and repeated parameters keep their order", "[http]") {
    Echo echo;
    CHECK(echo.client.ask(raw_get("/a%2Fb?z=1&a=x+y%26&z=1&flag&q=b=c?d")).body ==
          "GET /a%2Fb z=1 a=x y& z=1 flag= q=b=c?d ");
    CHECK(echo.client.ask(raw_get("http://test/a?b=c")).body == "GET /a b=c ");
}

TEST_CASE("A long path and a long header arrive as sent", "[http]") {
    Echo echo;
    const std::string path = "/" + std::string(30'000, 'p');
    const std::string note = "100%41" + std::string(20'000, 'n');
    const RawAnswer answer = echo.client.ask(raw_get(path, "NOTE:  " + note + "\r\n"));
    CHECK(answer.body == "GET " + path + " ");
    CHECK_THAT(answer.head, has_text("Note: " + note + "\r\n"));
}

TEST_CASE("Every method works with a body and without one", "[http]") {
    Echo echo;
    for (const std::string method : {"GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}) {
        const std::string start = method + " /x HTTP/1.1\r\n";
        CHECK(echo.client.ask(start + "\r\n").body == method + " /x ");
        CHECK(echo.client.ask(start + "Content-Length: 2\r\n\r\nhi").body == method + " /x hi");
        CHECK(echo.client.ask(start + "Transfer-Encoding: chunked\r\n\r\n1\r\nh\r\n1\r\ni\r\n0\r\n\r\n").body ==
              method + " /x hi");
    }
}

TEST_CASE("HEAD, 204 and 404 leave the connection ready for the next request", "[http]") {
    Echo echo;
    CHECK_THAT(echo.client.send("HEAD /x HTTP/1.1\r\n\r\n").receive(false).head, has_text("Content-Length: 8\r\n"));
    CHECK(echo.client.ask(raw_get("/nothing")).head == "HTTP/1.1 204 No Content\r\n\r\n");
    CHECK_THAT(echo.client.ask(raw_get("/missing")).head, !has_text("close"));
    CHECK(echo.client.ask(raw_get("/x")).body == "GET /x ");
}

TEST_CASE("Pipelined requests are answered in order, wherever the bytes are split", "[http]") {
    Echo echo;
    const std::string requests = raw_get("/1") + raw_post("two") + "\r\n" + "GET /3 HTTP/1.1\n\n";
    for (std::size_t cut = 1; cut < requests.size(); ++cut) {
        echo.client.send(requests.substr(0, cut)).send(requests.substr(cut));
        REQUIRE(echo.client.receive().body == "GET /1 ");
        REQUIRE(echo.client.receive().body == "POST /in two");
        REQUIRE(echo.client.receive().body == "GET /3 ");
    }
}

TEST_CASE("A connection closes when the client asks, and for plain HTTP/1.0", "[http]") {
    Echo echo;
    CHECK_THAT(echo.client.ask("GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n").head, has_text("keep-alive"));
    const std::string last = GENERATE(raw_get("/", "Connection: TE, Close\r\n"), std::string("GET / HTTP/1.0\r\n\r\n"));
    CHECK_THAT(echo.client.ask(last).head, has_text("Connection: close"));
    CHECK(echo.client.is_closed());
}

TEST_CASE("A client that expects 100 Continue gets it, unless its body is too large", "[http]") {
    Echo echo({.body_bytes = 10});
    CHECK(echo.client.ask("PUT /x HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n").status == 100);
    CHECK(echo.client.ask("hi").body == "PUT /x hi");
    CHECK(echo.client.ask("PUT /x HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 11\r\n\r\n").status == 413);
}

TEST_CASE("Range, Accept and Accept-Encoding do not change an answer", "[http]") {
    Echo echo;
    for (const char* header : {"Range: bytes=1-2\r\n", "Range: items=x\r\n", "Accept-Encoding: gzip, br\r\n",
                               "Accept: text/html, image/gif, *; q=.2, */*; q=.2\r\n"}) {
        const RawAnswer answer = echo.client.ask(raw_get("/x", header));
        CHECK(answer.status == 200);
        CHECK(answer.body == "GET /x ");
    }
}

TEST_CASE("A form gives parameters, and JSON that calls itself a form does not", "[http]") {
    Echo echo;
    CHECK(echo.client.ask(raw_post("a=1&b=x+y", form)).body == "POST /in a=1 b=x y a=1&b=x+y");
    const std::string json = R"({"text":")" + std::string(3'000'000, '&') + "a=1\"}";
    CHECK((echo.client.ask(raw_post(json, form)).body == "POST /in " + json));
    CHECK_THAT(echo.client.ask(raw_post(std::string(100'000, '&'), form)).body, has_text("100000 form fields"));
}

TEST_CASE("Parts keep their order, their bytes and their UTF-8 file names", "[http]") {
    Echo echo;
    const std::string body =
        "--B\r\nContent-Disposition: form-data; name=\"z\"\r\n\r\none\r\n"
        "--B\r\nContent-Disposition: form-data; name=\"file\"; filename=\"审批; 100%25.bpmn\"\r\n"
        "Content-Type: text/xml\r\n\r\n<a>\r\n--</a>\r\n--B--\r\n";
    CHECK(echo.client.ask(raw_post(body, multipart)).body == "POST /in [z::one][file:审批; 100%25.bpmn:<a>\r\n--</a>]");
}

TEST_CASE("Parts are understood as the common clients write them", "[http]") {
    Echo echo;
    const std::string part =
        GENERATE("Content-Disposition: form-data; name=\"f\"; filename=\"a.bpmn\"\r\nContent-Length: 1\r\n",
                 "Content-Type: text/xml\r\nContent-Transfer-Encoding: binary\r\ncontent-disposition: "
                 "form-data;name=\"f\";filename=\"a.bpmn\"\r\n",
                 "Content-Disposition: form-data; filename=\"a.bpmn\"; name=\"f\"\r\n",
                 "Content-Disposition: form-data; name=f; filename=a.bpmn; filename*=utf-8''a.bpmn\r\n");
    const std::string start = GENERATE("", "\r\n");
    const std::string end = GENERATE("", "\r\n");
    CAPTURE(part, start, end);
    CHECK(echo.client.ask(raw_post(start + "--B\r\n" + part + "\r\nx\r\n--B--" + end, multipart)).body ==
          "POST /in [f:a.bpmn:x]");
}

TEST_CASE("A body at the limit arrives, and one byte more gets 413 however it is sent", "[http]") {
    constexpr std::size_t limit = 1'000'000;
    Echo echo({.body_bytes = limit});
    const auto send = GENERATE(
        as<std::function<std::string(const std::string&)>>{}, [](const std::string& body) { return raw_post(body); },
        [](const std::string& body) { return raw_post(gzip(body), "Content-Encoding: gzip\r\n"); },
        [](const std::string& body) { return fmt::format("{}{:x}\r\n{}\r\n0\r\n\r\n", chunked, body.size(), body); });
    CHECK((echo.client.ask(send(std::string(limit, 'x'))).body == "POST /in " + std::string(limit, 'x')));
    const RawAnswer refused = echo.client.ask(send(std::string(limit + 1, 'x')));
    CHECK(refused.status == 413);
    CHECK(refused.body ==
          R"({"message":"Content too large","exception":"The request's body is over the limit of 1000000 bytes"})");
    CHECK(echo.client.is_closed());
}

TEST_CASE("A chunk size that never ends is refused", "[http]") {
    Echo echo({.head_bytes = 1000, .body_bytes = 1000});
    CHECK(echo.client.ask(chunked + std::string(100'000, '0')).status == 413);
}

TEST_CASE("A head over the limit gets 431 while the client is still sending", "[http]") {
    Echo echo;
    // NOLINTNEXTLINE(bugprone-string-constructor): the length is the point.
    const RawAnswer answer = echo.client.ask("GET / HTTP/1.1\r\nNote: " + std::string(20'000'000, 'x'));
    CHECK(answer.status == 431);
    CHECK_THAT(answer.body, has_text("65536 bytes"));
}

TEST_CASE("A malformed or ambiguous request gets 400 and ends its connection", "[http]") {
    Echo echo;
    const std::string request =
        GENERATE(as<std::string>{}, "hello\r\n\r\n", "GET /a b HTTP/1.1\r\n\r\n", raw_get("/", "No colon\r\n"),
                 raw_get("/", "Content-Length : 1\r\n"), raw_get("/", "Content-Length: -1\r\n"),
                 raw_post("x", "Content-Length: 2\r\n"), raw_post("x", "Transfer-Encoding: chunked\r\n"),
                 std::string(chunked) + "zz\r\n", std::string(chunked) + "1\r\nabc\r\n0\r\n\r\n",
                 raw_post("not gzip", "Content-Encoding: gzip\r\n"), raw_post("--B\r\nunfinished", multipart),
                 raw_post("x", "Content-Type: multipart/form-data\r\n"));
    CAPTURE(request.substr(0, 100));
    const RawAnswer answer = echo.client.ask(request);
    CHECK(answer.status == 400);
    CHECK_THAT(answer.body, has_text(R"({"message":"Bad request","exception":")"));
    CHECK(echo.client.is_closed());
}

}  // namespace sluice::test
