#include <support/catch.hpp>
#include <support/other_thread.hpp>
#include <weft/sync.hpp>
#include <weft/thread_future.hpp>

using namespace weft;
using test::has_text;

namespace {

using Log = std::vector<std::string>;

auto note(Log& log, const std::string& line) {
    return [&log, line](const ThreadFuture<int>&) { log.push_back(line); };
}

template <class T, class Work>
Outcome<T> outcome_of(Work work) {
    Outcome<T> outcome;
    outcome.set_from(work);
    return outcome;
}

}  // namespace

TEST_CASE("an outcome keeps what the work returns, even if it cannot be copied", "[03.1]") {
    CHECK(Outcome<int>().empty());
    auto outcome = outcome_of<std::unique_ptr<int>>([] { return std::make_unique<int>(7); });
    REQUIRE(outcome.has_value());
    CHECK(*outcome.take() == 7);
}

TEST_CASE("work that returns void runs once, and still leaves a value", "[03.1]") {
    int calls = 0;
    CHECK(outcome_of<void>([&] { ++calls; }).has_value());
    CHECK(calls == 1);
}

TEST_CASE("an exception keeps its own type and message", "[03.1]") {
    auto outcome = outcome_of<int>([]() -> int { throw std::out_of_range("too far"); });
    CHECK_FALSE(outcome.has_value());
    CHECK_THROWS_AS(outcome.get(), std::out_of_range);
    CHECK_THROWS_WITH(outcome.get(), "too far");
}

TEST_CASE("what is thrown is kept even if it is no std::exception", "[03.1]") {
    const std::exception_ptr error = outcome_of<void>([] { throw Cancelled{}; }).error();
    REQUIRE(error);
    CHECK(is_cancellation(error));
}

TEST_CASE("any exception can be described") {
    CHECK(describe(std::make_exception_ptr(Misuse("twice"))) == "twice");
    CHECK(describe(std::make_exception_ptr(Cancelled{})) == "cancelled");
    CHECK_THAT(describe(std::make_exception_ptr(3)), has_text("no std::exception"));
    CHECK_FALSE(is_cancellation(std::make_exception_ptr(3)));
}

TEST_CASE("a waiter that comes after the result does not sleep", "[03.2]") {
    ThreadPromise<int> promise;
    const ThreadFuture<int> future = promise.future();
    CHECK_FALSE(future.done());
    promise.set_value(7);
    REQUIRE(future.done());
    const test::OtherThread waiter([&] { future.wait(); });
    CHECK(waiter.ends());
    CHECK(future.result() == 7);
}

TEST_CASE("every waiter sleeps until the result is there, and every one is woken", "[03.2]") {
    ThreadPromise<int> promise;
    const ThreadFuture<int> future = promise.future();
    const test::OtherThread first([&] { future.wait(); });
    const bool first_slept = first.blocks();
    const test::OtherThread second([&] { future.wait(); });
    const bool both_slept = second.blocks() && first_slept;
    promise.set_value(7);
    CHECK(both_slept);
    CHECK(first.ends());
    CHECK(second.ends());
}

TEST_CASE("a promise that is dropped breaks its future, and one that was moved does not") {
    std::optional<ThreadPromise<int>> first(std::in_place);
    const ThreadFuture<int> future = first->future();
    std::optional<ThreadPromise<int>> second(std::move(*first));
    first.reset();
    CHECK_FALSE(future.done());
    second.reset();
    CHECK_THROWS_AS(future.result(), BrokenPromise);
}

TEST_CASE("a promise that is set twice says so, and keeps the first value") {
    ThreadPromise<int> promise;
    promise.set_value(1);
    CHECK_THROWS_WITH(promise.set_value(2), has_text("set twice"));
    CHECK(promise.future().result() == 1);
}

