// System calls for the helpers that may use no chapter's code.
#pragma once

#include <cstdint>
#include <utility>

namespace weft::posix {

// Returns `result`, or throws std::system_error from errno if it is negative.
int checked(int result, const char* action);

// Owns a file descriptor.
class Fd {
public:
    explicit Fd(int number = -1) : number_(number) {}
    Fd(Fd&& other) noexcept : number_(other.release()) {}
    Fd& operator=(Fd other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Fd();

    [[nodiscard]] int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

// A non-blocking TCP socket on a free port of 127.0.0.1. Until it listens, a server that is told
// the port may listen there in its place.
struct LoopbackPort {
    LoopbackPort();
    void listen() const;

    Fd socket;
    std::uint16_t port = 0;
};

// Raises the limit on open files as far as this process may, and returns it.
std::uint64_t raise_file_limit();

}  // namespace weft::posix
