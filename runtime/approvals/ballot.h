#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bpmn/model/approval.h"
#include "runtime/state/rows.h"

namespace sluice::runtime {

inline constexpr std::size_t most_seats = 1000;

/// One person's say in a step. The seats of one *voice* cast one vote between them, for which each must approve: an
/// approver, and those added before or after them.
struct Seat {
    enum class State { Undecided, Approved, Rejected };

    /// Empty for a task that is offered as its Flowable attributes say.
    std::string user;
    int voice = 0;
    /// A lower turn is asked first among voices, and a lower rank among the seats of a voice.
    int turn = 0;
    int rank = 0;
    double weight = 1;
    State state = State::Undecided;
    /// Its own task, and then those of managers who may decide for it. After the decision, the task that made it.
    std::vector<Id> tasks = {};
    Text added_by = {};

    [[nodiscard]] bool has(const Id& task) const;
};

/// Who is asked in one visit to a user task, and what they have said. It is kept on the token.
struct Ballot {
    enum class Position { Before, After, Parallel };

    std::vector<Seat> seats;
    /// Whether it is the starter's, whose answer sends the instance on its way again.
    bool resubmits = false;

    [[nodiscard]] static Ballot read(const std::string& text);
    [[nodiscard]] std::string write() const;

    /// The first undecided seat that has the task; null if there is none.
    [[nodiscard]] Seat* seat_with(const Id& task);
    /// Adds a seat for each user, placed by the seat with the task. Throws Fault::Conflict past `most_seats`.
    void add(const Id& task, Position position, const std::vector<std::string>& users, const Text& added_by);

    /// Undecided until no answer that is still to come can change it. A null rule means that all must approve.
    [[nodiscard]] Seat::State result(const bpmn::Approval* rule) const;
    /// By seat, whether it is to be asked now.
    [[nodiscard]] std::vector<bool> due() const;
    /// The turn that is being asked.
    [[nodiscard]] int turn() const;
    [[nodiscard]] std::size_t approvals() const;
};

}  // namespace sluice::runtime
