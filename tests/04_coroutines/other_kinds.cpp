#include <eager.hpp>
#include <fiber.hpp>
#include <pause.hpp>
#include <support/catch.hpp>

namespace {

Eager counts(int* steps, std::coroutine_handle<>* paused) {
    const int kept = ++*steps;
    co_await Pause{paused};
    *steps = kept + 10;
}

}  // namespace

TEST_CASE("an eager coroutine runs inside the call, up to its first pause, and keeps its locals") {
    int steps = 0;
    std::coroutine_handle<> paused;
    counts(&steps, &paused);
    CHECK(steps == 1);
    paused.resume();
    CHECK(steps == 11);
}

// Sanitizers have to be told of each change of stack, which this small fiber does not do.
#ifndef WEFT_SANITIZED
TEST_CASE("a stackful coroutine can pause inside an ordinary function") {
    static int steps = 0;
    static const auto helper = [] {
        ++steps;
        Fiber::pause();
        ++steps;
    };
    Fiber fiber([] { helper(); });
    CHECK(steps == 0);
    fiber.resume();
    CHECK(steps == 1);
    fiber.resume();
    CHECK(steps == 2);
}
#endif
