#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <optional>

#include "bpmn/value/base64.h"
#include "jobexecutor/outside/programs/child.h"
#include "tests/identity/browser.h"
#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

/// A folder in which OpenSSL's and OpenLDAP's programs run.
class Workshop : public cli::ScratchFolder {
public:
    /// The script's output.
    std::string run(const std::string& script) {
        write("script", "PATH=$PATH:/usr/sbin\n" + script);
        const int status = std::system(fmt::format("cd {} && bash -e script >out 2>errors", path().string()).c_str());
        INFO(read("errors"));
        REQUIRE(status == 0);
        return read("out");
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream file(path() / name);
        return {std::istreambuf_iterator<char>(file), {}};
    }
};

int free_port() {
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(::bind(socket, reinterpret_cast<sockaddr*>(&address), size) == 0);
    ::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
    ::close(socket);
    return ntohs(address.sin_port);
}

std::string person(const std::string& name, const std::string& uid, const std::string& password) {
    return fmt::format(
        "dn: cn={0},o=firm\nobjectClass: inetOrgPerson\ncn: {0}\nsn: {0}\nuid: {1}\nuserPassword: {2}\n\n", name, uid,
        password);
}

/// A real slapd on loopback. Like Active Directory, it lets a bind with an empty password succeed.
class Slapd {
public:
    Slapd() {
        folder.write("slapd.conf", R"(
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
modulepath /usr/lib/ldap
moduleload back_mdb
allow bind_anon_dn
TLSCertificateFile ca.pem
TLSCertificateKeyFile key.pem
database mdb
suffix o=firm
directory .
access to attrs=userPassword by anonymous auth
access to * by users read
)");
        folder.write("people.ldif", "dn: o=firm\nobjectClass: organization\no: firm\n\n" +
                                        person("reader", "reader", "reads") + person("Ann", "ann", "密码") +
                                        person("Root", "Admin", "secret") + person("Bo", "bo", "secret") +
                                        person("Twin1", "twin", "secret") + person("Twin2", "twin", "secret"));
        folder.run(R"(
            for name in other ca; do
                openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out $name.pem \
                    -subj /CN=directory -addext subjectAltName=IP:127.0.0.1
            done
            slapadd -f slapd.conf -l people.ldif)");
        start();
    }
    ~Slapd() { stop(); }
    Slapd(const Slapd&) = delete;
    Slapd& operator=(const Slapd&) = delete;

    void start() {
        const std::filesystem::path log = folder.write("log", "");
        child_.emplace(
            jobexecutor::Launch{{"/usr/sbin/slapd", "-d", "none", "-f", "slapd.conf", "-h", url + " " + tls_url},
                                {},
                                folder.path(),
                                "/dev/null",
                                log});
        const bool started = eventually([&] { return folder.read("log").find("slapd starting") != std::string::npos; });
        INFO(folder.read("log"));
        REQUIRE(started);
    }

    void stop() {
        if (!child_) return;
        child_->kill();
        eventually([&] { return child_->poll().has_value(); });
        child_.reset();
    }

    /// Gives Bo that password.
    void restart_with_password(const std::string& password) {
        stop();
        folder.write("change.ldif",
                     "dn: cn=Bo,o=firm\nchangetype: modify\nreplace: userPassword\nuserPassword: " + password + "\n");
        folder.run("slapmodify -f slapd.conf -l change.ldif");
        start();
    }

    [[nodiscard]] TestServer::Adjust settings(const std::function<void(api::DirectorySettings&)>& adjust = {}) const {
        api::DirectorySettings directory{.url = url,
                                         .ca_file = folder.path() / "ca.pem",
                                         .bind_dn = "cn=reader,o=firm",
                                         .bind_password = "reads",
                                         .base_dn = "o=firm"};
        if (adjust) adjust(directory);
        return [directory](cli::Settings& settings) { settings.company.directory = directory; };
    }

    Workshop folder;
    const std::string url = fmt::format("ldap://127.0.0.1:{}", free_port());
    const std::string tls_url = fmt::format("ldaps://127.0.0.1:{}", free_port());

private:
    std::optional<jobexecutor::Child> child_;
};

