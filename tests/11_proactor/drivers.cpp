// The proactors, with no tasks.

#include <filesystem>

#include <support/io.hpp>
#include <support/other_thread.hpp>
#include <support/skip.hpp>
#include <support/uring.hpp>
#include <weft/pool_driver.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

bool other_threads_sleep() {
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
        const pid_t id = std::stoi(thread.path().filename());
        if (id != gettid() && !is_asleep(id)) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("the pool completes reads and cancels them", "[11.1]") {
    Rig rig(std::make_unique<PoolDriver>());
    check_cancels(rig);
    check_reads(rig);
}

TEST_CASE("a thread of the pool sleeps while its socket is silent", "[11.1]") {
    Rig rig(std::make_unique<PoolDriver>());
    const Probe& probe = rig.read();
    REQUIRE(rig.glance_at(probe) == "pending");
    CHECK(comes_true(other_threads_sleep));
}

TEST_CASE("epoll with a pool for files keeps the same promises") {
    Rig rig(std::make_unique<HybridDriver>());
    check_cancels(rig);
    check_reads(rig);
}

TEST_CASE("io_uring completes reads", "[11.2]") {
    if (!needs(uring_allowed(), "io_uring")) return;
    Rig rig(std::make_unique<UringDriver>());
    check_reads(rig);
}

TEST_CASE("one wait sends all the entries, and collects all the completions", "[11.2]") {
    if (!needs(uring_allowed(), "io_uring")) return;
    Rig rig(std::make_unique<UringDriver>());
    rig.wire.deliver(std::string(48, 'x'));
    for (int i = 0; i < 3; ++i) rig.read();
    const bool sent_before_the_wait = rig.probes.front().buffer[0] == 'x';
    REQUIRE_FALSE(sent_before_the_wait);
    rig.driver->wait(0s);
    for (const Probe& probe : rig.probes) CHECK(probe.state() == std::string(16, 'x'));
}

TEST_CASE("the doorbell can be rung again and again, and is quiet in between", "[11.2]") {
    if (!needs(uring_allowed(), "io_uring")) return;
    UringDriver driver;
    std::atomic<int> wakes = 0;
    const OtherThread sleeper([&] {
        for (; wakes < 3; ++wakes) driver.wait(3s);
    });
    for (int rings = 1; rings <= 3; ++rings) {
        REQUIRE(sleeper.blocks());
        driver.notify();
        REQUIRE(comes_true([&] { return wakes >= rings; }));
    }
}

TEST_CASE("io_uring cancels a read, and then leaves its buffer alone", "[11.2][11.3]") {
    if (!needs(uring_allowed(), "io_uring")) return;
    Rig rig(std::make_unique<UringDriver>());
    check_cancels(rig);
}

TEST_CASE("a read that io_uring has done wins over its cancel", "[11.3]") {
    if (!needs(uring_allowed(), "io_uring")) return;
    Rig rig(std::make_unique<UringDriver>());
    rig.wire.deliver("mine");
    Probe& probe = rig.read();
    rig.driver->cancel(probe);
    CHECK(rig.ending_of(probe) == "mine");
}

TEST_CASE("more operations than either ring holds all complete") {
    if (!needs(uring_allowed(), "io_uring")) return;
    Rig rig(std::make_unique<UringDriver>(4));
    rig.wire.deliver(std::string(1600, 'x'));
    for (int i = 0; i < 100; ++i) rig.read();
    for (const Probe& probe : rig.probes) REQUIRE(rig.ending_of(probe) == std::string(16, 'x'));
}
