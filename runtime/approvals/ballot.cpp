#include "runtime/approvals/ballot.h"

#include <algorithm>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/value/json_writer.h"

namespace sluice::runtime {
namespace {

using State = Seat::State;
constexpr int none = std::numeric_limits<int>::max();

struct Voice {
    State state = State::Approved;
    int turn = 0;
    /// The lowest among its undecided seats.
    int rank = none;
    double weight = 0;
};

std::map<int, Voice> voices_of(const std::vector<Seat>& seats) {
    std::map<int, Voice> voices;
    for (const Seat& seat : seats) {
        Voice& voice = voices[seat.voice];
        voice.turn = seat.turn;
        voice.weight = seat.weight;
        if (seat.state == State::Undecided) voice.rank = std::min(voice.rank, seat.rank);
        if (seat.state != State::Approved && voice.state != State::Rejected) voice.state = seat.state;
    }
    return voices;
}

int turn_of(const std::map<int, Voice>& voices) {
    int turn = none;
    for (const auto& [number, voice] : voices) {
        if (voice.state == State::Undecided) turn = std::min(turn, voice.turn);
    }
    return turn;
}

/// Whether that much weight in favour carries the step.
bool carries(const bpmn::Approval* rule, double weight, double total) {
    // Sums of fractions such as 0.1 are not exact.
    const double slack = total * 1e-12;
    using enum bpmn::Approval::Mode;
    if (rule && rule->mode == Any) return weight > 0;
    if (!rule || rule->mode != Vote) return weight >= total - slack;
    if (rule->quorum) return weight >= std::min(*rule->quorum, total) - slack;
    return rule->quorum_percent ? weight >= total * *rule->quorum_percent / 100 - slack : weight > total / 2 + slack;
}

}  // namespace

bool Seat::has(const Id& task) const { return std::find(tasks.begin(), tasks.end(), task) != tasks.end(); }

Ballot Ballot::read(const std::string& text) {
    const Json json = parse_json(text);
    Ballot ballot{{}, json.contains("resubmits")};
    for (const Json& seat : json["seats"]) {
        ballot.seats.push_back({seat[0], seat[1], seat[2], seat[3], seat[4], seat[5], seat[6],
                                seat[7].is_null() ? Text() : seat[7].get<std::string>()});
    }
    return ballot;
}

std::string Ballot::write() const {
    JsonWriter out;
    // The view flow_task reads these two.
    out.begin_object().field("total", seats.size()).field("completed", approvals());
    if (resubmits) out.field("resubmits", true);
    out.key("seats").begin_array();
    for (const Seat& seat : seats) {
        out.begin_array().value(seat.user).value(seat.voice).value(seat.turn).value(seat.rank).value(seat.weight);
        out.value(static_cast<int>(seat.state)).begin_array();
        for (const Id& task : seat.tasks) out.value(task);
        out.end_array().value(seat.added_by).end_array();
    }
    return out.end_array().end_object().take();
}

Seat* Ballot::seat_with(const Id& task) {
    const auto found = std::find_if(seats.begin(), seats.end(),
                                    [&](const Seat& seat) { return seat.state == State::Undecided && seat.has(task); });
    return found == seats.end() ? nullptr : &*found;
}

void Ballot::add(const Id& task, Position position, const std::vector<std::string>& users, const Text& added_by) {
    const Seat beside = *seat_with(task);
    if (seats.size() + users.size() > most_seats)
        fail(Fault::Conflict, "A step can have at most {} signers", most_seats);
    const int rank = beside.rank + (position == Position::After ? 1 : 0);
    int last_voice = 0;
    bool is_first_of_voice = true;
    for (Seat& seat : seats) {
        last_voice = std::max(last_voice, seat.voice);
        if (seat.voice != beside.voice) continue;
        if (beside.added_by && !seat.added_by) is_first_of_voice = false;
        if (position != Position::Parallel && seat.rank >= rank) ++seat.rank;
    }
    // Someone who was added before or after an approver has no vote of their own to put another beside.
    const bool own_voices = position == Position::Parallel && is_first_of_voice;
    for (const std::string& user : users) {
        seats.push_back({.user = user,
                         .voice = own_voices ? ++last_voice : beside.voice,
                         .turn = beside.turn,
                         .rank = rank,
                         .weight = own_voices ? 1 : beside.weight,
                         .added_by = added_by.value_or("")});
    }
}

State Ballot::result(const bpmn::Approval* rule) const {
    double total = 0;
    double approved = 0;
    double possible = 0;
    for (const auto& [number, voice] : voices_of(seats)) {
        total += voice.weight;
        if (voice.state == State::Approved) approved += voice.weight;
        if (voice.state != State::Rejected) possible += voice.weight;
    }
    if (carries(rule, approved, total)) return State::Approved;
    return carries(rule, possible, total) ? State::Undecided : State::Rejected;
}

std::vector<bool> Ballot::due() const {
    const std::map<int, Voice> voices = voices_of(seats);
    const int asked = turn_of(voices);
    std::vector<bool> flags;
    for (const Seat& seat : seats) {
        const Voice& voice = voices.at(seat.voice);
        flags.push_back(seat.state == State::Undecided && voice.state == State::Undecided && seat.turn == asked &&
                        seat.rank == voice.rank);
    }
    return flags;
}

int Ballot::turn() const { return turn_of(voices_of(seats)); }

std::size_t Ballot::approvals() const {
    return std::count_if(seats.begin(), seats.end(), [](const Seat& seat) { return seat.state == State::Approved; });
}

}  // namespace sluice::runtime
