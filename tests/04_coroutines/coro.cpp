#include <greetings.hpp>
#include <support/catch.hpp>
#include <weft/coro.hpp>

using namespace weft;
using test::has_text;

namespace {

using Log = std::vector<std::string>;

// Records when its body runs, and then stays paused, so that it needs nowhere to put a result.
Coro<> notes_and_pauses(Log* log) {
    log->emplace_back("body");
    co_await std::suspend_always{};
}

template <class T>
Coro<T> gives(T value) {
    co_return std::move(value);
}

Coro<int> fails() {
    throw std::out_of_range("too far");
    co_return 0;
}

Coro<> child(Log* log) {
    log->emplace_back("child");
    co_return;
}

Coro<> parent(Log* log) {
    log->emplace_back("parent starts");
    co_await child(log);
    log->emplace_back("parent goes on");
}

// Runs a coroutine as far as it will go. Its frame is not freed if it stops half-way.
Log log_of_parent() {
    Log log;
    Outcome<void> outcome;
    run_frames(parent(&log).start(outcome));
    return log;
}

Coro<int> holds(std::shared_ptr<int> token) {
    co_return *token;
}

Coro<> holds_and_pauses(std::shared_ptr<int> token, int depth) {
    if (depth > 0) co_await holds_and_pauses(token, depth - 1);
    co_await std::suspend_always{};
}

[[gnu::noinline]] std::intptr_t stack_position() {
    return reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
}

// How far apart on the stack the calls of note() were, in bytes.
struct StackUse {
    void note() {
        const std::intptr_t here = stack_position();
        if (first == 0) first = here;
        spread = std::max(spread, std::abs(here - first));
    }

    std::intptr_t first = 0;
    std::intptr_t spread = 0;
};

Coro<int> chain(int depth, StackUse* stack) {
    stack->note();
    if (depth == 0) co_return 0;
    const int below = co_await chain(depth - 1, stack);
    stack->note();
    co_return below + 1;
}

Coro<int> many_awaits(int count, StackUse* stack) {
    int sum = 0;
    for (int i = 0; i < count; ++i) {
        const int one = co_await gives(1);
        sum += one;
        stack->note();
    }
    co_return sum;
}

}  // namespace

TEST_CASE("calling a coroutine runs none of its body", "[04.5]") {
    Log log;
    Coro<> call = notes_and_pauses(&log);
    CHECK(log.empty());
    Outcome<void> outcome;
    const std::coroutine_handle<> frame = call.start(outcome);
    frame.resume();
    frame.destroy();
    CHECK(log == Log{"body"});
}

TEST_CASE("a coroutine that is never awaited is freed with its arguments", "[04.5]") {
    const auto token = std::make_shared<int>(7);
    {
        const Coro<int> call = holds(token);
        CHECK(token.use_count() == 2);
    }
    CHECK(token.use_count() == 1);
}

TEST_CASE("co_return puts its value in the outcome, even one that cannot be copied", "[04.6]") {
    CHECK(run_to_end(gives(7)) == 7);
    CHECK(*run_to_end(gives(std::make_unique<int>(7))) == 7);
}

TEST_CASE("an exception that leaves the body is put in the outcome", "[04.6]") {
    Outcome<int> outcome;
    run_frames(fails().start(outcome));
    REQUIRE(outcome.error());
    CHECK_THROWS_AS(outcome.take(), std::out_of_range);
}

TEST_CASE("an await runs the callee, and then the caller goes on", "[04.7][04.8][04.9]") {
    CHECK(log_of_parent() == Log{"parent starts", "child", "parent goes on"});
}

TEST_CASE("a finished coroutine frees its frame", "[04.8]") {
    const auto token = std::make_shared<int>(7);
    CHECK(run_to_end(holds(token)) == 7);
    CHECK(token.use_count() == 1);
}

TEST_CASE("the stack does not grow with the depth of awaits", "[04.7][04.8][04.9]") {
    StackUse stack;
    CHECK(run_to_end(chain(500, &stack)) == 500);
    INFO("a call of resume() inside a hook stays on the stack; name the frame with transfer_to");
    CHECK(stack.spread < 2048);
}

TEST_CASE("the trampoline stops when a frame pauses without naming another", "[04.9]") {
    const auto pauses_twice = [](Log* log) -> Coro<> {
        co_await child(log);
        co_await std::suspend_always{};
        log->emplace_back("resumed, though nothing named it");
        // Ends a loop that keeps resuming the frame that was named last.
        transfer_to({});
        co_await std::suspend_always{};
    };
    Log log;
    Outcome<void> outcome;
    const std::coroutine_handle<> frame = pauses_twice(&log).start(outcome);
    run_frames(frame);
    frame.destroy();
    CHECK(log == Log{"child"});
}

TEST_CASE("a million awaits, and a chain 100,000 deep, use a constant stack") {
    StackUse flat;
    CHECK(run_to_end(many_awaits(1'000'000, &flat)) == 1'000'000);
    CHECK(flat.spread < 2048);
    StackUse deep;
    CHECK(run_to_end(chain(100'000, &deep)) == 100'000);
    CHECK(deep.spread < 2048);
}

TEST_CASE("an exception comes out of co_await, where the caller can catch it") {
    const auto catches = []() -> Coro<std::string> {
        try {
            co_await fails();
        } catch (const std::out_of_range& error) {
            co_return error.what();
        }
        co_return "nothing was thrown";
    };
    CHECK(run_to_end(catches()) == "too far");
}

TEST_CASE("awaiting a coroutine twice is an error that names the mistake") {
    const auto awaits_twice = []() -> Coro<> {
        Coro<int> call = gives(1);
        co_await call;
        co_await call;
    };
    CHECK_THROWS_WITH(run_to_end(awaits_twice()), has_text("already awaited"));
}

TEST_CASE("run_to_end refuses a coroutine that waits, and frees its whole chain") {
    const auto token = std::make_shared<int>(7);
    CHECK_THROWS_WITH(run_to_end(holds_and_pauses(token, 3)),
                      has_text("nothing is here to resume"));
    CHECK(token.use_count() == 1);
}

TEST_CASE("assigning to a Coro frees the call that it held") {
    const auto token = std::make_shared<int>(7);
    Coro<int> call = holds(token);
    call = gives(1);
    CHECK(token.use_count() == 1);
    const int result = run_to_end(std::move(call));
    CHECK(result == 1);
}

TEST_CASE("a destructor may run a coroutine while a transfer is pending") {
    Log log;
    const auto awaits = [](Log* log) -> Coro<> {
        const auto clean_up = [log](const int* number) {
            delete number;
            run_to_end(parent(log));
        };
        Coro<int> call = holds(std::shared_ptr<int>(new int(1), clean_up));
        co_await call;
        log->emplace_back("the first caller goes on");
    };
    run_to_end(awaits(&log));
    CHECK(log == Log{"parent starts", "child", "parent goes on", "the first caller goes on"});
}

TEST_CASE("a greeting has the name as it was at the call", "[04.10]") {
    CHECK(run_to_end(greet_guests(3)) == Log{"Hello, guest 1", "Hello, guest 2", "Hello, guest 3"});
}

TEST_CASE("a greeting outlives a temporary name", "[04.10]") {
    Coro<std::string> call = greet(std::string(40, 'x'));
    const std::string greeting = run_to_end(std::move(call));
    CHECK(greeting == "Hello, " + std::string(40, 'x'));
}
