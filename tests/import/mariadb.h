#pragma once

#include <memory>
#include <string>

struct st_mysql;

namespace sluice::testing {

/// A new, empty database in a MariaDB server that the whole test run shares.
class MariaDatabase {
public:
    MariaDatabase();

    /// Runs one statement that returns nothing.
    void run(const std::string& sql) const;

    std::string url;

private:
    std::unique_ptr<st_mysql, void (*)(st_mysql*)> connection_;
};

}  // namespace sluice::testing
