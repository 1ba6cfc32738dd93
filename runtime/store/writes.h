#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/state/root.h"
#include "runtime/store/postgres/connection.h"

namespace sluice::runtime::store {

/// All that one command commits, already encoded, so that a batch only has to join the pieces.
class Writes {
public:
    /// `catalogue` is the revision that the command saw.
    explicit Writes(std::int64_t catalogue_revision) : catalogue(catalogue_revision) {}

    /// Adds the root's changes. If `leased_job` is among them, the commit requires that this node still holds it.
    /// Throws Fault::Invalid for a text that does not fit its column.
    void add(const Root& root, std::string_view leased_job);

    [[nodiscard]] std::size_t bytes() const;
    /// Whether one of the ids is a root or leased job that these writes depend on.
    [[nodiscard]] bool depends_on(std::string_view id) const;

    std::int64_t catalogue;
    bool raises_catalogue = false;
    /// Run after the rows are written, in the same transaction.
    std::vector<Query> statements;

private:
    friend class Statements;
    friend class Encoder;

    /// The elements of one statement's array parameter.
    struct Elements {
        std::size_t count = 0;
        std::string bytes;
    };
    static constexpr std::size_t tables = 17;
    static constexpr std::size_t actions = 5;

    std::array<std::array<Elements, tables>, actions> elements_;
    std::vector<std::string> guarded_;
};

/// Turns the writes of a batch into one array statement for each table and action. Belongs to one connection.
class Statements {
public:
    /// Creates the row types in the connection's temporary schema. `node` is the owner of this node's job leases.
    Statements(Connection& connection, std::string node);

    void append(std::vector<Query>& queries, std::span<const Writes* const> batch) const;

private:
    std::string node_;
    std::array<std::pair<unsigned, unsigned>, Writes::tables> row_and_array_types_{};
};

}  // namespace sluice::runtime::store
