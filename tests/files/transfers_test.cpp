#include <filesystem>
#include <list>
#include <string>

#include "tests/files/study.h"
#include "tests/http/raw_client.h"

namespace sluice::testing {
namespace {

using test::RawClient;

constexpr std::size_t megabyte = 1U << 20U;

int port_of(const Study& study) { return std::stoi(study.address().substr(study.address().rfind(':') + 1)); }

/// The head of an upload by `ann`.
std::string put_head(const std::string& target, const std::string& headers) {
    return fmt::format("PUT {} HTTP/1.1\r\nAuthorization: {}\r\n{}\r\n", target, as_ann().front().second, headers);
}

void begin_anns_step(Study& study) {
    study.post("identity/users", {{"id", "ann"}, {"password", "secret"}});
    study.begin(line({branches("parallel", {local_step("mine", "", "flowable:assignee='ann'"), local_step("theirs"),
                                            node("userTask", "review", "flowable:assignee='ann'")})}));
}

TEST_CASE("A download is an attachment, and serves ranges", "[files]") {
    Study study;
    study.begin(line({local_step("a")}));
    const std::string file = Study::at("a", "output/%E6%8A%A5%E5%91%8A.html");
    REQUIRE(study.send("PUT", file, "0123456789").status == 201);
    CHECK(study.names("a", "output") == "报告.html");

    const Reply whole = study.send("GET", file);
    CHECK(whole.header("Content-Type") == "application/octet-stream");
    CHECK(whole.header("X-Content-Type-Options") == "nosniff");
    CHECK(whole.header("Content-Disposition").starts_with("attachment;"));
    CHECK(study.send("HEAD", file).header("Content-Length") == "10");

    const auto part = [&](const std::string& range, const std::string& tag = "") {
        const Reply reply = study.send("GET", file, "", {{"Range", range}, {"If-Range", tag}});
        return fmt::format("{} {} {}", reply.status, reply.header("Content-Range"), reply.text);
    };
    CHECK(part("bytes=2-4") == "206 bytes 2-4/10 234");
    CHECK(part("bytes=8-") == "206 bytes 8-9/10 89");
    CHECK(part("bytes=-3") == "206 bytes 7-9/10 789");
    CHECK(part("bytes=9-99", whole.header("ETag")) == "206 bytes 9-9/10 9");
    CHECK(part("bytes=10-") == "416 bytes */10 ");
    CHECK(part("bytes=0-1,4-5") == "200  0123456789");
    CHECK(part("bytes=2-4", "\"other\"") == "200  0123456789");

    CHECK(study.send("DELETE", file).status == 204);
    CHECK(study.send("GET", file).status == 404);
    CHECK(study.send("GET", "/api/v1/instances/unknown/nodes/a/files/input").status == 404);
}

TEST_CASE("An upload has a limit of its own, and a refused or broken one leaves the old file", "[files]") {
    Study study([](cli::Settings& settings) {
        settings.max_request_megabytes = 1;
        settings.files.max_upload_megabytes = 4;
    });
    begin_anns_step(study);
    const std::string file = Study::at("mine", "input/mesh");
    const std::string large(3 * megabyte, 'x');
    study.store("mine", "input/mesh", large);
    CHECK(bool(study.read("mine", "input/mesh") == large));

    RawClient client(port_of(study));
    CHECK(client.ask(put_head(file, "Transfer-Encoding: chunked\r\nExpect: 100-continue\r\n")).status == 100);
    CHECK(client.ask("2\r\nol\r\n1\r\nd\r\n0\r\n\r\n").status == 201);
    CHECK(client.ask(put_head(file, "Content-Length: 5000000000\r\nExpect: 100-continue\r\n")).status == 413);
    CHECK(client.is_closed());

    const std::string chunk = fmt::format("{:x}\r\n{}\r\n", large.size(), large);
    CHECK(RawClient(port_of(study)).ask(put_head(file, "Transfer-Encoding: chunked\r\n") + chunk + chunk).status ==
          413);
    CHECK(RawClient(port_of(study)).ask(put_head(file, "Transfer-Encoding: chunked\r\n") + "1\r\nab\r\nx").status ==
          400);
    {
        RawClient leaving(port_of(study));
        REQUIRE(leaving.ask(put_head(file, "Content-Length: 9\r\nExpect: 100-continue\r\n")).status == 100);
        leaving.send("new");
    }
    CHECK(eventually([&] { return std::filesystem::is_empty(study.path() / "root/run/.uploads"); }));
    CHECK(study.read("mine", "input/mesh") == "old");
}

TEST_CASE("Users reach the files of their own steps only, and are refused before the body is read", "[files]") {
    Study study;
    begin_anns_step(study);
    study.store("theirs", "output/a", "theirs");

    CHECK(study.send("PUT", Study::at("mine", "output/a"), "mine", as_ann()).status == 201);
    CHECK(study.send("PUT", Study::at("review", "output/a"), "mine", as_ann()).status == 201);
    CHECK(study.send("GET", Study::at("mine", "output/a"), "", as_ann()).text == "mine");
    const std::string token = "?asyncTaskId=" + study.waiting("theirs")["asyncTaskId"].get<std::string>();
    for (const std::string& target :
         {Study::at("theirs", "output/a"), Study::at("theirs", "output"), Study::at("none", "input"),
          Study::at("mine", "output/a" + token), std::string("/api/v1/instances/run/nodes/theirs/log")}) {
        CHECK(study.send("GET", target, "", as_ann()).status == 403);
    }
    CHECK(study.send("PUT", "/api/v1/instances/new/nodes/a/files/input/a", "a", as_ann()).status == 403);
    CHECK(column(study.send("GET", "/api/v1/local-steps", "", as_ann()).json()["steps"], "nodeId") == "mine");

    const std::string waits = "Content-Length: 1000000000\r\nExpect: 100-continue\r\n";
    CHECK(RawClient(port_of(study)).ask(put_head(Study::at("theirs", "output/a"), waits)).status == 403);
    CHECK(RawClient(port_of(study))
              .ask("PUT " + Study::at("mine", "input/a") + " HTTP/1.1\r\n" + waits + "\r\n")
              .status == 401);
}

TEST_CASE("An upload that a rewind overtakes stays out of the new attempt", "[files]") {
    Study study;
    begin_anns_step(study);
    RawClient slow(port_of(study));
    REQUIRE(slow.ask(put_head(Study::at("mine", "output/a"), "Content-Length: 4\r\nExpect: 100-continue\r\n")).status ==
            100);
    study.rewind("mine");
    CHECK(slow.ask("late").status == 201);
    CHECK(study.names("mine", "output").empty());
}

TEST_CASE("Slow transfers leave threads for other requests", "[files]") {
    Study study;
    begin_anns_step(study);
    const std::string head = put_head(Study::at("mine", "input/a"), "Content-Length: 1\r\nExpect: 100-continue\r\n");
    std::list<RawClient> slow;
    while (slow.size() < api::ServerLimits().transfers)
        REQUIRE(slow.emplace_back(port_of(study)).ask(head).status == 100);

    CHECK(RawClient(port_of(study)).ask(head).status == 503);
    CHECK(study.get("/api/v1/instances/run")["status"] == "RUNNING");
    CHECK(slow.front().ask("x").status == 201);
    CHECK(slow.emplace_back(port_of(study)).ask(head).status == 100);
}

}  // namespace
}  // namespace sluice::testing
