#include "jobexecutor/outside/java/bridge_process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <functional>

#include "bpmn/error.h"
#include "runtime/ids.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto longest_start = 120s;
constexpr auto longest_stop = 3s;
constexpr auto glance = 20ms;
constexpr auto watch_pause = 250ms;

/// Beside the program in a build, and under `share` in an installation.
fs::path find_jar() {
    const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    for (fs::path jar : {folder / "sluice-bridge.jar", folder.parent_path() / "share/sluice/sluice-bridge.jar"}) {
        if (fs::exists(jar)) return jar;
    }
    fail(Fault::Execution, "--java-bridge needs {}, which ./run build makes", (folder / "sluice-bridge.jar").string());
}

int free_loopback_port() {
    const UniqueFd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket.get(), general, size) != 0 || ::getsockname(socket.get(), general, &size) != 0) {
        fail(Fault::Execution, "Cannot find a port for the Java bridge");
    }
    return ntohs(address.sin_port);
}

/// Sluice's own variables stay out, since scripts could read its secrets there.
std::vector<std::string> environment_with(const std::string& secret) {
    std::vector<std::string> environment = clean_environment();
    environment.push_back("SLUICE_JAVA_BRIDGE_SECRET=" + secret);
    for (const char* name : {"TZ", "JDK_JAVA_OPTIONS"}) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): Sluice never changes its environment.
        if (const char* value = std::getenv(name)) environment.push_back(fmt::format("{}={}", name, value));
    }
    return environment;
}

std::string last_line(const fs::path& file) {
    std::ifstream in(file);
    std::string last;
    for (std::string line; std::getline(in, line);) last = line;
    return last;
}

}  // namespace

BridgeProcess::BridgeProcess(BridgeSettings settings, fs::path log)
    : settings_(std::move(settings)), log_(std::move(log)) {
    settings_.host = "127.0.0.1";
    settings_.port = free_loopback_port();
    settings_.secret = runtime::new_secret();
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail(Fault::Execution, "Cannot make a pipe for the Java bridge");
    pipe_out_ = UniqueFd(ends[0]);
    pipe_in_ = UniqueFd(ends[1]);
    fs::create_directories(log_.parent_path());
    start();
}

BridgeProcess::~BridgeProcess() {
    watcher_ = {};
    pipe_in_ = UniqueFd();
    const auto deadline = std::chrono::steady_clock::now() + longest_stop;
    while (child_ && !child_->poll()) {
        if (std::chrono::steady_clock::now() > deadline) child_->kill();
        std::this_thread::sleep_for(glance);
    }
}

void BridgeProcess::start() {
    std::vector<std::string> arguments{"java",
                                       "-Dfile.encoding=UTF-8",
                                       "-jar",
                                       find_jar(),
                                       "--child",
                                       "--script=groovy",
                                       "--script=javascript",
                                       fmt::format("--listen={}:{}", settings_.host, settings_.port)};
    for (const std::string& entry : settings_.class_path) arguments.push_back("--classpath=" + entry);
    for (const std::string& name : settings_.packages) arguments.push_back("--package=" + name);
    for (const std::string& bean : settings_.beans) arguments.push_back("--bean=" + bean);
    child_.emplace(Launch{.arguments = std::move(arguments),
                          .environment = environment_with(settings_.secret),
                          .folder = fs::current_path(),
                          .input = fmt::format("/proc/self/fd/{}", pipe_out_.get()),
                          .output = log_});
}

void BridgeProcess::await(const runtime::Bridge& client) {
    const auto deadline = std::chrono::steady_clock::now() + longest_start;
    while (!client.trouble().empty()) {
        if (const std::optional<Ending> ending = child_->poll()) {
            child_.reset();
            fail(Fault::Execution, "The Java bridge {}. The last line of {} is: {}", ending->description, log_.string(),
                 last_line(log_));
        }
        if (std::chrono::steady_clock::now() > deadline)
            fail(Fault::Execution, "{}. See {}", client.trouble(), log_.string());
        std::this_thread::sleep_for(glance);
    }
    watcher_ = std::jthread(std::bind_front(&BridgeProcess::watch, this));
}

void BridgeProcess::watch(const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(watch_pause)) {
        if (const std::optional<Ending> ending = child_ ? child_->poll() : std::nullopt) {
            log::warn("The Java bridge {}, and is started again. See {}", ending->description, log_.string());
            child_.reset();
        }
        try {
            if (!child_) start();
        } catch (const Error& error) {
            log::error("{}", error.what());
        }
    }
}

}  // namespace sluice::jobexecutor
