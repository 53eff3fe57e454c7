// What a worker does once its queue is long.

#include <support/catch.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/work_stealing.hpp>

using namespace weft;

namespace {

constexpr int backlog = 3000;

Coro<> nothing() {
    co_return;
}

// Each node that has started and not yet ended counts as alive.
Coro<int> tree(int depth, int& alive, int& most_alive) {
    if (depth == 0) co_return 1;
    most_alive = std::max(most_alive, ++alive);
    const Task<int> left = spawn(tree(depth - 1, alive, most_alive));
    const Task<int> right = spawn(tree(depth - 1, alive, most_alive));
    const int from_left = co_await left;
    const int from_right = co_await right;
    --alive;
    co_return from_left + from_right;
}

// Gives how many children it joined before it was told to stop, up to a limit.
Coro<int> spawn_and_join_until(const bool& stop) {
    int joined = 0;
    for (; !stop && joined < 100'000; ++joined) co_await spawn(nothing());
    co_return joined;
}

Coro<int> hog_before_a_backlog() {
    bool stop = false;
    const Task<int> hog = spawn(spawn_and_join_until(stop));
    for (int i = 0; i < backlog; ++i) spawn(nothing());
    spawn([&stop]() -> Coro<> {
        stop = true;
        co_return;
    });
    co_return co_await hog;
}

Coro<> count(int& ended) {
    ++ended;
    co_return;
}

// Gives how many of a long queue of tasks had ended when the joiner of the first went on.
Coro<int> ended_before_the_joiner_ran() {
    int ended = 0;
    std::vector<Task<>> tasks(backlog);
    for (Task<>& task : tasks) task = spawn(count(ended));
    co_await tasks.front();
    const int so_far = ended;
    co_await tasks.back();
    co_return so_far;
}

// Spawns a child in a burst, and holds its worker until another has run that child.
Coro<bool> child_is_rescued(std::atomic<bool>& thief_may_go) {
    std::atomic<bool> ran = false;
    const Task<> child = spawn([&ran]() -> Coro<> {
        ran = true;
        co_return;
    });
    thief_may_go = true;
    const Time give_up = now() + std::chrono::seconds(30);
    while (!ran && now() < give_up) std::this_thread::yield();
    const bool rescued = ran;
    co_await child;
    co_return rescued;
}

Coro<bool> block_in_a_burst() {
    // The other worker is kept busy at first, so that the queue is still long when it matters.
    std::atomic<bool> thief_is_busy = false;
    std::atomic<bool> thief_may_go = false;
    const Task<> decoy = spawn([&]() -> Coro<> {
        thief_is_busy = true;
        while (!thief_may_go) std::this_thread::yield();
        co_return;
    });
    while (!thief_is_busy) std::this_thread::yield();
    const Task<bool> blocker = spawn(child_is_rescued(thief_may_go));
    for (int i = 0; i < backlog; ++i) spawn(nothing());
    const bool rescued = co_await blocker;
    co_await decoy;
    co_return rescued;
}

}  // namespace

TEST_CASE("a large tree of spawns ends some branches before it has unfolded the rest") {
    constexpr int depth = 16;
    int alive = 0;
    int most_alive = 0;
    WorkStealing runtime({.threads = 1});
    CHECK(run(runtime, tree(depth, alive, most_alive)) == 1 << depth);
    CHECK(most_alive < (1 << depth) / 4);
}

TEST_CASE("a burst ends, so the back of a long queue gets its turn") {
    WorkStealing runtime({.threads = 1});
    CHECK(run(runtime, hog_before_a_backlog()) < 1000);
}

TEST_CASE("a joiner gathers a few results from a long queue, and does not wait for them all") {
    WorkStealing runtime({.threads = 1});
    const int ended = run(runtime, ended_before_the_joiner_ran());
    CHECK(ended > 10);
    CHECK(ended < backlog / 10);
}

TEST_CASE("a job that was made ready in a burst is stolen from a blocked worker") {
    WorkStealing runtime({.threads = 2});
    CHECK(run(runtime, block_in_a_burst()));
}
