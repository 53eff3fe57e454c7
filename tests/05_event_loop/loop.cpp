// The ready queue, the turn, and when the loop sleeps or stops.
#include <countdown.hpp>
#include <support/catch.hpp>
#include <support/diary.hpp>
#include <weft/errors.hpp>
#include <weft/remote.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// Queues itself again until `stop` is set, or it has had `limit` turns.
struct Busy {
    void operator()() const {
        if (!*stop && ++*turns < limit) call_soon(*this_loop, *this);
    }
    static constexpr int limit = 10'000;
    const bool* stop;
    int* turns;
};

// Time creeps on whenever it is read, so that even a loop that spins comes to its deadline.
struct CreepingClock : Clock {
    explicit CreepingClock(int& counter) : sleeps(counter) {}
    Time now() override { return time += 1ms; }
    void block_until(Time deadline) override { time = deadline; }
    void idle_until(Time deadline, Driver& /*driver*/, bool /*outside_work*/) override {
        if (deadline == never) fatal("the loop went to sleep with nothing to wake it");
        ++sleeps;
        time = deadline;
    }

    int& sleeps;
    Time time{};
};

// It never really sleeps. It only notes what it was asked.
struct NotingDriver : Driver {
    explicit NotingDriver(Diary& to) : diary(to) {}
    void wait(Duration /*limit*/) override { diary.note("sleeps"); }
    void notify() override { diary.note("is notified"); }
    Diary& diary;
};

struct IdleJob : Job {
    void run() noexcept override {}
};

// Calls `act` at the worst moment: the loop has found no work, and has not yet gone to sleep.
void just_before_sleep(Runtime& runtime, std::function<void()> act) {
    runtime.keep_going = [act = std::move(act), first = true](bool /*expecting*/) mutable {
        if (first) act();
        return std::exchange(first, false);
    };
}

}  // namespace

TEST_CASE("callbacks run first in, first out, and one that is queued by another goes last",
          "[05.1]") {
    Diary diary;
    VirtualLoop runtime;
    call_soon(runtime.loop(), [&] {
        call_soon(runtime.loop(), [&] { diary.note("c"); });
        diary.note("a");
    });
    call_soon(runtime.loop(), [&] { diary.note("b"); });
    CHECK(diary.lines.empty());
    runtime.run();
    CHECK(diary.lines == Order{"a", "b", "c"});
}

TEST_CASE("jobs that do not fit in one turn run in the next", "[05.1]") {
    int ran = 0;
    VirtualLoop runtime;
    for (int i = 0; i < 1000; ++i) call_soon(runtime.loop(), [&] { ++ran; });
    runtime.run();
    CHECK(ran == 1000);
}

TEST_CASE("a job that is always ready does not starve a timer", "[05.1]") {
    bool fired = false;
    int turns = 0;
    VirtualLoop runtime;
    call_soon(runtime.loop(), [&] {
        call_later(runtime.loop(), 0s, [&] { fired = true; });
        call_soon(runtime.loop(), Busy{&fired, &turns});
    });
    runtime.run();
    CHECK(turns <= 2 * Loop::jobs_per_turn);
}

TEST_CASE("a loop with nothing to wait for stops", "[05.4]") {
    int sleeps = 0;
    EventLoop runtime(std::make_unique<CreepingClock>(sleeps));
    runtime.run();
    CHECK(sleeps == 0);
}

TEST_CASE("a loop that has only a timer sleeps once, and does not spin or stop", "[05.4]") {
    int sleeps = 0;
    bool fired = false;
    EventLoop runtime(std::make_unique<CreepingClock>(sleeps));
    call_later(runtime.loop(), 1s, [&] { fired = true; });
    runtime.run();
    CHECK(fired);
    CHECK(sleeps == 1);
}

TEST_CASE("mail from a Remote that has gone already is still run", "[05.4]") {
    Diary diary;
    VirtualLoop runtime;
    call_soon(runtime.loop(), [&] {
        std::jthread([&] { Remote(runtime).post([&] { diary.note("mail"); }); }).join();
    });
    runtime.run();
    CHECK(diary.lines == Order{"mail"});
}

TEST_CASE("keep_going is told whether a Remote may bring work, and has the last word", "[05.4]") {
    Diary diary;
    int sleeps = 0;
    EventLoop runtime(std::make_unique<CreepingClock>(sleeps));
    const Remote remote(runtime);
    runtime.keep_going = [&](bool expecting) {
        diary.note(expecting ? "expecting" : "not expecting");
        return false;
    };
    runtime.run();
    CHECK(diary.lines == Order{"expecting"});
}

