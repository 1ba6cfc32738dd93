#include "bpmn/script/sandbox.h"

#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <utility>

#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr std::size_t max_stack = std::size_t{1} << 20;

/// Duktape collects garbage after each refusal and asks again. A script that keeps meeting the limit is stopped.
constexpr int max_refusals = 8;

thread_local Sandbox* running = nullptr;

/// Reading this clock takes a few nanoseconds, and it is read for nearly every operation.
std::chrono::nanoseconds coarse_now() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

std::uintptr_t stack_position() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

}  // namespace

int watch_script() {
    running->watch();
    return 0;
}

Sandbox::Sandbox(const ScriptLimits& limits)
    : limits_(limits),
      deadline_(coarse_now() + limits.time),
      stack_top_(stack_position()),
      outer_(std::exchange(running, this)) {}

Sandbox::~Sandbox() {
    running = outer_;
    for (Block* block = ring_.next; block != &ring_;) std::free(std::exchange(block, block->next));
}

void Sandbox::run(const std::function<void(duk_context*)>& body) {
    context_ = duk_create_heap([](void*, duk_size_t size) { return running->resize(nullptr, size); },
                               [](void*, void* memory, duk_size_t size) { return running->resize(memory, size); },
                               [](void*, void* memory) { running->resize(memory, 0); }, nullptr, nullptr);
    if (context_ == nullptr) fail(Fault::Execution, "there is no memory to run a script");
    try {
        body(context_);
    } catch (const Error&) {
        throw;
    } catch (const std::runtime_error& fatal) {
        if (cause_) std::rethrow_exception(cause_);
        fail(Fault::Execution, "The script failed: {}", printable(fatal.what()));
    }
}

void Sandbox::abandon(std::exception_ptr cause) {
    cause_ = std::move(cause);
    duk_fatal_raw(context_, "abandoned");
    std::abort();
}

void Sandbox::stop(const std::string& reason) {
    abandon(std::make_exception_ptr(Error(Fault::Execution, "The script was stopped: " + reason)));
}

void Sandbox::watch() {
    if (context_ == nullptr) return;
    if (coarse_now() > deadline_) stop(fmt::format("it ran for more than {} ms", limits_.time.count()));
    if (stack_position() + max_stack < stack_top_) stop("its calls or data are nested too deeply");
}

void* Sandbox::resize(void* memory, std::size_t size) {
    Block* const old = memory == nullptr ? nullptr : static_cast<Block*>(memory) - 1;
    const std::size_t others = used_ - (old == nullptr ? 0 : sizeof(Block) + old->size);
    if (size == 0) {
        if (old == nullptr) return nullptr;
        old->previous->next = old->next;
        old->next->previous = old->previous;
        std::free(old);
        used_ = others;
        return nullptr;
    }

    watch();
    const bool fits = size <= limits_.memory && others + sizeof(Block) + size <= limits_.memory;
    auto* const block = fits ? static_cast<Block*>(std::realloc(old, sizeof(Block) + size)) : nullptr;
    if (block == nullptr) {
        if (context_ != nullptr && ++refusals_ >= max_refusals) {
            stop(fmt::format("it needed more than {} MiB of memory", limits_.memory >> 20));
        }
        return nullptr;
    }
    if (memory == nullptr) *block = {&ring_, ring_.next, 0};
    block->previous->next = block->next->previous = block;
    block->size = size;
    used_ = others + sizeof(Block) + size;
    return block + 1;
}

}  // namespace sluice::bpmn