api::Pairs basic(const std::string& credentials) { return {{"Authorization", "Basic " + to_base64(credentials)}}; }

TEST_CASE("The directory signs in the one person whose name and password are right", "[identity]") {
    const Slapd slapd;
    TestServer server(Executor::Off, slapd.settings());
    server.post("identity/users", {{"id", "bo"}, {"password", "local"}});
    CHECK(signed_in(server, basic("ann:密码")) == "ann");
    CHECK(signed_in(server, basic("ANN:密码")) == "ann");
    CHECK(signed_in(server, basic("bo:local")) == "bo");
    for (const char* credentials :
         {"ann:wrong", "ann:", "an*:密码", "ann)(uid=ann:密码", "\\61nn:密码", ":密码", "nobody:secret", "twin:secret",
          "admin:secret", "Admin:secret", "bo:secret", "BO:secret"}) {
        CAPTURE(credentials);
        CHECK(signed_in(server, basic(credentials)) == "401");
    }
    CHECK(server.send("GET", "runtime/executions", "", basic("ann:密码")).status == 403);

    server.post("identity/users", {{"id", "cy"}, {"tenantId", "acme"}});
    CHECK(signed_in(server, basic("ann:密码")) == "401");
    server.post("identity/users", {{"id", "ann"}, {"tenantId", "acme"}});
    CHECK(server.send("GET", "/api/v1/me", "", basic("ann:密码")).json()["tenantId"] == "acme");
    CHECK(server.send("POST", "/api/v1/tokens", "", basic("ann:密码")).status == 403);
    CHECK(server.call("PUT", "/api/v1/me/password", {{"password", "mine"}}, basic("ann:密码")).status == 403);
}

TEST_CASE("A password that the directory has changed stops working after a minute", "[identity]") {
    Slapd slapd;
    TestServer server(Executor::Off, slapd.settings());
    REQUIRE(signed_in(server, basic("bo:secret")) == "bo");
    slapd.stop();
    CHECK(signed_in(server, basic("bo:secret")) == "bo");
    CHECK(signed_in(server, basic("ann:密码")) == "503");
    CHECK(signed_in(server, {}) == "admin");

    slapd.restart_with_password("new");
    server.clock->advance(std::chrono::minutes(1));
    CHECK(signed_in(server, basic("bo:secret")) == "401");
    CHECK(signed_in(server, basic("bo:new")) == "bo");
}

TEST_CASE("A directory user's session ends a minute after the password has changed, and stays ended", "[identity]") {
    Slapd slapd;
    TestServer server(Executor::Off, slapd.settings());
    const api::Pairs session = cookie_of(open_session(server, "BO", "secret"));
    server.clock->advance(std::chrono::minutes(1));
    CHECK(signed_in(server, session) == "bo");
    slapd.restart_with_password("new");
    server.clock->advance(std::chrono::minutes(1));
    CHECK(eventually([&] { return signed_in(server, session) == "401"; }));
    slapd.restart_with_password("secret");
    CHECK(eventually([&] { return signed_in(server, session) == "401"; }));
}

TEST_CASE("A password goes only to a directory whose certificate is trusted", "[identity]") {
    const Slapd slapd;
    const auto answer = [&](const std::string& url, const std::string& certificate, bool starttls = true) {
        TestServer server(Executor::Off, slapd.settings([&](api::DirectorySettings& directory) {
            directory.url = url;
            directory.starttls = starttls;
            directory.ca_file = certificate.empty() ? "" : slapd.folder.path() / certificate;
        }));
        return signed_in(server, basic("bo:secret"));
    };
    CHECK(answer(slapd.tls_url, "ca.pem") == "bo");
    CHECK(answer(slapd.tls_url, "other.pem") == "503");
    CHECK(answer(slapd.url, "other.pem") == "503");
    CHECK(answer(slapd.url, "") == "503");
    CHECK(answer(slapd.url, "", false) == "bo");
}

constexpr const char* secret = "a secret of thirty-two bytes or more";

