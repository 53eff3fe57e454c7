// Checks of parking, waking, joining and cancelling: small programs on the whole real runtime. A
// lost wake-up shows as a deadlock, or as a run that wrongly says it is stuck.

#include <latch>

#include <weft/channel.hpp>
#include <weft/fork_join.hpp>
#include <weft/remote.hpp>
#include <weft/round_robin.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/timeout.hpp>
#include <weft/work_stealing.hpp>

#include "checker.hpp"

namespace weft {
namespace {

using model::expect;
using model::Plain;
constexpr std::chrono::microseconds moment{10};

// The checker may end a timed wait at any step, and the time is then its deadline.
class AnyTime final : public Clock {
public:
    Time now() override { return now_; }
    void block_until(Time deadline) override { now_ = std::max(now_, deadline); }
    void idle_until(Time deadline, Driver& driver, bool /*outside_work*/) override {
        driver.wait(deadline == never ? never : moment);
        if (deadline != never) block_until(deadline);
    }

private:
    Time now_{};
};

template <class Kind, Coro<> (*main)(), int threads = 2>
void run_check() {
    Kind runtime({.threads = threads, .clock = std::make_unique<AnyTime>()});
    bool failed = false;
    try {
        run(runtime, main());
    } catch (const std::exception&) {
        failed = true;
    }
    expect(!failed);
}

// The poster waits for each job, so nothing else can make up for a wake-up that was lost.
void posts_run(Runtime& runtime) {
    Plain count;
    std::array<std::latch, 2> ran{std::latch(1), std::latch(1)};
    const model::Thread poster([&, remote = Remote(runtime)] {
        for (std::latch& each : ran) {
            count.add(1);
            remote.post([&] {
                count.add(1);
                each.count_down();
            });
            each.wait();
        }
    });
    runtime.run();
    expect(count.get() == 4);
}

void posts_run_on_one_loop() {
    EventLoop runtime(std::make_unique<AnyTime>());
    posts_run(runtime);
}

void posts_run_on_two_workers() {
    WorkStealing runtime({.threads = 2, .clock = std::make_unique<AnyTime>()});
    posts_run(runtime);
}

Coro<> count_down(std::latch& latch) {
    latch.count_down();
    co_return;
}

Coro<> block_until(std::latch& latch) {
    spawn(count_down(latch));
    latch.wait();
    co_return;
}

// Two workers block, so the watch has to be handed on to the third.
Coro<> blocked_workers_are_relieved() {
    std::latch latch(1);
    co_await sleep(moment);
    const Task<> other = spawn(block_until(latch));
    latch.wait();
    co_await other;
}

Coro<int> add_one(Plain& number) {
    number.add(1);
    co_return 7;
}

Coro<> join_sees_the_result() {
    Plain number;
    for (int round = 1; round <= 2; ++round) {
        const Task<int> task = spawn(add_one(number));
        if (round == 2) co_await yield();
        const int result = co_await task;
        expect(result == 7 && number.get() == round);
    }
}

Coro<> keep(Promise<>& promise) {
    promise.set_value();
    co_return;
}

Coro<> waiter_drops_the_promise() {
    auto promise = std::make_unique<Promise<>>();
    const Task<> keeper = spawn(keep(*promise));
    while (!promise->future().done()) co_await yield();
    promise.reset();
    co_await keeper;
}

Coro<> join_for_ever(Future<> future, Plain& steps) {
    steps.add(1);
    co_await future;
    steps.add(1);
    co_await sleep(never);
}

Coro<bool> ends_cancelled(Task<> task) {
    try {
        co_await task;
    } catch (const Cancelled&) {
        co_return true;
    }
    co_return false;
}

// The cancel meets the task before it starts, as it parks, as it is woken, or as it parks again.
Coro<> cancel_is_never_lost() {
    Plain steps;
    Promise<> promise;
    const Task<> task = spawn(join_for_ever(promise.future(), steps));
    const Task<> keeper = spawn(keep(promise));
    co_await yield();
    task.cancel();
    const bool cancelled = co_await ends_cancelled(task);
    co_await keeper;
    expect(cancelled && steps.get() <= 2);
}

Coro<> receive_into(Channel<int> channel, Plain& received) {
    const std::optional<int> message = co_await channel.receive();
    received.set(*message);
}

Coro<> send_seven(Channel<int> channel) {
    co_await channel.send(7);
}

Coro<> time_out_loses_no_message() {
    const Channel<int> channel(1);
    Plain received;
    const Task<> sender = spawn(send_seven(channel));
    try {
        co_await timeout(moment, receive_into(channel, received));
    } catch (const TimedOut&) {
    }
    co_await sender;
    expect(received.get() + channel.try_receive().value_or(0) == 7);
}

Coro<> send_through(const Channel<int>& channel) {
    co_await channel.send(7);
}

Coro<> receiver_drops_the_channel() {
    auto channel = std::make_unique<Channel<int>>(1);
    const Task<> sender = spawn(send_through(*channel));
    co_await channel->receive();
    channel.reset();
    co_await sender;
}

Coro<int> yield_then_add(Plain& number) {
    co_await yield();
    co_return co_await add_one(number);
}

Coro<> forks_end_before_their_parent() {
    std::array<Plain, 2> numbers;
    co_await fork_join(add_one(numbers[0]), add_one(numbers[1]));
    co_await fork_join(yield_then_add(numbers[0]), add_one(numbers[1]));
    expect(numbers[0].get() == 2 && numbers[1].get() == 2);
}

// The checker finds the frames of any task that did not unwind, as a leak.
Coro<> leave_tasks_behind() {
    spawn(awaiting(sleep(never)));
    spawn(awaiting(sleep(never)));
    co_await yield();
}

}  // namespace
}  // namespace weft

// Round robin deals each new task to the other worker, so there the two sides always race.
std::vector<model::Check> model::checks_of_programs() {
    using namespace weft;
    return {
        {"a post wakes one loop", posts_run_on_one_loop},
        {"a post wakes one of two workers", posts_run_on_two_workers},
        {"blocked workers are relieved", run_check<WorkStealing, blocked_workers_are_relieved, 3>},
        {"a join sees the result", run_check<RoundRobin, join_sees_the_result>},
        {"a join sees a stolen task's result", run_check<WorkStealing, join_sees_the_result>},
        {"a waiter may drop the promise", run_check<RoundRobin, waiter_drops_the_promise>},
        {"a receiver may drop the channel", run_check<RoundRobin, receiver_drops_the_channel>},
        {"a cancel is never lost", run_check<RoundRobin, cancel_is_never_lost>},
        {"a cancel is never lost among thieves", run_check<WorkStealing, cancel_is_never_lost>},
        {"a time-out loses no message", run_check<RoundRobin, time_out_loses_no_message>},
        {"forks end before their parent", run_check<WorkStealing, forks_end_before_their_parent>},
        {"tasks that main leaves behind unwind", run_check<RoundRobin, leave_tasks_behind>}};
}
