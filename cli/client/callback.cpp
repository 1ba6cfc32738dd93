#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/client/actions.h"
#include "cli/client/server.h"
#include "cli/client/spool.h"
#include "cli/client/terminal.h"

namespace sluice::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Duration first_pause = 250ms;
constexpr Duration longest_pause = 30s;
constexpr Duration longest_silence = 15s;
constexpr Duration longest_call = 10min;
constexpr std::size_t longest_answer_shown = 500;

struct Delivery {
    enum class Outcome { Acknowledged, Refused, NoAnswer };
    Outcome outcome;
    std::string words;
};
using Outcome = Delivery::Outcome;

Delivery judge(const runtime::HttpResponse& response) {
    const Json answer = Json::accept(response.body) ? parse_json(response.body) : Json();
    // A server may be set to answer errors with HTTP 200, and their status in `code`.
    const bool has_code = answer.contains("code") && answer["code"].is_number_integer();
    const int status = response.status == 200 && has_code ? answer["code"].get<int>() : response.status;
    const std::string words = fmt::format("HTTP {}: {}", status, one_line(response.body, longest_answer_shown));
    // A page that is no JSON comes from a proxy, and says nothing about the result.
    if (!answer.is_object() || status >= 500 || status == 408 || status == 429) return {Outcome::NoAnswer, words};
    if (status >= 300) return {Outcome::Refused, words};
    return {Outcome::Acknowledged, answer.contains("data") ? text_in(answer["data"], "outcome") : ""};
}

Delivery send(const Letter& letter) {
    const runtime::HttpRequest request{
        "POST",      letter.url,     {}, {{"Content-Type", "application/json"}, {"Sluice-Standard-Names", "true"}},
        letter.body, longest_silence};
    try {
        jobexecutor::CurlSession session;
        return judge(session.exchange(jobexecutor::Url(letter.url), request, Clock::now() + longest_call).response);
    } catch (const Error& error) {
        return {Outcome::NoAnswer, error.what()};
    }
}

/// Sends a result that is on disk, and settles its file if there is an answer.
Delivery deliver(const Letter& letter) {
    Delivery delivery = send(letter);
    if (delivery.outcome == Outcome::Acknowledged) Spool::discard(letter);
    if (delivery.outcome == Outcome::Refused) {
        complain(fmt::format("The result was refused, and is kept in {}. {}", Spool::set_aside(letter).string(),
                             delivery.words));
    }
    return delivery;
}

/// Tries once each result that earlier calls left. Returns the URLs at which some still wait.
std::set<std::string> deliver_earlier(const Spool& spool, const Letter* own) {
    std::set<std::string> away;
    for (const Letter& letter : spool.waiting()) {
        if (own && letter.file == own->file) break;
        if (!away.contains(letter.url) && deliver(letter).outcome == Outcome::NoAnswer) away.insert(letter.url);
    }
    return away;
}

/// The first final result of a step wins, so earlier ones for the same server go first.
int insist(const Spool& spool, const Letter& letter, Clock::time_point deadline) {
    for (Duration pause = first_pause;; pause = std::min(2 * pause, longest_pause)) {
        const Delivery delivery = deliver_earlier(spool, &letter).contains(letter.url)
                                      ? Delivery{Outcome::NoAnswer, "The server has not taken an earlier result"}
                                      : deliver(letter);
        if (delivery.outcome == Outcome::Refused) return exits::refused;
        if (delivery.outcome == Outcome::Acknowledged) {
            show_line(delivery.words.empty() ? "accepted" : delivery.words);
            return EXIT_SUCCESS;
        }
        if (Clock::now() >= deadline) {
            throw Failure{exits::unreachable, fmt::format("{}. The result waits in {} for a later call.",
                                                          delivery.words, letter.file.string())};
        }
        if (pause == first_pause) complain(delivery.words + ". Trying again until it is acknowledged.");
        std::this_thread::sleep_until(std::min(Clock::now() + pause, deadline));
    }
}

Letter write_letter(const Arguments& arguments, const std::string& status) {
    if (arguments.get("--url").empty() || arguments.get("--task-id").empty()) {
        throw Failure{exits::usage, "Set SLUICE_CALLBACK_URL and SLUICE_ASYNC_TASK_ID, or give --url and --task-id"};
    }
    if (status != "SUCCESS" && status != "FAILED" && status != "RUNNING") {
        throw Failure{exits::usage, "--status takes SUCCESS, FAILED or RUNNING, not " + quote(status)};
    }
    // No retry would mend a URL that is none.
    static_cast<void>(jobexecutor::Url(arguments.get("--url")));
    Json body{{"asyncTaskId", arguments.get("--task-id")}, {"status", status}};
    if (const auto message = arguments.find("--message")) body["message"] = *message;
    if (const auto file = arguments.find("--result")) body["resultJson"] = trim(read_text_file(*file));
    return {arguments.get("--url"), to_text(body)};
}

}  // namespace

int actions::call_back(const Arguments& arguments) {
    const auto given = [&](const char* name) { return arguments.has(name); };
    if (!given("--task-id") && !given("--status") && !given("--message") && !given("--result")) {
        const std::set<std::string> away = deliver_earlier(Spool(arguments.find("--spool")), nullptr);
        if (!away.empty()) throw Failure{exits::unreachable, "Some results still wait for their server"};
        return EXIT_SUCCESS;
    }
    const std::string status = to_upper(arguments.find("--status").value_or("SUCCESS"));
    Letter letter = write_letter(arguments, status);
    if (status == "RUNNING") {
        // A report of progress must neither hold up a solver nor fail its script, and a later one replaces it.
        const Delivery delivery = send(letter);
        delivery.outcome == Outcome::Acknowledged ? show_line(delivery.words) : complain(delivery.words);
        return delivery.outcome == Outcome::Refused ? exits::refused : EXIT_SUCCESS;
    }
    const Spool spool(arguments.find("--spool"));
    spool.keep(letter);
    const auto timeout = arguments.find("--timeout");
    return insist(spool, letter,
                  timeout ? Clock::now() + std::chrono::seconds(std::stoi(*timeout)) : Clock::time_point::max());
}

}  // namespace sluice::cli
