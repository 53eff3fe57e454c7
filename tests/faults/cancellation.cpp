// Faults of cancellation: what is freed too soon, lost, swallowed or left running.

#include <weft/blocking_socket.hpp>
#include <weft/channel.hpp>
#include <weft/fork_join.hpp>
#include <weft/race.hpp>
#include <weft/remote.hpp>
#include <weft/semaphore.hpp>
#include <weft/shield.hpp>
#include <weft/spawn_blocking.hpp>
#include <weft/task_group.hpp>
#include <weft/timeout.hpp>

#include "faults.hpp"

using namespace weft;
using namespace weft::test;

namespace {

constexpr int races = 100;

// No sanitizer sees the kernel write, so the buffer gets a canary at the moment it would be freed.
Coro<> read_then_free(const Socket& socket, std::string& buffer) {
    const AtExit free([&] { std::ranges::copy(std::string_view("canary"), buffer.begin()); });
    co_await socket.read(buffer);
}

Coro<Words> bytes_after_a_cancelled_read() {
    const Wire wire;
    std::string buffer = "      ";
    const Task<> reader = spawn(read_then_free(wire.near, buffer));
    co_await let_others_park();
    reader.cancel();
    const std::string ending = co_await ending_of(reader);
    wire.feed("poison");
    const std::string next = co_await read_some(wire.near);
    Words words{ending, buffer, next};
    co_return words;
}

Coro<Words> cancel_a_call_in_the_pool() {
    Log log;
    Tally started;
    Tally may_end;
    const Task<> caller = spawn([&]() -> Coro<> {
        const AtExit free([&] { log.add("frame freed"); });
        const auto work = [&] {
            started.add();
            may_end.reaches(1);
            log.add("call ended");
        };
        co_await spawn_blocking(work);
    });
    const auto until_started = [&] { started.reaches(1); };
    co_await spawn_blocking(until_started);
    caller.cancel();
    co_await let_others_park();
    may_end.add();
    co_await ending_of(caller);
    co_return log.words();
}

// Makes `take()` succeed and cancels it, at slightly different moments. If the cancel wins, what
// was given must still be there for the next taker. Returns how many things arrived.
template <class Take, class Give>
Coro<int> race_with_cancel(Take take, Give give) {
    int arrived = 0;
    for (int round = 0; round < races; ++round) {
        const auto taker = spawn(take());
        for (int turn = 0; turn < round % 5; ++turn) co_await yield();
        if (round % 10 == 9) co_await let_others_park();
        give();
        taker.cancel();
        std::string ending = co_await ending_of(taker);
        if (ending == "cancelled") ending = co_await ending_of(timeout(30s, take()));
        if (ending != "ok") break;
        ++arrived;
    }
    co_return arrived;
}

Coro<int> bytes_that_arrive() {
    const Wire wire;
    const auto take = [&] { return read_some(wire.near, 1); };
    const auto give = [&] { wire.feed("x"); };
    co_return co_await race_with_cancel(take, give);
}

Coro<int> connections_that_arrive() {
    const TcpListener listener(Address::loopback());
    const auto take = [&] { return listener.accept(); };
    const auto give = [&] { BlockingSocket::connect(listener.address()); };
    co_return co_await race_with_cancel(take, give);
}

Coro<int> messages_that_arrive() {
    const Channel<int> channel(1);
    const auto take = [&] { return awaiting(channel.receive()); };
    const auto give = [&] { static_cast<void>(channel.try_send(1)); };
    co_return co_await race_with_cancel(take, give);
}

Coro<Words> result_and_cancel_in_one_turn() {
    Log log;
    Promise<std::string> promise;
    const Task<> task = spawn([&]() -> Coro<> {
        const Future<std::string> future = promise.future();
        const std::string result = co_await future;
        log.add(result);
        for (int wait = 0; wait < 2; ++wait) {
            const std::string ending = co_await ending_of(sleep(1h));
            log.add(ending);
        }
    });
    co_await let_others_park();
    promise.set_value("result");
    task.cancel();
    co_await task;
    co_return log.words();
}

Coro<> hold(Semaphore& semaphore, std::size_t count, Duration length) {
    const Permit permit = co_await semaphore.acquire(count);
    co_await sleep(length);
}

// The first waiter is cancelled just after it is granted the permits, or as it holds up the second.
Coro<Words> cancel_the_first_waiter(bool granted) {
    Semaphore semaphore(2);
    Permit held = co_await semaphore.acquire();
    const Task<> first = spawn(hold(semaphore, 2, 1h));
    co_await let_others_park();
    const Task<> second = spawn(hold(semaphore, 1, 1s));
    co_await let_others_park();
    if (granted) held.release();
    first.cancel();
    Words words(3);
    words[0] = co_await ending_of(first);
    words[1] = co_await ending_of(second);
    held.release();
    words[2] = std::to_string(semaphore.available());
    co_return words;
}

Coro<> work_with_clean_up(Log& log) {
    co_await ending_of(sleep(1h));
    co_await shield(sleep(10s));
    log.add("cleaned up");
    throw Cancelled{};
}

Coro<> sleep_a_second(bool then_fail) {
    co_await sleep(1s);
    if (then_fail) throw std::runtime_error("failed");
}

Coro<Words> parents_of_slow_children() {
    Log log;
    const auto note = [&](auto parent) -> Coro<> {
        const std::string ending = co_await ending_of(std::move(parent));
        log.add(ending);
    };
    const auto body = [&](TaskGroup& group) {
        group.spawn(work_with_clean_up(log));
        return sleep_a_second(/*then_fail=*/true);
    };
    co_await note(timeout(1s, work_with_clean_up(log)));
    co_await note(race(work_with_clean_up(log), sleep_a_second(/*then_fail=*/false)));
    co_await note(task_group(body));
    co_return log.words();
}

Coro<Time> time_for_shielded_forks_to_fail() {
    const auto forks = []() -> Coro<> {
        co_await fork_join(awaiting(sleep(1h)), sleep_a_second(/*then_fail=*/true));
    };
    co_await ending_of(shield(forks()));
    co_return now();
}

Coro<> note_and_sleep(Log& log) {
    log.add("started");
    co_await sleep(1s);
}

Coro<Words> early_double_and_late_cancels() {
    Log log;
    for (const Duration wait : {0ms, 1ms, 2000ms}) {
        const Task<> task = spawn(note_and_sleep(log));
        if (wait > 0s) co_await sleep(wait);
        const bool first = task.cancel();
        const bool second = task.cancel();
        const std::string ending = co_await ending_of(task);
        log.add(fmt::format("{} {} {}", first, second, ending));
    }
    co_return log.words();
}

// The cancel comes at any moment: before the start, or as the task parks, or long after.
Coro<int> tasks_cancelled_by_another_thread() {
    const TcpListener listener(Address::loopback());
    int cancelled = 0;
    for (int round = 0; round < races; ++round) {
        const Task<> task = spawn([&listener, round]() -> Coro<> {
            if (round % 2 == 0) co_await listener.accept();
            co_await sleep(1h);
        });
        const auto cancel = [&task] { task.cancel(); };
        co_await spawn_blocking(cancel);
        const std::string ending = co_await ending_of(task);
        if (ending == "cancelled") ++cancelled;
    }
    co_return cancelled;
}

Coro<Words> close_with_waiters() {
    const Channel<int> full(2);
    const Channel<int> empty(2);
    co_await full.send(1);
    co_await full.send(2);
    std::vector<Task<std::string>> waiters;
    for (int i = 0; i < 2; ++i) waiters.push_back(spawn(ending_of(full.send(3))));
    for (int i = 0; i < 2; ++i) waiters.push_back(spawn(ending_of(empty.receive())));
    co_await let_others_park();
    full.close();
    empty.close();
    Words words;
    for (const Task<std::string>& waiter : waiters) {
        const std::string ending = co_await waiter;
        words.push_back(ending);
    }
    for (int i = 0; i < 3; ++i) {
        const std::optional<int> message = co_await full.receive();
        words.push_back(message ? std::to_string(*message) : "nothing");
    }
    co_return words;
}

}  // namespace

