// Sockets, files, channels and cancellation on the simulator, and the simulator itself.

#include <set>

#include <support/catch.hpp>
#include <weft/file.hpp>
#include <weft/race.hpp>
#include <weft/select.hpp>
#include <weft/semaphore.hpp>
#include <weft/shield.hpp>
#include <weft/sleep.hpp>
#include <weft/socket.hpp>
#include <weft/task_group.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

#include "simulation.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

const std::string alphabets = [] {
    std::string text;
    for (int i = 0; i < 300; ++i) text += static_cast<char>('a' + i % 26);
    return text;
}();

Coro<std::size_t> zero_after(Duration delay) {
    co_await sleep(delay);
    co_return 0;
}

// Cuts `call()` short, by a time-out or a race, and makes it again until it has moved some bytes.
template <class Call>
Coro<std::size_t> impatiently(World& world, Call call) {
    for (int attempt = 0; attempt < 3; ++attempt) {
        if (world.dice.one_in(2)) {
            const auto winner = co_await race(call(), zero_after(world.dice.delay()));
            if (winner.index == 0) co_return winner.value;
            if (!winner.runners_up.empty()) co_return winner.runners_up[0].second;
            continue;
        }
        try {
            co_return co_await timeout(world.dice.delay(), call());
        } catch (const TimedOut&) {
        }
    }
    co_return co_await call();
}

Coro<> send_alphabets(World& world, Address address) {
    const Socket socket = co_await Socket::connect(address);
    std::string_view left = alphabets;
    const auto write = [&] { return socket.write(left); };
    while (!left.empty()) {
        const std::size_t count = co_await impatiently(world, write);
        left.remove_prefix(count);
    }
}

Coro<> receive_all(World& world, const TcpListener& listener, std::string& received) {
    const Socket socket = co_await timeout(1h, listener.accept());
    std::array<char, 100> buffer{};
    const auto read = [&] { return socket.read(buffer); };
    while (true) {
        const std::size_t count = co_await impatiently(world, read);
        if (count == 0) break;
        received.append(buffer.data(), count);
    }
}

// Says whether `work` succeeded. It may fail only where the seed brings trouble.
Coro<bool> survives(World& world, Coro<> work) {
    try {
        co_await work;
        co_return true;
    } catch (const std::runtime_error& error) {
        world.expect(!world.dice.calm(), error.what());
        co_return false;
    }
}

Coro<> stream_under_cancels(World& world) {
    const TcpListener listener(Address::loopback());
    std::string received;
    const auto [sent, ended] =
        co_await when_all(survives(world, send_alphabets(world, listener.address())),
                          survives(world, receive_all(world, listener, received)));
    world.expect(alphabets.starts_with(received), "bytes were lost, repeated or changed");
    world.expect(!sent || !ended || received == alphabets, "the stream ended early");
}

Coro<> write_and_read_back(World& world) {
    const std::string path = "file";
    const File file = co_await File::open(path, O_RDWR | O_CREAT);
    const std::string_view text = alphabets;
    co_await file.write_all(text.substr(100), 100);
    co_await file.write_all(text.substr(0, 100));
    co_await file.sync();
    world.expect(world.kernel.file(path).durable == text, "the file is not what was written");
    std::string rest(200, '\0');
    for (std::span<char> left = rest; !left.empty();) {
        const auto read = [&] { return file.read(left); };
        const std::size_t count = co_await impatiently(world, read);
        left = left.subspan(count);
    }
    world.expect(rest == text.substr(100), "what was read is not the file");
}

struct Market {
    explicit Market(Dice& dice)
        : stalls{Channel<int>(dice.below(3)), Channel<int>(dice.below(3))} {}

    std::array<Channel<int>, 2> stalls;
    Semaphore tills{2};
    std::multiset<int> sent;
    std::multiset<int> received;
    int traders = 0;
    int at_the_tills = 0;
};

Coro<> sell(World& world, Market& market, int ware) {
    const Channel<int>& stall = market.stalls[world.dice.below(2)];
    co_await stall.send(ware);
    market.sent.insert(ware);
}

