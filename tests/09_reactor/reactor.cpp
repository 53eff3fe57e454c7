// The pollers, the reactor and its driver, with no tasks.

#include <unistd.h>

#include <climits>
#include <csignal>
#include <optional>
#include <thread>

#include <support/io.hpp>
#include <support/other_thread.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// The events of one wait that does not block, with `watched` by name.
Order events_of(Poller& poller, const Wire& watched) {
    std::vector<Event> events;
    poller.wait(0s, events);
    Order seen;
    for (const auto& [fd, ready] : events) {
        seen.push_back(fmt::format("{}:{}{}", fd == watched.near.get() ? "socket" : "another",
                                   ready.read ? " read" : "", ready.write ? " write" : ""));
    }
    return seen;
}

void check_poller(Poller& poller) {
    Wire wire;
    const Wire quiet;
    const auto expect = [&](const char* promise, const Order& events) {
        INFO(promise);
        REQUIRE(events_of(poller, wire) == events);
    };
    poller.arm(quiet.near.get(), {.read = true});
    poller.arm(wire.near.get(), {.read = true});
    expect("a socket with nothing to read gives no event", {});
    wire.deliver("x");
    expect("a socket with bytes is ready to read", {"socket: read"});
    expect("after its event a socket is silent until it is armed again", {});
    poller.arm(wire.near.get(), {.read = true, .write = true});
    expect("armed again, it reports all that it is ready for", {"socket: read write"});
    poller.arm(wire.near.get(), {.write = true});
    expect("only what was asked for is reported", {"socket: write"});
    poller.arm(wire.near.get(), {.read = true});
    poller.arm(wire.near.get(), {});
    expect("a socket that was forgotten gives no event", {});

    const Wire newcomer;
    poller.arm(wire.near.get(), {.read = true});
    expect("a socket can be armed after it was forgotten", {"socket: read"});
    dup2(newcomer.near.get(), wire.near.get());
    poller.arm(wire.near.get(), {.read = true});
    shutdown(newcomer.far.get(), SHUT_RDWR);
    expect("a new socket may have an old number, and a hang-up is both", {"socket: read write"});

    INFO("with no event, a wait lasts for its limit");
    std::vector<Event> events;
    RealClock clock;
    poller.wait(20ms, events);
    REQUIRE(clock.now() >= 20ms);
}

}  // namespace

TEST_CASE("poll reports each ready socket once", "[09.2]") {
    PollPoller poller;
    check_poller(poller);
}

TEST_CASE("epoll reports each ready socket once", "[09.3]") {
    EpollPoller poller;
    check_poller(poller);
}

TEST_CASE("a limit is rounded up to milliseconds, and never overflows") {
    CHECK(whole_milliseconds(0s) == 0);
    CHECK(whole_milliseconds(1ns) == 1);
    CHECK(whole_milliseconds(-1s) == 0);
    CHECK(whole_milliseconds(never) == -1);
    CHECK(whole_milliseconds(never - 1h) == INT_MAX);
}

TEST_CASE("a handler is called each time its socket is ready, until it is removed", "[09.4]") {
    Reactor reactor;
    const Wire wire;
    Order heard;
    reactor.add(wire.near.get(), Interest::read,
                [&] { heard.push_back(read_now(wire.near.get())); });
    reactor.dispatch(0s);
    for (const char* word : {"one", "two"}) {
        wire.deliver(word);
        reactor.dispatch(0s);
    }
    reactor.remove(wire.near.get(), Interest::read);
    wire.deliver("three");
    reactor.dispatch(0s);
    CHECK(heard == Order{"one", "two"});
    CHECK(reactor.handler_count() == 0);
}

TEST_CASE("one event may call both the read and the write handler", "[09.4]") {
    Reactor reactor;
    const Wire wire;
    Order calls;
    reactor.add(wire.near.get(), Interest::read, [&] { calls.emplace_back("read"); });
    reactor.add(wire.near.get(), Interest::write, [&] { calls.emplace_back("write"); });
    wire.deliver("x");
    reactor.dispatch(0s);
    std::sort(calls.begin(), calls.end());
    CHECK(calls == Order{"read", "write"});
}

TEST_CASE("a handler that throws loses nobody's event", "[09.4]") {
    Reactor reactor;
    const std::array<Wire, 2> wires;
    std::string heard;
    for (const Wire& wire : wires) {
        wire.deliver("x");
        reactor.add(wire.near.get(), Interest::read, [&heard, &wire] {
            heard += read_now(wire.near.get());
            if (heard == "x") throw std::runtime_error("boom");
        });
    }
    CHECK_THROWS_WITH(reactor.dispatch(0s), "boom");
    reactor.dispatch(0s);
    INFO("Each handler adds an x. The second must be heard, though the first threw before it ran.");
    CHECK(heard == "xx");
}

