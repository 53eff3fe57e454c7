// Faults of coroutines: stacks that grow, frames that are used too late, misuse and lost errors.

#include <weft/channel.hpp>
#include <weft/fork_join.hpp>
#include <weft/task_group.hpp>
#include <weft/when_all.hpp>

#include "faults.hpp"

using namespace weft;
using namespace weft::test;

namespace {

// How far apart, on any one thread's stack, the places are from which it was called.
class StackGauge {
public:
    [[gnu::noinline]] void read() {
        const auto here = reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
        const std::lock_guard guard(mutex_);
        const std::intptr_t first = first_.emplace(std::this_thread::get_id(), here).first->second;
        spread_ = std::max(spread_, std::abs(here - first));
    }
    [[nodiscard]] bool stayed_flat() const { return spread_ < 16'384; }

private:
    std::mutex mutex_;
    std::map<std::thread::id, std::intptr_t> first_;
    std::intptr_t spread_ = 0;
};

Coro<int> one() {
    co_return 1;
}

Coro<int> fail(const char* message) {
    throw std::runtime_error(message);
    co_return 0;
}

Coro<int> awaits_that_finish_at_once(StackGauge& gauge) {
    const Task<> done = spawn([]() -> Coro<> { co_return; });
    int sum = 0;
    for (int i = 0; i < million(); ++i) {
        sum += co_await one();
        co_await done;
        gauge.read();
    }
    co_return sum;
}

Coro<int> chain(int depth, StackGauge& gauge) {
    gauge.read();
    if (depth == 0) {
        co_await yield();
        co_return 0;
    }
    const int below = co_await chain(depth - 1, gauge);
    gauge.read();
    co_return below + 1;
}

Coro<int> chain_of_forks(int depth) {
    if (depth == 0) co_return 0;
    const auto [below, here] = co_await fork_join(chain_of_forks(depth - 1), one());
    co_return below + here;
}

Coro<int> return_each(Channel<int> in, Channel<int> out, int times, StackGauge& gauge) {
    int last = 0;
    for (int i = 0; i < times; ++i) {
        const std::optional<int> ball = co_await in.receive();
        last = *ball;
        gauge.read();
        co_await out.send(last + 1);
    }
    co_return last;
}

Coro<int> rally(int times, StackGauge& gauge) {
    const Channel<int> ping(1);
    const Channel<int> pong(1);
    co_await ping.send(1);
    const auto [server, receiver] = co_await when_all(return_each(ping, pong, times, gauge),
                                                      return_each(pong, ping, times, gauge));
    co_return std::max(server, receiver);
}

Coro<Words> wake_then_go_on() {
    Log log;
    Promise<> promise;
    const Task<> waiter = spawn([&]() -> Coro<> {
        const Future<> future = promise.future();
        co_await future;
        log.add("waiter");
    });
    co_await let_others_park();
    promise.set_value();
    log.add("waker");
    co_await waiter;
    co_return log.words();
}

// Another thread wakes the task while it is still being parked, and the parking then dawdles.
class WokenEarly : public Wait {
public:
    [[nodiscard]] bool await_resume() const { return parked_; }
    [[nodiscard]] std::string name() const override { return "woken early"; }

private:
    bool enlist() noexcept override {
        std::thread([this] { wake(); }).join();
        std::this_thread::sleep_for(20ms);
        parked_ = true;
        return true;
    }
    bool abort() noexcept override { return false; }

