// Channels and select, on one loop.

#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/select.hpp>
#include <weft/timeout.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

using Numbers = std::vector<int>;

// What it receives, or -1 if the channel is closed and drained.
Coro<int> receive_one(Channel<int> channel) {
    const std::optional<int> message = co_await channel.receive();
    co_return message.value_or(-1);
}

Coro<> send_one(Channel<int> channel, int message) {
    co_await channel.send(message);
}

// All that can be received without waiting.
Numbers drain(const Channel<int>& channel) {
    Numbers numbers;
    while (numbers.size() < 1000) {
        const std::optional<int> message = channel.try_receive();
        if (!message) break;
        numbers.push_back(*message);
    }
    return numbers;
}

bool accepts(const Channel<int>& channel, int message) {
    return !channel.try_send(message).has_value();
}

Coro<std::string> select_one(Channel<int> first, Channel<int> second) {
    const auto next = co_await select(first, second);
    if (next.index() == 0) co_return fmt::format("first {}", std::get<0>(next).value_or(-1));
    co_return fmt::format("second {}", std::get<1>(next).value_or(-1));
}

}  // namespace

TEST_CASE("a channel takes as many messages as its capacity, and keeps their order",
          "[10.2][10.3]") {
    const Channel<int> channel(3);
    for (const int message : {1, 2, 3}) REQUIRE(accepts(channel, message));
    REQUIRE_FALSE(accepts(channel, 4));
    CHECK(channel.try_receive() == 1);
    CHECK(accepts(channel, 5));
    CHECK(drain(channel) == Numbers{2, 3, 5});
}

TEST_CASE("a message goes straight to the receiver that has waited longest", "[10.2]") {
    run_virtual([]() -> Coro<> {
        for (const std::size_t capacity : {4, 0}) {
            const Channel<int> channel(capacity);
            const Task<int> first = spawn(receive_one(channel));
            const Task<int> second = spawn(receive_one(channel));
            co_await yield();
            for (const int message : {1, 2}) REQUIRE(accepts(channel, message));
            REQUIRE(drain(channel).empty());
            const int one = co_await first;
            const int two = co_await second;
            CHECK(Numbers{one, two} == Numbers{1, 2});
        }
    });
}

TEST_CASE("a send on a closed channel throws, and try_send gives the message back", "[10.2]") {
    const Channel<int> channel(1);
    channel.close();
    channel.close();
    REQUIRE(channel.try_send(7) == 7);
    CHECK_THROWS_AS(run(send_one(channel, 7)), ChannelClosed);
}

TEST_CASE("parked senders' messages follow the buffered ones, in order", "[10.3]") {
    run_virtual([]() -> Coro<> {
        for (const std::size_t capacity : {2, 0}) {
            const Channel<int> channel(capacity);
            std::vector<Task<>> senders;
            for (int i = 1; i <= 4; ++i) senders.push_back(spawn(send_one(channel, i)));
            co_await yield();
            REQUIRE(channel.try_receive() == 1);
            co_await yield();
            INFO("the place that comes free goes to the first parked sender, who is woken");
            REQUIRE(senders[capacity].done());
            REQUIRE(drain(channel) == Numbers{2, 3, 4});
            for (const Task<>& sender : senders) co_await sender;
        }
    });
}

TEST_CASE("close wakes every parked receiver", "[10.3]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> channel(1);
        const std::array receivers{spawn(receive_one(channel)), spawn(receive_one(channel))};
        co_await yield();
        channel.close();
        co_await yield();
        for (const Task<int>& receiver : receivers) {
            REQUIRE(receiver.done());
            CHECK(receiver.take() == -1);
        }
    });
}

TEST_CASE("close fails the parked senders, and what was buffered still arrives", "[10.3]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Channel<int> channel(1);
        for (const int message : {1, 2}) spawn(note_ending(diary, send_one(channel, message)));
        co_await sleep(1s);
        channel.close();
        co_await sleep(1s);
        for (int i = 0; i < 2; ++i) {
            const int message = co_await receive_one(channel);
            diary.note(std::to_string(message));
        }
    });
    CHECK(order == Order{"ok at 0ms", "sent on a closed channel at 1000ms", "1", "-1"});
}

TEST_CASE("a cancelled receiver leaves the channel's list, and unwinds", "[10.4]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> channel(1);
        const Task<int> receiver = spawn(receive_one(channel));
        co_await yield();
        receiver.cancel();
        REQUIRE(channel.state().receivers.empty());
        co_await yield();
        CHECK(receiver.cancelled());
    });
}

