#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>

#include "bpmn/script/duktape_options.h"
#include "bpmn/script/script.h"

namespace sluice::bpmn {

/// A Duktape heap with limits on time, memory and stack, for one run on the thread that made it.
///
/// A script is stopped through Duktape's fatal error, which no `catch` or `finally` sees and which may leave the heap
/// in any state. So the heap is never destroyed by Duktape: the sandbox knows every block, and frees them itself.
class Sandbox {
public:
    explicit Sandbox(const ScriptLimits& limits);
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    /// Throws what `abandon` was given, or Fault::Execution for a limit, or for a JavaScript error outside a protected
    /// call.
    void run(const std::function<void(duk_context*)>& body);

    /// Leaves `run` at once.
    [[noreturn]] void abandon(std::exception_ptr cause);

    /// Abandons the run if it is past its time, or has used too much of the stack.
    void watch();

private:
    /// Stands before each allocation, and links it into a ring.
    struct alignas(std::max_align_t) Block {
        Block* previous;
        Block* next;
        std::size_t size;
    };

    /// Does the work of `malloc`, `realloc` and `free`.
    void* resize(void* memory, std::size_t size);
    [[noreturn]] void stop(const std::string& reason);

    ScriptLimits limits_;
    std::chrono::nanoseconds deadline_;
    std::uintptr_t stack_top_;
    Sandbox* outer_;
    Block ring_{&ring_, &ring_, 0};
    std::size_t used_ = 0;
    int refusals_ = 0;
    duk_context* context_ = nullptr;
    std::exception_ptr cause_;
};

}  // namespace sluice::bpmn
