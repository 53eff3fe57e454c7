#include <set>

#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <support/workers.hpp>
#include <weft/global_queue.hpp>
#include <weft/round_robin.hpp>

using namespace weft;
using namespace weft::test;
using namespace std::chrono_literals;

namespace {

Coro<std::set<int>> workers_visited() {
    std::set<int> workers;
    for (int i = 0; i < 5; ++i) {
        workers.insert(this_loop->index());
        co_await sleep(100us);
        co_await yield();
    }
    co_return workers;
}

Coro<> wait_for_nothing() {
    const Promise<> promise;
    co_await promise.future();
}

}  // namespace

TEMPLATE_TEST_CASE("tasks run on all workers at once", "", GlobalQueue, RoundRobin) {
    TestType runtime({.threads = 3});
    CHECK(uses_every_worker(runtime));
}

TEMPLATE_TEST_CASE("each of many tasks gives its own value", "", GlobalQueue, RoundRobin) {
    TestType runtime({.threads = 3});
    std::vector<Coro<int>> calls;
    std::vector<int> expected;
    for (int i = 0; i < 1000; ++i) {
        calls.push_back(value_after(1us * (i % 7), i));
        expected.push_back(i);
    }
    const std::vector<int> values = run(runtime, when_all(std::move(calls)));
    CHECK(values == expected);
}

TEMPLATE_TEST_CASE("a failure cancels a sleeper on any worker", "", GlobalQueue, RoundRobin) {
    TestType runtime({.threads = 2});
    CHECK_THROWS_WITH(run(runtime, when_all(value_after(1h, 0), fail_after(1ms, "no"))), "no");
}

TEMPLATE_TEST_CASE("a run that nothing can wake fails", "", GlobalQueue, RoundRobin) {
    TestType runtime({.threads = 2});
    CHECK_THROWS_WITH(run(runtime, wait_for_nothing()), has_text("wait_for_nothing"));
}

TEST_CASE("with a global queue, a held worker's jobs and timers are served by another") {
    GlobalQueue runtime({.threads = 2});
    CHECK(run(runtime, others_step_in()));
}

TEST_CASE("round robin deals tasks in turn, and each stays where it was dealt") {
    RoundRobin runtime({.threads = 3});
    std::vector<Coro<std::set<int>>> calls;
    for (int i = 0; i < 4; ++i) calls.push_back(workers_visited());
    const auto visited = run(runtime, when_all(std::move(calls)));
    CHECK(visited == std::vector<std::set<int>>{{1}, {2}, {0}, {1}});
}

TEST_CASE("a number of threads out of range is refused") {
    CHECK_THROWS_WITH(GlobalQueue({.threads = 0}), has_text("1 to 1024 threads, not 0"));
    CHECK_THROWS_WITH(RoundRobin({.threads = 1025}), has_text("not 1025"));
}