TEST_CASE("freed buffer: a cancelled read is over before its frame is",
          "[cancellation][promise 4]") {
    on_stages_with_async_io([](const auto& stage) {
        CHECK(run_on(stage, bytes_after_a_cancelled_read()) ==
              Words{"cancelled", "canary", "poison"});
    });
}

TEST_CASE("freed buffer: a call in the pool ends before its frame", "[cancellation][promise 4]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_on(stage, cancel_a_call_in_the_pool()) == Words{"call ended", "frame freed"});
    });
}

TEST_CASE("cancel races success: no byte is lost", "[cancellation][promise 3]") {
    on_stages_with_async_io(
        [](const auto& stage) { CHECK(run_in_real_time(stage, bytes_that_arrive()) == races); });
}

TEST_CASE("cancel races success: no connection or message is lost", "[cancellation][promise 3]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_on(stage, messages_that_arrive()) == races);
        CHECK(run_in_real_time(stage, connections_that_arrive()) == races);
    });
}

TEST_CASE("swallowed cancel: the result arrives, and each later wait meets the cancel",
          "[cancellation][promise 3]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_on(stage, result_and_cancel_in_one_turn()) ==
              Words{"result", "cancelled", "cancelled"});
    });
}

TEST_CASE("lost permit: a cancelled waiter's goes to the next", "[cancellation][promise 3]") {
    on_every_stage([](const auto& stage) {
        for (const bool granted : {true, false}) {
            CHECK(run_on(stage, cancel_the_first_waiter(granted)) == Words{"cancelled", "ok", "2"});
        }
    });
}

TEST_CASE("abandoned child: timeout, race and a group return after its clean-up",
          "[cancellation][promise 4]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_on(stage, parents_of_slow_children()) ==
              Words{"cleaned up", "timed out", "cleaned up", "ok", "cleaned up", "failed"});
    });
}

TEST_CASE("abandoned child: a parent's shield does not keep its forks from being cancelled",
          "[cancellation]") {
    on_every_stage(
        [](const auto& stage) { CHECK(run_on(stage, time_for_shielded_forks_to_fail()) == 1s); });
}

TEST_CASE("late cancel: before the start, twice and after the end", "[cancellation]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_alone(stage, early_double_and_late_cancels()) ==
              Words{"true true cancelled", "started", "true true cancelled", "started",
                    "false false ok"});
    });
}

TEST_CASE("late cancel: from another thread", "[cancellation]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_in_real_time(stage, tasks_cancelled_by_another_thread()) == races);
    });
}

TEST_CASE("channel close: all wake, and what was buffered still arrives", "[cancellation]") {
    on_every_stage([](const auto& stage) {
        const std::string refused = "sent on a closed channel";
        CHECK(run_on(stage, close_with_waiters()) ==
              Words{refused, refused, "ok", "ok", "1", "2", "nothing"});
    });
}
