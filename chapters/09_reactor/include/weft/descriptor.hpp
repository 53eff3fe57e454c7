// An open socket or file that tasks do I/O on.
//
// The kernel hands a closed descriptor's number out again, so an operation that outlived a close
// could reach a stranger's socket. Closing therefore wakes the operations that are under way, and
// the number is given back only when the last of them has ended.
#pragma once

#include <memory>

#include <weft/coro.hpp>
#include <weft/io_driver.hpp>

namespace weft {

class Descriptor {
public:
    Descriptor() = default;
    // Takes over `fd`.
    Descriptor(int fd, Kernel& kernel);
    Descriptor(Descriptor&&) noexcept = default;
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    ~Descriptor() { close(); }

    // Carries out the request on this descriptor. A failure is a std::system_error.
    [[nodiscard]] Coro<std::size_t> operate(Request request, std::source_location where) const;
    // Repeats a send or a write until all its bytes have gone.
    [[nodiscard]] Coro<> operate_on_all(Request request, std::source_location where) const;

    void close() noexcept;
    [[nodiscard]] int fd() const;
    [[nodiscard]] Kernel& kernel() const;

private:
    struct State;
    class Use;
    [[nodiscard]] const std::shared_ptr<State>& state() const;
    static Coro<std::size_t> once(std::shared_ptr<State> state, Request request,
                                  std::source_location where);
    static Coro<> until_all_gone(std::shared_ptr<State> state, Request request,
                                 std::source_location where);

    std::shared_ptr<State> state_;
};

}  // namespace weft
