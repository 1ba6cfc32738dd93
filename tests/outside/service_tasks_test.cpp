#include "tests/support/engine.h"
#include "tests/support/mail_server.h"

namespace sluice::testing {
namespace {

using Security = MailServer::Security;
using Fields = std::vector<std::pair<std::string, std::string>>;

Part typed(const std::string& type, const Fields& fields, const std::string& tag = "serviceTask") {
    std::string xml;
    for (const auto& [name, expression] : fields) xml += field(name, expression);
    return node(tag, "t", "flowable:type='" + type + "'", extensions(xml));
}

Reply run(TestServer& server, const Part& task, const Json& variables = Json::object()) {
    server.deploy(line({task, "after"}));
    return server.call("POST", "runtime/process-instances",
                       {{"processDefinitionKey", "p"}, {"variables", rest_variables(variables)}});
}

Json result_of(TestServer& server, const Part& task, const Json& variables = Json::object()) {
    const Reply reply = run(server, task, variables);
    INFO(reply.text);
    REQUIRE(reply.status == 201);
    return server.variables(reply.json()["id"]);
}

TestServer::Adjust mailing(const jobexecutor::MailSettings& mail) {
    return [mail](cli::Settings& settings) { settings.mail = mail; };
}

void list_shell(cli::Settings& settings) {
    settings.commands = {{"sh", {"sh", "-c"}}};
    settings.shell_timeout_seconds = 2;
}

Part script(const std::string& text, Fields more = {}) {
    more.insert(more.end(),
                {{"command", "sh"}, {"arg1", text}, {"outputVariable", "out"}, {"errorCodeVariable", "code"}});
    return typed("shell", more);
}

const Fields plain_mail{{"to", "${to}"}, {"text", "hi"}};

TEST_CASE("A mail is sent after TLS and sign-in, from a service task or a send task", "[service-tasks]") {
    const MailServer post(GENERATE(Security::StartTls, Security::Tls));
    TestServer server(Executor::Off, mailing(post.settings()));
    result_of(server, typed("mail", plain_mail, GENERATE("serviceTask", "sendTask")), {{"to", "bo@example.com"}});
    CHECK(post.heard().find("[TLS]") < post.heard().find("AUTH"));
    CHECK_THAT(post.heard(), has_text("MAIL FROM:<flow@example.com>\nRCPT TO:<bo@example.com>\nDATA") &&
                                 has_text("\nDate: ") && has_text("\n\naGk=\n"));
}

TEST_CASE("No mail goes to a server without TLS, with an unknown certificate, or past a refusal", "[service-tasks]") {
    const std::string fault = GENERATE("STARTTLS", "certificate", "535 wrong password", "550 no such mailbox");
    const MailServer post(fault == "STARTTLS" ? Security::None : Security::StartTls);
    jobexecutor::MailSettings settings = post.settings();
    settings.starttls = true;
    if (fault == "certificate") settings.ca_file.clear();
    if (fault.starts_with("535")) settings.password = "guess";
    TestServer server(Executor::Off, mailing(settings));
    const Reply reply = run(server, typed("mail", plain_mail), {{"to", "bo@example.com, nobody@example.com"}});
    CHECK(reply.status == 500);
    CHECK_THAT(reply.text, has_text(fault));
    CHECK_THAT(post.heard(), !has_text("DATA"));
}

TEST_CASE("A mail has UTF-8 headers, text and HTML, attachments, and a blind copy", "[service-tasks]") {
    const MailServer post(Security::None);
    TestServer server(Executor::Off, mailing(post.settings()));
    const Json files{{{"variable", "table"}, {"name", "表.csv"}, {"contentType", "text/csv"}}, "note"};
    result_of(server,
              typed("mail", {{"to", "${to}"},
                             {"bcc", "hidden@example.com"},
                             {"subject", "审批"},
                             {"textVar", "note"},
                             {"html", "中"},
                             {"headers", "X-Case: 7"},
                             {"attachments", "${files}"}}),
              {{"to", Json::array({"\"Li, Bo\" <bo@example.com>", "张 <z@example.com>"})},
               {"note", "${1}"},
               {"table", "a,b"},
               {"files", files}});
    const std::string data = post.heard().substr(post.heard().find("DATA"));
    CHECK_THAT(post.heard(), has_text("RCPT TO:<hidden@example.com>"));
    CHECK_THAT(data, !has_text("hidden@"));
    for (const char* part :
         {"To: \"Li, Bo\" <bo@example.com>,\n =?UTF-8?B?5byg?= <z@example.com>\n", "Subject: =?UTF-8?B?5a6h5om5?=\n",
          "X-Case: 7\n", "multipart/alternative", "text/html; charset=UTF-8", "\n5Lit\n", "\nJHsxfQ==\n",
          "filename*=UTF-8''%E8%A1%A8.csv", "text/csv", "\nYSxi\n", "filename=\"note\""}) {
        CHECK_THAT(data, has_text(part));
    }
}

TEST_CASE("A variable adds no header or recipient to a mail", "[service-tasks]") {
    const MailServer post(Security::None);
    TestServer server(Executor::Off, mailing(post.settings()));
    const auto with = [&](const std::string& name, const std::string& expression, const std::string& text) {
        return run(server, typed("mail", {{"to", "bo@example.com"}, {"text", "hi"}, {name, expression}}),
                   {{"x", text}});
    };
    CHECK(with("cc", "${x}", "a@example.com>\r\nRCPT TO:<eve@example.com").status == 500);
    CHECK(with("from", "${x} &lt;a@example.com>", "A\r\nBcc: eve@example.com").status == 500);
    CHECK(with("headers", "X-Case: ${x}", "7\nX-Other: 8").status == 500);
    CHECK(with("headers", "${x}", "Bcc: eve@example.com").status == 500);
    CHECK(post.heard().empty());
    CHECK(with("subject", "${x}", "Hi\r\nBcc: eve@example.com").status == 201);
    CHECK_THAT(post.heard(), has_text("Subject: Hi Bcc: eve@example.com\n") && !has_text("TO:<eve"));
}

TEST_CASE("A model may go on when its mail fails", "[service-tasks]") {
    TestServer server;
    const Part task = typed(
        "mail",
        {{"to", "bo@example.com"}, {"text", "hi"}, {"ignoreException", "true"}, {"exceptionVariableName", "why"}});
    CHECK_THAT(result_of(server, task)["why"], has_text("mail_url"));
}

TEST_CASE("A shell task stores output and status, and its arguments stay text", "[service-tasks]") {
    TestServer server(Executor::Off, list_shell);
    const Json result = result_of(server, script("echo \"$0$HOME\"; echo lost 1>&amp;2; exit 3", {{"arg2", "${x}"}}),
                                  {{"x", "$(id); a"}});
    CHECK(result["out"] == "$(id); a\n");
    CHECK(result["code"] == "3");
    CHECK(result_of(server, script("pwd 1>&amp;2", {{"redirectError", "true"}, {"directory", "/usr"}}))["out"] ==
          "/usr\n");
    CHECK(result_of(server, script("echo x", {{"wait", "false"}})).empty());
}

TEST_CASE("A shell task runs only a listed command, and within its bounds", "[service-tasks]") {
    TestServer server(Executor::Off, list_shell);
    CHECK_THAT(run(server, typed("shell", {{"command", "echo"}})).text, has_text("is not listed"));
    CHECK_THAT(run(server, script("sleep 120")).text, has_text("timeout of 2000 ms"));
    CHECK_THAT(run(server, script("head -c 17000000 /dev/zero; sleep 120")).text, has_text("more than 16777216 bytes"));
}

TEST_CASE("An HTTP task encodes its body, and saves its request without the secrets", "[service-tasks]") {
    const MockService service;
    TestServer server;
    const Json result = result_of(
        server, http_task("t", service.url("/?at=+08"), "",
                          field("requestBody", "中") + field("requestBodyEncoding", "GBK") +
                              field("requestSecureHeaders", "X-Key: secret") + field("saveRequestVariables", "true")));
    const api::Request request = service.requests().at(0);
    CHECK(request.body == "\xD6\xD0");
    CHECK(request.header("Content-Type") == "text/plain; charset=GBK");
    CHECK(request.header("X-Key") == "secret");
    CHECK(request.parameter("at") == "+08");
    CHECK(result["tRequestSecureHeaders"] == "X-Key: *****");
    CHECK(result["tRequestTimeout"] == 0);
    CHECK(result["tDisallowRedirects"] == false);
}

TEST_CASE("A handled status is a BPMN error, and a failing one may be ignored", "[service-tasks]") {
    const MockService service([](const api::Request&) { return api::Response{502, "text/html", "<p>", {}}; });
    TestServer server;
    const std::string ignoring = field("ignoreException", "true");
    CHECK(result_of(server, http_task("t", service.url(), "", ignoring))["tErrorMessage"] == "HTTP502");

    const std::string handling = field("handleStatusCodes", "502") + field("saveResponseVariableAsJson", "true");
    server.deploy(line({http_task("t", service.url(), "", ignoring + handling), "after"}) +
                      boundary("t", "<errorEventDefinition errorRef='bad'/>", "mend"),
                  "<error id='bad' errorCode='HTTP502'/>");
    const std::string instance = server.start();
    CHECK(server.open_tasks(instance) == "mend");
    CHECK(server.variables(instance)["tResponseBody"] == "<p>");
}

}  // namespace
}  // namespace sluice::testing
