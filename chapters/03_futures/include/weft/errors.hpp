// The exceptions that the runtime itself throws.
#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace weft {

// Work was called off. It is no std::exception, so that a handler for failures lets it through.
struct Cancelled {};

// The program broke a rule of the library. The message names the mistake.
struct Misuse : std::logic_error {
    using std::logic_error::logic_error;
};

// Out of line, so that a check in a hot function stays one branch.
[[noreturn]] void throw_misuse(const char* mistake);
[[noreturn]] void throw_cancelled();

struct BrokenPromise : Misuse {
    BrokenPromise() : Misuse("a promise was dropped before it was given a value or an error") {}
};

bool is_cancellation(const std::exception_ptr& error);
std::string describe(const std::exception_ptr& error);

// For a mistake from which nothing can be unwound: prints it and ends the process.
[[noreturn]] void fatal(const std::string& message);

}  // namespace weft
