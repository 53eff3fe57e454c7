// How one frame passes control to another without the stack growing: it names the next frame and
// suspends, and a loop resumes that frame. (The language has a way of its own, returning a handle
// from await_suspend, but g++ turns that into a jump only in some builds.)
#pragma once

#include <weft/todo.hpp>

#include <coroutine>
#include <utility>

namespace weft {

inline constinit thread_local std::coroutine_handle<> next_frame;

// The calling frame must suspend or end straight afterwards.
inline void transfer_to(std::coroutine_handle<> frame) {
    next_frame = frame;
}

// Resumes `frame`, then each frame that is transferred to, until one stops without naming another.
inline void run_frames(std::coroutine_handle<> frame) {
    // A destructor may call this while a transfer is pending.
    const std::coroutine_handle<> pending = std::exchange(next_frame, {});
    // exercise 04.9
    // The trampoline (build)
    //
    // Resume `frame`. By the time that `resume()` returns, the frame may have named another in
    // `next_frame`. If so, resume that one, and so on, until a frame comes back without naming any.
    // A handle is false when it is null, and `{}` is the null handle.
    //
    //     ./weft check 04.9      ./weft hint 04.9
    weft::todo();
    // exercise end
    next_frame = pending;
}

}  // namespace weft
