// The way in from ordinary code.
#pragma once

#include <weft/event_loop.hpp>
#include <weft/supervisor.hpp>
#include <weft/task.hpp>

namespace weft {

// Runs `main` as the first task, and returns what it returns or throws what it throws. Tasks that
// are left when it ends are cancelled, and have unwound before this returns.
template <class T>
T run(Runtime& runtime, Coro<T> main,
      std::source_location where = std::source_location::current()) {
    Supervisor supervisor(runtime);
    auto* state = new TaskState<T>(runtime.loop(), TaskRecord::Kind::independent, main, where);
    const Task<T> task(*state);
    supervisor.run(*state);
    return task.take();
}

// The same on a new loop, on the real clock.
template <class T>
T run(Coro<T> main, std::source_location where = std::source_location::current()) {
    EventLoop runtime;
    return run(runtime, std::move(main), where);
}

}  // namespace weft
