// The smallest awaiter that really waits: it leaves the paused frame where others can find it.
#pragma once

#include <coroutine>

struct Pause {
    bool await_ready() { return false; }
    void await_suspend(std::coroutine_handle<> frame) { *paused = frame; }
    void await_resume() {}

    std::coroutine_handle<>* paused;
};
