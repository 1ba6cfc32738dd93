#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "bpmn/value/time.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

/// Past this, a local program's log loses all but its end.
inline constexpr std::uintmax_t max_log_bytes = 16UL << 20;

/// The folder in which one attempt's program finds its input and leaves its log, and which holds all that Sluice must
/// know of it after a restart. Everything here throws Fault::Execution, naming the file.
class AttemptFolder {
public:
    static constexpr const char* input_file = "input.json";
    static constexpr const char* log_file = "output.log";

    enum class Mark {
        Queued,     ///< The program is yet to start. Whoever removes this mark has the sole right to start it.
        Running,    ///< From its launch until its end has been dealt with.
        Submitted,  ///< Slurm may have been given the job.
        Stopped,    ///< It was sent SIGTERM.
        Overdue,    ///< It ran past its timeout.
        Failed,     ///< A caller that waited for it has been told of its failure.
        Cancelled,
    };
    /// What decides the step.
    enum class Settling { Waiter, Callback, Exit };
    /// What is owed to the program by whoever watches it.
    struct Terms {
        std::string node_id;
        Settling settling = Settling::Waiter;
        std::optional<Duration> timeout;
        std::string output_dir;
    };

    /// Creates the folder if it is not there: for its owner only, and for its group if `parent` is set-group-ID.
    AttemptFolder(const std::filesystem::path& parent, std::string token);
    /// Where that would be. The name does not give the token away.
    [[nodiscard]] static std::filesystem::path path_for(const std::filesystem::path& parent, const std::string& token);
    /// Visits those that exist, and logs what `visit` throws. One that was never given terms has no token.
    static void for_each_in(const std::filesystem::path& parent,
                            const std::function<void(const AttemptFolder&)>& visit);

    [[nodiscard]] const std::string& token() const { return token_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Since the file was last written; for the folder itself, since a file was last added or removed.
    [[nodiscard]] Duration age(const char* name = ".") const;
    /// Removes as much as it can.
    void remove() const;

    /// Empty if the file is missing.
    [[nodiscard]] std::string read(const char* name) const;
    void write(const char* name, const std::string& content) const;
    void erase(const char* name) const;
    [[nodiscard]] bool has(const char* name) const;
    /// Waits for other threads and processes. The lock lasts until every copy of the descriptor is closed.
    [[nodiscard]] UniqueFd lock(const char* name) const;

    void set(Mark mark) const { write(file_of(mark), {}); }
    void clear(Mark mark) const { erase(file_of(mark)); }
    [[nodiscard]] bool has(Mark mark) const { return has(file_of(mark)); }
    [[nodiscard]] static const char* file_of(Mark mark);
    void refuse_if_cancelled(const std::string& node_id) const;

    void set_terms(const Terms& terms) const;
    [[nodiscard]] Terms terms() const;

    [[nodiscard]] std::uintmax_t output_size() const;
    /// The end of what the program wrote.
    [[nodiscard]] std::string output(std::uintmax_t most_bytes) const;
    /// If it is larger than that, keeps only its end. What the program writes at that moment may be lost.
    void cap_output(std::uintmax_t most_bytes) const;
    /// The sentence, the end of what the program wrote, and where the rest is.
    [[nodiscard]] std::string describe_failure(std::string_view sentence) const;

private:
    explicit AttemptFolder(std::filesystem::path path);

    std::string token_;
    std::filesystem::path path_;
};

}  // namespace sluice::jobexecutor