TEST_CASE("a cancelled sender's message is not sent", "[10.4]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> channel(0);
        const Task<> sender = spawn(send_one(channel, 1));
        co_await yield();
        sender.cancel();
        REQUIRE(channel.state().senders.empty());
        co_await yield();
        CHECK(sender.cancelled());
        CHECK(drain(channel).empty());
    });
}

TEST_CASE("a hand-over that has happened wins over a cancel", "[10.4]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> in(0);
        const Channel<int> out(0);
        const Task<int> receiver = spawn(receive_one(in));
        const Task<> sender = spawn(send_one(out, 2));
        co_await yield();
        CHECK(accepts(in, 1));
        CHECK(out.try_receive() == 2);
        receiver.cancel();
        sender.cancel();
        co_await yield();
        REQUIRE_FALSE(receiver.cancelled());
        CHECK(receiver.take() == 1);
        CHECK_FALSE(sender.cancelled());
    });
}

TEST_CASE("a message that comes just as a timeout ends is not lost", "[10.4]") {
    const auto arrival = GENERATE(999ms, 1000ms, 1001ms);
    run_virtual([&]() -> Coro<> {
        const Channel<int> channel(1);
        call_later(*this_loop, arrival, [channel] { CHECK(accepts(channel, 7)); });
        Numbers received;
        try {
            const std::optional<int> message = co_await timeout(1s, channel.receive());
            received.push_back(message.value());
        } catch (const TimedOut&) {
            CHECK(arrival >= 1s);
        }
        co_await sleep(1s);
        for (const int left : drain(channel)) received.push_back(left);
        CHECK(received == Numbers{7});
    });
}

TEST_CASE("select takes one message, and ready channels in turn", "[10.5]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Channel<int> first(4);
        const Channel<int> second(4);
        for (const int message : {1, 2})
            REQUIRE((accepts(first, message) && accepts(second, message)));
        for (int i = 0; i < 4; ++i) {
            const std::string next = co_await select_one(first, second);
            diary.note(next);
        }
    });
    CHECK(order == Order{"first 1", "second 1", "first 2", "second 2"});
}

TEST_CASE("of two senders that find a parked select, only the first hands over", "[10.5]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> first(0);
        const Channel<int> second(0);
        const Task<std::string> task = spawn(select_one(first, second));
        co_await yield();
        REQUIRE(first.state().receivers.first() != nullptr);
        INFO("both parked receivers must point to the select's flag");
        REQUIRE(first.state().receivers.first()->decided != nullptr);
        CHECK(accepts(second, 2));
        CHECK_FALSE(accepts(first, 1));
        const std::string next = co_await task;
        CHECK(next == "second 2");
    });
}

TEST_CASE("a select that finds its second channel ready shuts its first arm", "[10.5]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> first(0);
        const Channel<int> second(1);
        REQUIRE(accepts(second, 2));
        const Task<std::string> task = spawn(select_one(first, second));
        co_await yield();  // it has its message, but has not yet run again to leave `first`
        const ParkedReceiver<int>* left_behind = first.state().receivers.first();
        REQUIRE((left_behind == nullptr || left_behind->decided->is_set()));
        CHECK_FALSE(accepts(first, 1));
        const std::string next = co_await task;
        CHECK(next == "second 2");
    });
}

TEST_CASE("select reports a close, and a cancelled one takes nothing", "[10.5]") {
    run_virtual([]() -> Coro<> {
        const Channel<int> first(1);
        const Channel<int> second(1);
        const Task<std::string> cancelled = spawn(select_one(first, second));
        const Task<std::string> closed = spawn(select_one(first, second));
        co_await yield();
        cancelled.cancel();
        second.close();
        CHECK(accepts(first, 1));
        const std::string next = co_await closed;
        CHECK(next == "second -1");
        CHECK(cancelled.cancelled());
        CHECK(drain(first) == Numbers{1});
    });
}

TEST_CASE("the buffer keeps its order as it wraps and grows, and messages need only move") {
    const Channel<std::unique_ptr<int>> channel(1'000'000'000);
    int sent = 0;
    for (int expected = 0; expected < 100; ++expected) {
        for (int i = 0; i < 2; ++i) REQUIRE_FALSE(channel.try_send(std::make_unique<int>(sent++)));
        REQUIRE(*channel.try_receive().value() == expected);
    }
    CHECK(channel.size() == 100);
}
