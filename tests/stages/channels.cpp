// Channels, select and the semaphore on every stage, with cancels landing at awkward moments.

#include <atomic>
#include <numeric>

#include <support/each_stage.hpp>
#include <weft/select.hpp>
#include <weft/semaphore.hpp>
#include <weft/sleep.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

using Numbers = std::vector<int>;
constexpr int senders = 4;
constexpr int each = 250;

Coro<> send_share(Channel<int> channel, int sender) {
    for (int i = 0; i < each; ++i) co_await channel.send(sender * each + i);
}

// Closes them only once both are drained, so that either one's close means the end.
Coro<> send_all(Channel<int> even, Channel<int> odd) {
    std::vector<Coro<>> shares;
    for (int i = 0; i < senders; ++i) shares.push_back(send_share(i % 2 == 0 ? even : odd, i));
    co_await when_all(std::move(shares));
    while (even.size() + odd.size() > 0) co_await yield();
    even.close();
    odd.close();
}

// Each wait has a limit so short that the cancel often meets the hand-over.
Coro<Numbers> receive_impatiently(Channel<int> even, Channel<int> odd, bool selecting) {
    Numbers received;
    while (true) {
        std::optional<int> message;
        try {
            if (selecting) {
                const auto next = co_await timeout(2us, select(even, odd));
                message = next.index() == 0 ? std::get<0>(next) : std::get<1>(next);
            } else {
                message = co_await timeout(2us, even.receive());
            }
        } catch (const TimedOut&) {
            continue;
        }
        if (!message) co_return received;
        received.push_back(*message);
    }
}

// A receiver whose limit has always passed may never get a turn, so one has none.
Coro<Numbers> receive_patiently(Channel<int> even, Channel<int> odd) {
    Numbers received;
    while (true) {
        const auto next = co_await select(even, odd);
        const std::optional<int> message =
            next.index() == 0 ? std::get<0>(next) : std::get<1>(next);
        if (!message) co_return received;
        received.push_back(*message);
        co_await yield();
    }
}

Coro<std::vector<Numbers>> pass_messages(std::size_t capacity) {
    const Channel<int> even(capacity);
    const Channel<int> odd(capacity);
    auto [one, two, three, sent] = co_await when_all(
        receive_impatiently(even, odd, true), receive_impatiently(even, odd, false),
        receive_patiently(even, odd), send_all(even, odd));
    std::vector<Numbers> lists{one, two, three};
    co_return lists;
}

struct Room {
    Semaphore places{3};
    std::atomic<int> inside = 0;
    std::atomic<bool> overfull = false;
};

Coro<> step_inside(Room& room) {
    const Permit permit = co_await room.places.acquire();
    if (++room.inside > 3) room.overfull = true;
    try {
        co_await yield();
    } catch (const Cancelled&) {
        --room.inside;
        throw;
    }
    --room.inside;
}

Coro<> crowd(Room& room) {
    for (int round = 0; round < 50; ++round) {
        std::vector<Task<>> tasks;
        for (int i = 0; i < 12; ++i) tasks.push_back(spawn(step_inside(room)));
        co_await yield();
        for (int i = round % 2; i < 12; i += 2) tasks[i].cancel();
        for (const Task<>& task : tasks) {
            try {
                co_await task;
            } catch (const Cancelled&) {
                continue;
            }
        }
    }
}

Coro<> add_under(Mutex& mutex, int& total) {
    for (int i = 0; i < each; ++i) {
        const Permit guard = co_await mutex.lock();
        const int seen = total;
        co_await yield();
        total = seen + 1;
    }
}

}  // namespace

TEST_CASE("under timeouts, each message arrives once, and each sender's in order") {
    on_stages(coroutine_stages(), [](const std::string& stage) {
        for (const std::size_t capacity : {0, 8}) {
            Numbers all;
            for (const Numbers& list : run_in_real_time(stage, pass_messages(capacity))) {
                std::array<int, senders> latest{};
                const auto goes_back = [&](int n) {
                    return std::exchange(latest.at(n / each), n) > n;
                };
                CHECK(std::none_of(list.begin(), list.end(), goes_back));
                all.insert(all.end(), list.begin(), list.end());
            }
            std::sort(all.begin(), all.end());
            Numbers sent(std::size_t{senders} * each);
            std::iota(sent.begin(), sent.end(), 0);
            CHECK(all == sent);
        }
    });
}

TEST_CASE("a semaphore keeps its bound and its permits while waiters are cancelled") {
    on_stages(coroutine_stages(), [](const std::string& stage) {
        Room room;
        run_in_real_time(stage, crowd(room));
        CHECK_FALSE(room.overfull);
        CHECK(room.places.available() == 3);
    });
}

TEST_CASE("a mutex that is held across a wait loses no update") {
    on_stages(coroutine_stages(), [](const std::string& stage) {
        Mutex mutex;
        int total = 0;
        run_in_real_time(stage, when_all(add_under(mutex, total), add_under(mutex, total),
                                         add_under(mutex, total)));
        CHECK(total == 3 * each);
    });
}