TEST_CASE("a loop waits for another thread's work, and runs it on its own thread") {
    std::vector<std::thread::id> threads;
    EventLoop runtime;
    std::latch running_now(1);
    call_soon(runtime.loop(), [&] { running_now.count_down(); });
    const std::jthread other([&, remote = Remote(runtime)] {
        running_now.wait();
        for (int i = 0; i < 1000; ++i) {
            remote.post([&] { threads.push_back(std::this_thread::get_id()); });
        }
    });
    runtime.run();
    CHECK(threads == std::vector(1000, std::this_thread::get_id()));
}

TEST_CASE("a Remote that outlives its runtime drops what it is given") {
    const auto calls = std::make_shared<int>(0);
    std::optional<VirtualLoop> runtime(std::in_place);
    const Remote remote(*runtime);
    CHECK(remote.post([calls] { ++*calls; }));
    runtime.reset();
    CHECK_FALSE(remote.post([calls] { ++*calls; }));
    CHECK(*calls == 0);
    CHECK(calls.use_count() == 1);
}

TEST_CASE("mail that comes just before the loop sleeps keeps it awake", "[05.7]") {
    Diary diary;
    EventLoop runtime(std::make_unique<RealClock>(), std::make_unique<NotingDriver>(diary));
    just_before_sleep(runtime, [&] {
        std::jthread([&] { call_soon(runtime.loop(), [&] { diary.note("runs the mail"); }); });
    });
    runtime.run();
    CHECK(diary.lines == Order{"runs the mail"});
}

TEST_CASE("a nudge, which leaves no job, also cancels the next sleep, and only that one",
          "[05.7]") {
    Diary diary;
    RealClock clock;
    NotingDriver driver(diary);
    Mailbox mailbox(clock, driver);
    mailbox.nudge();
    CHECK_FALSE(mailbox.try_to_sleep());
    CHECK(mailbox.try_to_sleep());
}

TEST_CASE("only a loop that is asleep is notified, and only once", "[05.7]") {
    Diary diary;
    RealClock clock;
    NotingDriver driver(diary);
    Mailbox mailbox(clock, driver);
    IdleJob job;
    REQUIRE(mailbox.try_to_sleep());
    mailbox.post(job);
    mailbox.post(job);
    mailbox.woke_up();
    mailbox.post(job);
    CHECK(diary.lines == Order{"is notified"});
    CHECK(mailbox.take_all().size() == 3);
}

TEST_CASE("one blocking call delays every timer") {
    Diary diary;
    VirtualLoop runtime;
    call_later(runtime.loop(), 1s, [&] { diary.timed("timer"); });
    call_soon(runtime.loop(), [] { block(3s); });
    runtime.run();
    CHECK(diary.lines == Order{"timer at 3000ms"});
}

TEST_CASE("a callback that throws does not stop the others, and the run fails") {
    Diary diary;
    VirtualLoop runtime;
    call_soon(runtime.loop(), [] { throw std::runtime_error("expected by a test"); });
    call_soon(runtime.loop(), [&] { diary.note("next"); });
    SECTION("with no handler") {
        CHECK_THROWS_WITH(runtime.run(), has_text("loop.cpp:") && has_text("expected by a test"));
        CHECK(diary.lines == Order{"next"});
    }
    SECTION("unless on_error takes it") {
        runtime.on_error = [&](const auto& error, const auto&) { diary.note(describe(error)); };
        runtime.run();
        CHECK(diary.lines == Order{"expected by a test", "next"});
    }
}

TEST_CASE("each misuse of a loop is named") {
    CHECK_THROWS_WITH(now(), has_text("now needs a running loop"));
    VirtualLoop runtime;
    call_soon(runtime.loop(),
              [] { CHECK_THROWS_WITH(VirtualLoop().run(), has_text("inside run")); });
    runtime.run();
    CHECK_THROWS_WITH(runtime.run(), has_text("already run"));
}

TEST_CASE("two countdowns share the loop, and neither holds up the other", "[05.6]") {
    Diary diary;
    VirtualLoop runtime;
    const auto start = [&](const char* name, int from) {
        countdown(runtime.loop(), from,
                  [&diary, name](int left) { diary.timed(name + std::to_string(left)); });
    };
    call_soon(runtime.loop(), [&] { start("a", 2); });
    call_later(runtime.loop(), 500ms, [&] { start("b", 1); });
    runtime.run();
    CHECK(diary.lines ==
          Order{"a2 at 0ms", "b1 at 500ms", "a1 at 1000ms", "b0 at 1500ms", "a0 at 2000ms"});
}

TEST_CASE("a countdown's next second starts when say has returned", "[05.6]") {
    Diary diary;
    VirtualLoop runtime;
    call_soon(runtime.loop(), [&] {
        countdown(runtime.loop(), 2, [&](int left) {
            diary.timed(std::to_string(left));
            block(300ms);
        });
    });
    runtime.run();
    CHECK(diary.lines == Order{"2 at 0ms", "1 at 1300ms", "0 at 2600ms"});
}
