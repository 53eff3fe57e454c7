// A file descriptor with an owner, and the errors of system calls.
#pragma once

#include <string>
#include <utility>

namespace weft {

// Throws std::system_error, whose message reads "WHAT: the meaning of error".
[[noreturn]] void throw_system_error(int error, const std::string& what);

// Returns the result of a system call, or throws the error that it left in errno.
long checked(long result, const char* what);

class Fd {
public:
    Fd() = default;
    explicit Fd(long number) : number_(static_cast<int>(number)) {}
    // exercise 01.1 move
    Fd(Fd&& other) noexcept : number_(other.release()) {}
    // exercise end
    Fd& operator=(Fd other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Fd();

    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

}  // namespace weft