TEST_CASE("a future can be cancelled once, before its work starts") {
    ThreadPromise<int> promise;
    const ThreadFuture<int> future = promise.future();
    CHECK(future.cancel());
    CHECK_FALSE(future.cancel());
    CHECK_FALSE(promise.start());
    promise.set_value(1);
    CHECK(future.done());
    CHECK(future.cancelled());
    CHECK_THROWS_AS(future.result(), Cancelled);
}

TEST_CASE("work that has started cannot be cancelled") {
    ThreadPromise<int> promise;
    REQUIRE(promise.start());
    CHECK_FALSE(promise.future().cancel());
    promise.set_value(1);
    CHECK_FALSE(promise.future().cancelled());
    CHECK(promise.future().result() == 1);
}

TEST_CASE("when a cancel races with a result, exactly one wins") {
    for (int round = 0; round < 200; ++round) {
        ThreadPromise<int> promise;
        const ThreadFuture<int> future = promise.future();
        std::atomic<int> calls = 0;
        std::jthread worker([&] { promise.set_value(1); });
        future.add_done_callback([&](const ThreadFuture<int>&) { ++calls; });
        const bool won = future.cancel();
        worker.join();
        REQUIRE(future.cancelled() == won);
        REQUIRE(calls == 1);
        if (!won) REQUIRE(future.result() == 1);
    }
}

TEST_CASE("callbacks run when the future finishes, in the order added, unless removed", "[03.6]") {
    Log log;
    ThreadPromise<int> promise;
    const ThreadFuture<int> future = promise.future();
    const CallbackId first = future.add_done_callback(note(log, "first"));
    const CallbackId removed = future.add_done_callback(note(log, "removed"));
    future.add_done_callback(note(log, "last"));
    CHECK(future.remove_done_callback(removed));
    log.emplace_back("setting");
    promise.set_value(1);
    CHECK(log == Log{"setting", "first", "last"});
    INFO("a callback that has run must leave callbacks_, or it keeps the future alive for ever");
    CHECK_FALSE(future.remove_done_callback(first));
}

TEST_CASE("a callback added to a finished future runs at once", "[03.6]") {
    Log log;
    ThreadPromise<int> promise;
    promise.set_value(1);
    promise.future().add_done_callback(note(log, "callback"));
    log.emplace_back("added");
    CHECK(log == Log{"callback", "added"});
}

TEST_CASE("a callback runs with the mutex free, so it may use its future", "[03.6]") {
    ThreadPromise<int> promise;
    const ThreadFuture<int> future = promise.future();
    std::atomic<int> sum = 0;
    const auto add = [&](const ThreadFuture<int>& done) { sum += done.result(); };
    future.add_done_callback(add);
    const test::OtherThread finisher([&] {
        promise.set_value(1);
        future.add_done_callback(add);
    });
    CHECK(finisher.ends());
    CHECK(sum == 2);
}

TEST_CASE("a callback runs on the thread that finishes the future") {
    ThreadPromise<> promise;
    std::thread::id ran_on;
    promise.future().add_done_callback([&](const auto&) { ran_on = std::this_thread::get_id(); });
    std::thread finisher([&] { promise.set_value(); });
    const std::thread::id expected = finisher.get_id();
    finisher.join();
    CHECK(ran_on == expected);
}

TEST_CASE("a Lock, a Flag and a Count act as a mutex, a bool and an int that threads share") {
    Lock lock;
    Flag flag;
    Count count;
    Count winners;
    int guarded = 0;
    {
        std::vector<std::jthread> threads;
        for (int thread = 0; thread < 3; ++thread) {
            threads.emplace_back([&] {
                if (flag.claim()) winners.add(1);
                for (int i = 0; i < 10'000; ++i) {
                    count.add(1);
                    const std::lock_guard guard(lock);
                    ++guarded;
                }
            });
        }
    }
    CHECK(guarded == 30'000);
    CHECK(count.value() == 30'000);
    CHECK(flag.is_set());
    CHECK(winners.value() == 1);
}
