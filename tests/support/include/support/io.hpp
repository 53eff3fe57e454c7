// Ways to test drivers and sockets. For chapter 09 and later, linked with weft_09_examples.
#pragma once

#include <cerrno>
#include <deque>
#include <system_error>

#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/reactor_driver.hpp>
#include <wire.hpp>

namespace weft::test {

// A read that notes its completions.
struct Probe : Operation {
    explicit Probe(int socket) : Operation({.kind = Kind::receive, .fd = socket}) {
        data = buffer.data();
        size = buffer.size();
    }
    void complete() noexcept override { ++completions; }

    // "pending", the bytes, "end", or the error.
    [[nodiscard]] std::string state() const {
        if (completions != 1) return completions == 0 ? "pending" : "completed more than once";
        if (result == -ECANCELED) return "cancelled";
        if (result < 0) return std::generic_category().message(static_cast<int>(-result));
        return result == 0 ? "end" : std::string(buffer.data(), result);
    }

    std::array<char, 16> buffer{};
    int completions = 0;
};

// A driver with no loop, and a socket to read from.
struct Rig {
    explicit Rig(std::unique_ptr<IoDriver> any) : driver(std::move(any)) {}
    ~Rig() { shutdown(wire.near.get(), SHUT_RDWR); }  // ends the reads that a failed test left

    // Starts a read as a task would.
    Probe& read() {
        Probe& probe = probes.emplace_back(wire.near.get());
        if (driver->attempt(probe)) {
            probe.complete();
        } else {
            driver->submit(probe);
        }
        return probe;
    }

    // Its state once it has completed, or after more turns than any driver needs.
    std::string ending_of(const Probe& probe) const {
        for (int turn = 0; turn < 500 && probe.completions == 0; ++turn) {
            driver->wait(std::chrono::milliseconds{4});
        }
        return probe.state();
    }

    // Its state after the driver has had a moment.
    std::string glance_at(const Probe& probe) const {
        driver->wait(std::chrono::milliseconds{10});
        return probe.state();
    }

    std::deque<Probe> probes;
    Wire wire;
    std::unique_ptr<IoDriver> driver;
};

// What every driver promises of a read.
inline void check_reads(Rig& rig) {
    {
        INFO("a read of bytes that are there completes with them");
        rig.wire.deliver("early");
        REQUIRE(rig.ending_of(rig.read()) == "early");
    }
    {
        INFO("a read with nothing to read stays pending until bytes come");
        const Probe& probe = rig.read();
        REQUIRE(rig.glance_at(probe) == "pending");
        REQUIRE(rig.driver->has_io_pending());
        rig.wire.deliver("late");
        REQUIRE(rig.ending_of(probe) == "late");
    }
    INFO("a hang-up completes a read with the end of the stream");
    const Probe& probe = rig.read();
    shutdown(rig.wire.far.get(), SHUT_WR);
    REQUIRE(rig.ending_of(probe) == "end");
    REQUIRE_FALSE(rig.driver->has_io_pending());
}

// What every driver promises of a cancel.
inline void check_cancels(Rig& rig) {
    Probe& probe = rig.read();
    REQUIRE(rig.glance_at(probe) == "pending");
    {
        INFO("a cancel ends a read that is waiting, with -ECANCELED");
        rig.driver->cancel(probe);
        REQUIRE(rig.ending_of(probe) == "cancelled");
    }
    INFO("once a read has completed, nothing touches it or its buffer");
    rig.wire.deliver("secret");
    const std::string later = rig.glance_at(probe);
    REQUIRE(std::string(probe.buffer.data()).empty());
    REQUIRE(later == "cancelled");
    REQUIRE(rig.ending_of(rig.read()) == "secret");
}

// Runs `main()` with that driver, on a virtual clock.
template <class Main>
auto run_io(Main main, std::unique_ptr<Driver> driver = std::make_unique<ReactorDriver>()) {
    EventLoop runtime(std::make_unique<VirtualClock>(), std::move(driver));
    return run(runtime, main());
}

// A client whose calls fail, rather than hang, if the server never answers.
inline Coro<Socket> connect_to(const Address& address) {
    return Socket::connect(address, std::chrono::seconds{2});
}

// Reads `size` bytes. If the stream ends or fails first, it says so after what came.
inline Coro<std::string> read_text(const Socket& socket, std::size_t size) {
    std::string text(size, '\0');
    std::size_t filled = 0;
    try {
        while (filled < size) {
            const std::size_t count = co_await socket.read(std::span(text).subspan(filled));
            if (count == 0) co_return text.substr(0, filled) + "(end)";
            filled += count;
        }
    } catch (const std::system_error& error) {
        co_return text.substr(0, filled) + "(" + error.code().message() + ")";
    }
    co_return text;
}

// Closes it so that the peer's next call fails with "connection reset".
inline void reset(Socket& socket) {
    const linger at_once{.l_onoff = 1, .l_linger = 0};
    setsockopt(socket.fd(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    socket.close();
}

}  // namespace weft::test