TEST_CASE("an old socket's event does not reach a new socket with its number", "[09.4][09.5]") {
    Reactor reactor;
    const std::array<Wire, 2> wires;
    const Wire newcomer;
    Order calls;
    for (std::size_t i = 0; i < 2; ++i) {
        wires[i].deliver("x");
        // Whichever is called first throws the other out, and a new socket takes its number.
        reactor.add(wires[i].near.get(), Interest::read, [&, i] {
            calls.push_back("old socket reads " + read_now(wires[i].near.get()));
            const int other = wires[1 - i].near.get();
            reactor.remove(other, Interest::read);
            dup2(newcomer.near.get(), other);
            reactor.add(other, Interest::read,
                        [&, other] { calls.push_back("new socket reads " + read_now(other)); });
        });
    }
    reactor.dispatch(0s);
    newcomer.deliver("y");
    reactor.dispatch(0s);
    CHECK(calls == Order{"old socket reads x", "new socket reads y"});
}

TEST_CASE("a handler that removes itself lives until it returns", "[09.5]") {
    struct {
        Reactor reactor;
        Wire wire;
        std::weak_ptr<int> capture;
        bool alive_after_removal = false;
    } scene;
    auto token = std::make_shared<int>();
    scene.capture = token;
    scene.reactor.add(scene.wire.near.get(), Interest::write, [&scene, held = std::move(token)] {
        auto& outside = scene;  // on the stack, in case the captures go
        outside.reactor.remove(outside.wire.near.get(), Interest::write);
        outside.alive_after_removal = !outside.capture.expired();
    });
    scene.reactor.dispatch(0s);
    CHECK(scene.alive_after_removal);
    CHECK(scene.capture.expired());
}

TEST_CASE("a second handler for one interest, or a closed descriptor, is refused") {
    Reactor reactor;
    const Wire wire;
    reactor.add(wire.near.get(), Interest::read, [] {});
    CHECK_THROWS_AS(reactor.add(wire.near.get(), Interest::read, [] {}), Misuse);
    CHECK_THROWS_AS(reactor.add(-1, Interest::read, [] {}), Misuse);
    CHECK(reactor.handler_count() == 1);
}

TEST_CASE("the reactor's driver completes reads and cancels them", "[09.6]") {
    Rig rig(std::make_unique<ReactorDriver>());
    check_cancels(rig);
    check_reads(rig);
}

TEST_CASE("the reactor's driver does the same on poll") {
    Rig rig(std::make_unique<ReactorDriver>(std::make_unique<PollPoller>()));
    check_cancels(rig);
    check_reads(rig);
}

TEST_CASE("a read of bytes that are there needs no wait", "[09.6]") {
    Rig rig(std::make_unique<ReactorDriver>());
    rig.wire.deliver("x");
    CHECK(rig.read().state() == "x");
}

TEST_CASE("ready is only a hint: a read that finds nothing goes on waiting", "[09.6]") {
    Rig rig(std::make_unique<ReactorDriver>());
    const Probe& probe = rig.read();
    const Probe& second = rig.read();
    rig.wire.deliver("x");
    CHECK(rig.ending_of(probe) == "x");
    CHECK(rig.glance_at(second) == "pending");
}

TEST_CASE("a new read does not overtake one that waits", "[09.6]") {
    Rig rig(std::make_unique<ReactorDriver>());
    const Probe& first = rig.read();
    rig.wire.deliver("x");
    REQUIRE(rig.read().state() == "pending");
    CHECK(rig.ending_of(first) == "x");
}

TEST_CASE("another thread can wake a driver that sleeps in epoll") {
    ReactorDriver driver;
    const OtherThread sleeper([&] { driver.wait(never); });
    CHECK(sleeper.blocks());
    driver.notify();
    CHECK(sleeper.ends());
}

TEST_CASE("a signal is not taken for readiness, and does not put off the limit") {
    const Doorbell silent;
    const auto before = std::signal(SIGUSR1, [](int) {});
    std::jthread sender([waiter = pthread_self()](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            pthread_kill(waiter, SIGUSR1);
            std::this_thread::sleep_for(1ms);
        }
    });
    CHECK_FALSE(block_until_ready({.kind = Request::Kind::receive, .fd = silent.fd()}, -1, 100ms));
    sender = {};
    std::signal(SIGUSR1, SIG_IGN);  // which drops one that is still on its way
    std::signal(SIGUSR1, before);
}