Coro<> buy(World& world, Market& market) {
    const Permit till = co_await market.tills.acquire(1 + world.dice.below(2));
    world.expect(market.at_the_tills < 2, "more permits are out than there are");
    struct Turn {
        ~Turn() { --count; }
        int& count;
    };
    const Turn turn{++market.at_the_tills};
    std::optional<int> ware;
    if (world.dice.one_in(2)) {
        const auto either = co_await select(market.stalls[0], market.stalls[1]);
        ware = either.index() == 0 ? std::get<0>(either) : std::get<1>(either);
    } else {
        ware = co_await market.stalls[world.dice.below(2)].receive();
    }
    if (ware) market.received.insert(*ware);
}

Coro<> trade(World& world, Market& market, int trader) {
    ++market.traders;
    try {
        for (int round = 0; round < 4; ++round) {
            Coro<> deal = buy(world, market);
            if (trader % 2 == 0) deal = sell(world, market, 10 * trader + round);
            try {
                co_await timeout(world.dice.delay(), std::move(deal));
            } catch (const TimedOut&) {
            }
        }
    } catch (const Cancelled&) {
    } catch (const ChannelClosed&) {
    }
    co_await shield(sleep(world.dice.delay()));
    --market.traders;
}

Coro<> channels_under_cancels(World& world) {
    Market market(world.dice);
    const auto open_the_market = [&](TaskGroup& group) -> Coro<> {
        std::vector<Future<>> traders;
        for (int i = 0; i < 6; ++i) traders.push_back(group.spawn(trade(world, market, i)));
        co_await sleep(world.dice.delay());
        traders[world.dice.below(traders.size())].cancel();
        co_await sleep(world.dice.delay());
        if (world.dice.one_in(3)) market.stalls[0].close();
        if (world.dice.one_in(3)) group.cancel();
    };
    co_await task_group(open_the_market);
    for (const Channel<int>& stall : market.stalls) {
        while (const auto unsold = stall.try_receive()) market.received.insert(*unsold);
    }
    world.expect(market.traders == 0, "the group ended before its tasks");
    world.expect(market.received == market.sent, "a message was lost or repeated");
    world.expect(market.tills.available() == 2, "a permit was lost");
}

// All that a run reports, apart from addresses.
struct Diary final : TraceSink {
    void record(const TraceEvent& event) override {
        const auto result = event.kind == TraceKind::io_done ? event.other : 0;
        text += fmt::format("{} {} {} {}\n", event.at.count(), static_cast<int>(event.kind),
                            event.text, result);
    }
    std::string text;
};

std::string diary_of(std::uint64_t seed) {
    Diary diary;
    const TraceScope scope(&diary);
    simulate(stream_under_cancels, seed);
    return diary.text;
}

// Believes that one write sends everything.
Coro<> careless_writer(World& world) {
    const TcpListener listener(Address::loopback());
    const Socket socket = co_await Socket::connect(listener.address());
    const std::size_t count = co_await socket.write("hello");
    world.expect(count == 5, "a short write");
}

Coro<> accept_nobody(World& /*world*/) {
    const TcpListener listener(Address::loopback());
    co_await listener.accept();
}

}  // namespace

TEST_CASE("a stream loses no byte to time-outs and races") {
    check_seeds(stream_under_cancels);
}

TEST_CASE("a file holds what was written") {
    check_seeds(
        [](World& world) -> Coro<> { co_await survives(world, write_and_read_back(world)); });
}

TEST_CASE("channels and semaphores lose nothing to cancels") {
    check_seeds(channels_under_cancels);
}

TEST_CASE("a seed replays exactly and another seed differs") {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const std::string diary = diary_of(seed);
        CHECK(diary_of(seed) == diary);
        CHECK(diary_of(seed + 1) != diary);
    }
}

TEST_CASE("the simulator finds a planted fault and explains a hang") {
    std::set<std::string> failures;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        failures.insert(simulate(careless_writer, seed));
    CHECK(failures.contains("a short write"));
    CHECK(failures.contains(""));
    CHECK_THAT(simulate(accept_nobody, 0), has_text("accept_nobody  waits in accept"));
}
