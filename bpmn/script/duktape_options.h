#pragma once

// Duktape's API, with the options that Sluice compiles it with. Include this instead of <duktape.h>.

#include <cstring>
#include <stdexcept>

namespace sluice::bpmn {
/// Leaves the script that this thread is running if it is past a limit. Otherwise returns 0.
int watch_script();
}  // namespace sluice::bpmn

// The timeout hook is called only once in 256,000 instructions, and never inside a built-in function. Every call, each
// step of a regular expression and each comparison of texts is watched as well, and so is the allocator.
#define DUK_MEMCMP(left, right, size) (sluice::bpmn::watch_script(), std::memcmp(left, right, size))

#include <duk_config.h>

#define DUK_USE_INTERRUPT_COUNTER
#define DUK_USE_EXEC_TIMEOUT_CHECK(unused) sluice::bpmn::watch_script()
#define DUK_USE_NATIVE_STACK_CHECK() sluice::bpmn::watch_script()

// Instead of longjmp, which would skip the destructors of the functions that a script calls.
#define DUK_USE_CPP_EXCEPTIONS

#include <duktape.h>