/// Signs tokens with OpenSSL's command line.
class Signer : public Workshop {
public:
    Signer() {
        run(R"(
            openssl genpkey -algorithm RSA -out rsa.key
            openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ec.key
            openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out stranger.key
            openssl req -x509 -key rsa.key -subj /CN=gateway >public.pem
            openssl pkey -in ec.key -pubout >>public.pem)");
    }

    /// `key` is a secret for HS256, and otherwise the name of a private key.
    api::Pairs token(const std::string& algorithm, const std::string& key, const Json& changes = Json::object()) {
        Json claims{{"iss", "gateway"}, {"aud", "sluice"}, {"sub", "ann"}, {"exp", 4'000'000'000}};
        claims.merge_patch(changes);
        write("header", to_text(Json{{"alg", algorithm}}));
        write("claims", to_text(claims));
        write("key", key);
        return {{"Authorization", "Bearer " + run("algorithm=" + algorithm + R"script(
            encode() { basenc --base64url -w0 | tr -d =; }
            sign() { printf %s "$text" | openssl dgst -sha256 -binary "$@"; }
            text=$(encode <header).$(encode <claims)
            printf %s. "$text"
            case $algorithm in
            HS256) sign -mac HMAC -macopt "hexkey:$(basenc --base16 -w0 key)" ;;
            RS256) sign -sign "$(<key)" ;;
            ES256) sign -sign "$(<key)" | openssl asn1parse -inform DER | sed -n 's/.*INTEGER *://p' |
                xargs printf %64s | tr ' ' 0 | basenc --base16 -d ;;
            esac | encode)script")}};
    }

    [[nodiscard]] TestServer::Adjust settings(const std::string& shared) const {
        return [this, shared](cli::Settings& settings) {
            settings.company.gateway = {"gateway", "sluice", shared, path() / "public.pem"};
        };
    }
};

TEST_CASE("A gateway's token signs in only with a configured key and that key's algorithm", "[identity]") {
    Signer gateway;
    TestServer server(Executor::Off, gateway.settings(""));
    CHECK(signed_in(server, gateway.token("RS256", "rsa.key")) == "ann");
    CHECK(signed_in(server, gateway.token("ES256", "ec.key")) == "ann");
    CHECK(signed_in(server, gateway.token("ES256", "stranger.key")) == "401");
    CHECK(signed_in(server, gateway.token("RS256", "ec.key")) == "401");
    CHECK(signed_in(server, gateway.token("HS256", gateway.read("public.pem"))) == "401");
    CHECK(signed_in(server, gateway.token("none", "")) == "401");
    for (const std::string token : {".", "..", "a.b.c", "e30.e30.", "W10.e30.AA"}) {
        CHECK(signed_in(server, {{"Authorization", "Bearer " + token}}) == "401");
    }
    CHECK_THROWS_WITH(TestServer(Executor::Off, gateway.settings("short")), has_text("32 bytes"));
}

TEST_CASE("A gateway's token needs the issuer, the audience, a time left and a company's user", "[identity]") {
    Signer gateway;
    TestServer server(Executor::Off, gateway.settings(secret));
    const auto user = [&](const char* changes) {
        return signed_in(server, gateway.token("HS256", secret, parse_json(changes)));
    };
    CHECK(user("{}") == "ann");
    CHECK(user(R"({"aud": ["mail", "sluice"], "nbf": 1, "sub": 1042})") == "1042");
    for (const char* changes :
         {R"({"iss": "other"})", R"({"iss": null})", R"({"aud": "mail"})", R"({"aud": null})", R"({"exp": 1})",
          R"({"exp": null})", R"({"exp": "4000000000"})", R"({"nbf": 3999999999})", R"({"sub": null})",
          R"({"sub": ""})", R"({"sub": "admin"})"}) {
        CAPTURE(changes);
        CHECK(user(changes) == "401");
    }
    CHECK(signed_in(server, gateway.token("HS256", "another secret")) == "401");
    CHECK(server.send("POST", "/api/v1/tokens", "", gateway.token("HS256", secret)).status == 403);
    const std::string own = server.post("/api/v1/tokens")["token"];
    CHECK(signed_in(server, {{"Authorization", "Bearer " + own}}) == "admin");
}

}  // namespace
}  // namespace sluice::testing
