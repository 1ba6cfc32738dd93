#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace sluice::runtime {

/// Empty means none, and is NULL in the database.
using Id = std::string;

/// Makes time-ordered UUIDs: 60 bits of time and sequence, 30 that tell this process from others, and 32 zero bits
/// that `entry_id` fills in. They are guessable; secrets come from `new_secret`. Safe to use from many threads.
class IdSource {
public:
    IdSource();
    virtual ~IdSource() = default;
    virtual Id next();

private:
    std::atomic<std::uint64_t> last_tick_ = 0;
    std::uint32_t process_bits_;
};

/// The id of a numbered part of an instance or standalone task, such as an activity or a variable. It begins like its
/// owner's id, which locates the packed row that holds it.
[[nodiscard]] Id entry_id(std::string_view owner, int number);

/// 128 bits from the system's random source, in the form of a UUID.
[[nodiscard]] std::string new_secret();

/// A digest of the text, in the form of a UUID.
[[nodiscard]] std::string digest(std::string_view text);

}  // namespace sluice::runtime
