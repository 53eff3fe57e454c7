// Faults of schedulers and timers: work that is lost, starved, run twice or left behind.

#include <unistd.h>

#include <weft/channel.hpp>
#include <weft/fork_join.hpp>
#include <weft/remote.hpp>
#include <weft/semaphore.hpp>
#include <weft/spawn_blocking.hpp>
#include <weft/steal_queue.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

#include "faults.hpp"

using namespace weft;
using namespace weft::test;

namespace {

Coro<> say(Log& log, std::string word, Duration delay = -1s) {
    if (delay >= 0s) co_await sleep(delay);
    log.add(word);
}

Coro<Words> calls_spawns_and_timers() {
    Log log;
    Coro<> call = say(log, "call");
    spawn(say(log, "late", 2s));
    spawn(say(log, "tie 1", 1s));
    spawn(say(log, "tie 2", 1s));
    spawn(say(log, "spawn 1"));
    spawn(say(log, "spawn 2"));
    log.add("main");
    co_await sleep(3s);
    co_await call;
    co_return log.words();
}

// Each post follows the last one's job at once, and so meets the runtime as it lies down.
int posts_that_ran(Runtime& runtime, int count) {
    Tally ran;
    int answered = 0;
    std::thread poster([&, remote = Remote(runtime)] {
        for (; answered < count; ++answered) {
            remote.post([&] { ran.add(); });
            if (!ran.reaches(answered + 1)) return;
        }
    });
    runtime.run();
    poster.join();
    return answered;
}

Coro<> play_for_ever(Channel<int> in, Channel<int> out) {
    while (true) {
        co_await out.send(0);
        co_await in.receive();
    }
}

Coro<> yield_for_ever() {
    while (true) co_await yield();
}

Coro<> talk_to_itself() {
    const Wire wire;
    while (true) {
        wire.feed("x");
        co_await read_some(wire.near);
    }
}

// The pairs wake each other, and the loners never have to wait at all.
Coro<int> turns_beside_players() {
    for (int i = 0; i < worker_count(); ++i) {
        const Channel<int> ping(1);
        const Channel<int> pong(1);
        const Channel<int> own(1);
        spawn(play_for_ever(ping, pong));
        spawn(play_for_ever(pong, ping));
        spawn(play_for_ever(own, own));
    }
    int turns = 0;
    for (; turns < 20; ++turns) co_await yield();
    co_return turns;
}

// The first accept may find its client waiting; the last has to be told of it by the driver.
Coro<std::string> timer_and_socket_beside(Coro<> (*hog)()) {
    for (int i = 0; i < 2 * worker_count(); ++i) spawn(hog());
    const TcpListener listener(Address::loopback());
    const Task<Socket> accepted = spawn(listener.accept());
    co_await sleep(5ms);
    const Socket client = co_await Socket::connect(listener.address());
    co_await client.write_all("served");
    const Socket server = co_await accepted;
    co_return co_await read_some(server);
}

Coro<bool> add_to(Tally& tally) {
    tally.add();
    co_return true;
}

Coro<bool> block_until(Tally& tally, int count) {
    co_return tally.reaches(count);
}

// It leaves a task, a timer and a fork on its worker, and holds that worker until all have run.
Coro<bool> others_do_its_work(bool with_fork) {
    co_await sleep(20ms);  // so that the other workers are fast asleep
    Tally ran;
    const Task<bool> queued = spawn(add_to(ran));
    call_later(*this_loop, 5ms, [&] { ran.add(); });
    if (!with_fork) co_return ran.reaches(2);
    const auto [blocker, forked] = co_await fork_join(block_until(ran, 3), add_to(ran));
    co_return blocker&& forked;
}

struct CountedJob final : Job {
    void run() noexcept override { ++runs; }
    std::atomic<int> runs = 0;
};

// The owner does `burst(jobs)` with one job, so that the queue is nearly empty, and with many, so
// that it fills; and the ring wraps all the while. Returns how many jobs did not run exactly once.
long miscounted_jobs(const std::function<void(std::span<CountedJob>)>& burst,
                     const std::function<void()>& steal) {
    std::vector<CountedJob> jobs(std::max(million(), 200'000));
    {
        const auto rob = [&](const std::stop_token& stop) {
            while (!stop.stop_requested()) steal();
        };
        const std::array thieves{std::jthread(rob), std::jthread(rob)};
        std::span<CountedJob> left = jobs;
        for (std::size_t round = 0; !left.empty(); ++round) {
            const std::size_t size = std::min(left.size(), round % 8 == 0 ? round % 37 : 1);
            burst(left.first(size));
            left = left.subspan(size);
        }
    }
    return std::ranges::count_if(jobs, [](const CountedJob& job) { return job.runs != 1; });
}

struct Leftovers {
    std::atomic<int> unwound = 0;
    Tally in_the_pool;
    Tally main_ended;
    Semaphore taken{1};
    std::optional<TcpListener> listener;
};

template <class Work>
Coro<> park_in(Work work, Leftovers& leftovers) {
    const AtExit count_and_spawn([&] {
        ++leftovers.unwound;
        spawn(yield_for_ever());
    });
    static_cast<void>(co_await work);
}

Coro<> leave_tasks_everywhere(Leftovers& leftovers, const Channel<int>& empty) {
    const Permit permit = co_await leftovers.taken.acquire();
    const auto pool_work = [&leftovers] {
        leftovers.in_the_pool.add();
        leftovers.main_ended.reaches(1);
    };
    spawn(park_in(sleep(1h), leftovers));
    spawn(park_in(empty.receive(), leftovers));
    spawn(park_in(leftovers.taken.acquire(), leftovers));
    spawn(park_in(timeout(1h, sleep(2h)), leftovers));
    spawn(park_in(leftovers.listener.emplace(Address::loopback()).accept(), leftovers));
    spawn(park_in(spawn_blocking(pool_work), leftovers));
    const auto until_it_is_there = [&leftovers] { leftovers.in_the_pool.reaches(1); };
    co_await spawn_blocking(until_it_is_there);
    co_await let_others_park();
    leftovers.main_ended.add();
}

Coro<> wait_for_a_message(Channel<int> channel, bool& unwound) {
    const AtExit note([&] { unwound = true; });
    co_await channel.receive();
}

Coro<> sleep_for(Duration length) {
    co_await sleep(length);
}

Coro<> short_sleeps(int& early) {
    for (const Duration length : {-1s + 0ns, Duration::min(), 0ns, 1ns, 999'000ns, 20'000'000ns}) {
        const auto start = std::chrono::steady_clock::now();
        co_await sleep(length);
        if (std::chrono::steady_clock::now() - start < length) ++early;
    }
}

Coro<Words> longest_sleeps() {
    co_await sleep(1s);  // so that the clock is not at zero
    Words endings(3);
    endings[0] = co_await ending_of(timeout(1h, sleep(Duration::max())));
    endings[1] = co_await ending_of(timeout(1h, sleep(std::chrono::hours::max())));
    endings[2] = co_await ending_of(timeout(std::chrono::years::max(), sleep(1s)));
    co_return endings;
}

long resident_bytes() {
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

Coro<long> growth_from_timeouts() {
    const long before = resident_bytes();
    for (int i = 0; i < million(); ++i) co_await timeout(1h, yield());
    co_return resident_bytes() - before;
}

}  // namespace

TEST_CASE("a call is lazy, tasks run in order, and timers by deadline", "[promise 1]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_alone(stage, calls_spawns_and_timers()) ==
              Words{"main", "spawn 1", "spawn 2", "tie 1", "tie 2", "late", "call"});
    });
}

TEST_CASE("lost wake-up: a post that meets the last worker as it parks still runs") {
    on_every_stage([](const auto& stage) {
        const int count = million() / 5;
        CHECK(posts_that_ran(*make_runtime(stage, {.threads = worker_count()}), count) == count);
    });
}

TEST_CASE("starvation by wake-ups: a task runs beside endless ping-pong", "[promise 7]") {
    on_every_stage([](const auto& stage) { CHECK(run_on(stage, turns_beside_players()) == 20); });
}

TEST_CASE("starved timers and I/O: both are served beside tasks that never wait", "[promise 7]") {
    on_every_stage([](const auto& stage) {
        CHECK(run_in_real_time(stage, timer_and_socket_beside(yield_for_ever)) == "served");
        CHECK(run_in_real_time(stage, timer_and_socket_beside(talk_to_itself)) == "served");
    });
}

TEST_CASE("blocked worker: an idle one takes its tasks and fires its timers", "[promise 7]") {
    on_stages({"global-queue", "work-stealing"}, [](const auto& stage) {
        const auto runtime = make_runtime(stage, {.threads = std::max(2, worker_count())});
        CHECK(run(*runtime, others_do_its_work(stage == "work-stealing")));
    });
}

TEST_CASE("an idle runtime does not stir", "[promise 7]") {
    on_every_stage([](const auto& stage) {
        const Census census;
        CHECK(run_in_real_time(stage, stirrings_during(sleep_for(100ms), census)) <
              10 + 4 * worker_count());
    });
}

TEST_CASE("steal race: each job of a queue runs exactly once") {
    StealQueue queue(2);
    const auto burst = [&](std::span<CountedJob> jobs) {
        for (Job& job : jobs) queue.push(job);
        while (Job* job = queue.pop()) job->run();
    };
    CHECK(miscounted_jobs(burst, [&] { queue.steal_half([](Job& job) { job.run(); }); }) == 0);
}

TEST_CASE("steal race: each fork on offer runs exactly once") {
    OfferDeque deque(2);
    const auto burst = [&](std::span<CountedJob> jobs) {
        for (Job& job : jobs) deque.push(job);
        for (auto job = jobs.rbegin(); job != jobs.rend() && deque.take_back(); ++job) job->run();
    };
    const auto steal = [&] {
        if (Job* job = deque.steal()) job->run();
    };
    CHECK(miscounted_jobs(burst, steal) == 0);
}

TEST_CASE("shutdown: each task unwinds once, wherever it waits", "[shutdown][promise 4]") {
    on_every_stage([](const auto& stage) {
        Leftovers leftovers;
        const Channel<int> empty(0);
        run_on(stage, leave_tasks_everywhere(leftovers, empty));
        CHECK(leftovers.unwound == 6);
    });
}

TEST_CASE("a run that nothing can wake says so, and unwinds", "[stuck][promise 6]") {
    on_every_stage([](const auto& stage) {
        bool unwound = false;
        CHECK_THROWS_WITH(run_in_real_time(stage, wait_for_a_message(Channel<int>(0), unwound)),
                          has_text("wait_for_a_message  waits in receive"));
        CHECK(unwound);
        CHECK_THROWS_AS(run_in_real_time(stage, sleep_for(never)), Stuck);
    });
}

TEST_CASE("early or spinning: a short sleep is never early, and no busy loop") {
    on_every_stage([](const auto& stage) {
        const Census census;
        int early = 0;
        CHECK(run_in_real_time(stage, stirrings_during(short_sleeps(early), census)) <
              40 + 20 * worker_count());
        CHECK(early == 0);
    });
}

TEST_CASE("early or spinning: the longest durations do not overflow") {
    on_every_stage([](const auto& stage) {
        CHECK(run_on(stage, longest_sleeps()) == Words{"timed out", "timed out", "ok"});
    });
}

TEST_CASE("pile-up: a time-out that never fires leaves nothing behind") {
    on_every_stage([](const auto& stage) {
        const Census census;
        [[maybe_unused]] const long growth = run_in_real_time(stage, growth_from_timeouts());
        CHECK(census[TraceKind::timer_set] == million());
        CHECK(census[TraceKind::timer_cancel] == million());
#ifndef WEFT_SANITIZED  // a sanitizer holds freed memory back
        CHECK(growth < 8 << 20);
#endif
    });
}