    bool parked_ = false;
};

Coro<bool> goes_on_only_once_parked() {
    co_return co_await WokenEarly();
}

// Stands in for a waiter on another thread, which drops the promise as soon as it is done.
Coro<bool> result_outlives_its_setting() {
    struct Dropper : Listener {
        void on_done(FutureState& /*future*/) noexcept override {
            promise.reset();
            alive = !value.expired();
        }
        std::optional<Promise<std::shared_ptr<int>>> promise{std::in_place};
        std::weak_ptr<int> value;
        bool alive = false;
    };
    Dropper dropper;
    auto value = std::make_shared<int>();
    dropper.value = value;
    dropper.promise->future().state().add_listener(dropper);
    dropper.promise->set_value(std::move(value));
    co_return dropper.alive;
}

Coro<bool> captures_outlive_the_temporary() {
    auto captured = std::make_shared<int>();
    const std::weak_ptr<int> watch = captured;
    const Task<> task = spawn([kept = std::move(captured)]() -> Coro<> { co_await sleep(1s); });
    co_await let_others_park();
    const bool alive = !watch.expired();
    co_await task;
    co_return alive&& watch.expired();
}

Coro<Words> mistakes() {
    Words said;
    const auto commit = [&](auto mistake) -> Coro<> {
        std::string ending = co_await ending_of(mistake());
        said.push_back(std::move(ending));
    };
    const auto await_a_call_twice = []() -> Coro<> {
        Coro<int> call = one();
        co_await call;
        co_await call;
    };
    const auto await_a_task_twice = []() -> Coro<> {
        const Task<int> task = spawn(one());
        co_await task;
        co_await task;
    };
    const auto await_an_emptied_task = []() -> Coro<> {
        Task<int> task = spawn(one());
        const Task<int> taker = std::move(task);
        co_await task;  // NOLINT(bugprone-use-after-move): that is the mistake
    };
    const auto run_inside_run = []() -> Coro<> {
        run(one());
        co_return;
    };
    const auto drop_a_promise = []() -> Coro<> {
        const Future<int> future = Promise<int>().future();
        co_await future;
    };
    co_await commit(await_a_call_twice);
    co_await commit(await_a_task_twice);
    co_await commit(await_an_emptied_task);
    co_await commit(run_inside_run);
    co_await commit(drop_a_promise);
    co_return said;
}

Coro<> nap() {
    co_await sleep(1s);
}

Coro<> detach_a_failure() {
    spawn(fail("detached"));
    co_await let_others_park();
}

Coro<> fail_on_cancel(const char* message) {
    const std::string ending = co_await ending_of(sleep(1h));
    throw std::runtime_error(message + (" was " + ending));
}

Coro<> two_children_fail() {
    const auto body = [](TaskGroup& group) -> Coro<> {
        group.spawn(fail_on_cancel("second"));
        co_await let_others_park();
        group.spawn(fail("first"));
    };
    co_await task_group(body);
}

Coro<> leave_a_callback_on(std::optional<Promise<>>& promise, std::shared_ptr<int> held) {
    promise.emplace().future().add_done_callback([held](const Future<>&) { ++*held; });
    co_return;
}

}  // namespace

TEST_CASE("stack growth: awaits that finish at once, and a deep chain", "[promise 2]") {
    on_every_stage([](const auto& stage) {
        StackGauge gauge;
        CHECK(run_on(stage, awaits_that_finish_at_once(gauge)) == million());
        REQUIRE(gauge.stayed_flat());
        StackGauge chain_gauge;
        CHECK(run_on(stage, chain(100'000, chain_gauge)) == 100'000);
        CHECK(chain_gauge.stayed_flat());
    });
}

TEST_CASE("stack growth: a deep chain of forks", "[promise 2]") {
    on_stages({"event-loop", "work-stealing"},
              [](const auto& stage) { CHECK(run_on(stage, chain_of_forks(100'000)) == 100'000); });
}

TEST_CASE("inline resume: a woken task never runs on its waker's stack", "[promise 2]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_alone(stage, wake_then_go_on()) == Words{"waker", "waiter"});
        StackGauge gauge;
        CHECK(run_on(stage, rally(million() / 2, gauge)) == million() / 2 * 2);
        CHECK(gauge.stayed_flat());
    });
}

TEST_CASE("awaiter used after publishing: a task goes on only once its parking is over") {
    on_every_stage(
        [](const auto& stage) { CHECK(run_in_real_time(stage, goes_on_only_once_parked())); });
}

TEST_CASE("promise used after publishing: its waiter may drop it while it is being set") {
    CHECK(run(result_outlives_its_setting()));
}

TEST_CASE("dangling capture: spawn keeps a temporary lambda alive, until its task ends") {
    on_every_stage(
        [](const auto& stage) { CHECK(run_on(stage, captures_outlive_the_temporary())); });
}

TEST_CASE("misuse: each mistake is named") {
    CHECK_THROWS_WITH(run_to_end(nap()), has_text("sleep(1s) was awaited outside a task"));
    CHECK_THROWS_WITH(spawn(one()), has_text("spawn needs a running loop"));
    on_every_stage([](const auto& stage) {
        const Words said = run_on(stage, mistakes());
        CHECK_THAT(said.at(0), has_text("already awaited"));
        CHECK_THAT(said.at(1), has_text("one was awaited twice"));
        CHECK_THAT(said.at(2), has_text("moved from"));
        CHECK_THAT(said.at(3), has_text("run was called inside run"));
        CHECK_THAT(said.at(4), has_text("a promise was dropped"));
    });
}

TEST_CASE("lost error: a detached task's is reported, and fails the run", "[promise 5]") {
    on_every_stage([](const auto& stage) {
        CHECK_THROWS_WITH(run_on(stage, detach_a_failure()),
                          "fail failed, and nobody awaited it: detached");
    });
}

TEST_CASE("lost error: of two in one group, one is thrown and one reported", "[promise 5]") {
    on_every_stage([](const auto& stage) {
        Log reported;
        const auto runtime =
            make_runtime(stage, {.threads = worker_count(), .virtual_clock = true});
        runtime->on_error = [&](const auto& error, const auto&) { reported.add(describe(error)); };
        CHECK_THROWS_WITH(run(*runtime, two_children_fail()), "first");
        CHECK(reported.words() == Words{"second was cancelled"});
    });
}

TEST_CASE("shutdown: a promise that outlives its run drops its callbacks", "[shutdown]") {
    on_every_stage([](const auto& stage) {
        const auto calls = std::make_shared<int>();
        std::optional<Promise<>> promise;
        run_on(stage, leave_a_callback_on(promise, calls));
        promise.reset();
        CHECK(*calls == 0);
        CHECK(calls.use_count() == 1);
    });
}
