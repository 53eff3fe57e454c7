// Chapter 10: tasks that wait for each other.
#include <fmt/format.h>

#include <async_download.hpp>
#include <weft/demo.hpp>
#include <weft/demo_server.hpp>
#include <weft/reactor_driver.hpp>
#include <weft/select.hpp>
#include <weft/semaphore.hpp>
#include <weft/sleep.hpp>
#include <weft/timeout.hpp>

namespace {

using namespace std::chrono_literals;
using namespace weft;

void play(Coro<> main) {
    EventLoop runtime(std::make_unique<VirtualClock>());
    run(runtime, std::move(main));
}

Coro<std::string> download_politely(Semaphore& slots, Url url) {
    const Permit permit = co_await slots.acquire();
    co_return co_await download(url);
}

Coro<std::vector<std::string>> five_at_a_time(std::vector<Url> urls) {
    Semaphore slots(5);
    std::vector<Coro<std::string>> calls;
    for (const Url& url : urls) calls.push_back(download_politely(slots, url));
    co_return co_await when_all(std::move(calls));
}

template <auto download_all>
void twenty_downloads() {
    const DemoServer server({.delay = 100ms});
    demo::timed(
        [&] { run_with(std::make_unique<ReactorDriver>(), download_all(server.urls(20))); });
    fmt::print("the most that the server had waiting at once: {}\n", server.most_waiting());
}

Coro<> producer(Channel<int> jobs) {
    for (int job = 1; job <= 5; ++job) {
        co_await jobs.send(job);
        print_timed(fmt::format("sent {}", job));
    }
    jobs.close();
}

Coro<> consumer(Channel<int> jobs) {
    while (true) {
        const std::optional<int> job = co_await jobs.receive();
        if (!job) co_return;
        co_await sleep(1s);
        print_timed(fmt::format("did {}", *job));
    }
}

Coro<> back_pressure() {
    const Channel<int> jobs(2);
    co_await when_all(producer(jobs), consumer(jobs));
}

Coro<> send_after(Delay delay, Channel<std::string> channel, std::string message) {
    co_await sleep(delay);
    co_await channel.send(message);
}

Coro<> listen_to_both(Channel<std::string> news, Channel<std::string> orders) {
    while (true) {
        try {
            const auto next = co_await timeout(2s, select(news, orders));
            if (next.index() == 1) co_return print_timed("order: " + std::get<1>(next).value());
            print_timed("news: " + std::get<0>(next).value());
        } catch (const TimedOut&) {
            print_timed("nothing for two seconds");
        }
    }
}

Coro<> two_channels_and_a_timer() {
    const Channel<std::string> news(0);
    const Channel<std::string> orders(0);
    co_await when_all(listen_to_both(news, orders), send_after(1s, news, "rain"),
                      send_after(4s, news, "sun"), send_after(5s, orders, "stop"));
}

Coro<> deposit(int& balance) {
    const int seen = balance;
    co_await sleep(1s);  // asks the bank
    balance = seen + 10;
}

Coro<> deposit_under(Mutex& mutex, int& balance) {
    const Permit guard = co_await mutex.lock();
    co_await deposit(balance);
}

Coro<> two_deposits() {
    int balance = 0;
    co_await when_all(deposit(balance), deposit(balance));
    print_timed(fmt::format("with no mutex: {}", balance));
    balance = 0;
    Mutex mutex;
    co_await when_all(deposit_under(mutex, balance), deposit_under(mutex, balance));
    print_timed(fmt::format("with a mutex:  {}", balance));
}

constexpr int messages = 100'000;

Coro<> flood(Channel<int> channel) {
    for (int i = 0; i < messages; ++i) co_await channel.send(i);
}

// Gives the longest backlog that it saw.
Coro<std::size_t> drain(Channel<int> channel, bool slowly) {
    std::size_t backlog = 0;
    for (int i = 0; i < messages; ++i) {
        backlog = std::max(backlog, channel.size());
        co_await channel.receive();
        if (slowly) co_await yield();
    }
    co_return backlog;
}

void price_of_capacity() {
    const TraceScope untraced(nullptr);
    fmt::print("{:>8} {:>12} {:>34}\n", "capacity", "a message",
               "backlog, if the receiver is slow");
    for (const std::size_t capacity : {0, 1, 16, 256, 1'000'000}) {
        const Channel<int> channel(capacity);
        const demo::Stopwatch watch;
        run(when_all(flood(channel), drain(channel, false)));
        const std::string each = demo::time_text(watch.cpu_seconds() / messages);
        const std::size_t backlog =
            std::get<1>(run(when_all(flood(channel), drain(channel, true))));
        fmt::print("{:>8} {:>12} {:>34}\n", capacity, each, backlog);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return demo::run_parts(
        argc, argv, "10", "Channels, semaphores and mutexes: tasks that wait for each other.",
        {{"unbounded", "Twenty downloads, with no bound", twenty_downloads<download_files>},
         {"pressure", "A fast producer, a slow consumer, and room for two",
          [] { play(back_pressure()); }},
         {"select", "Two channels and a timer", [] { play(two_channels_and_a_timer()); }},
         {"bounded", "Twenty downloads, five at a time", twenty_downloads<five_at_a_time>},
         {"mutex", "Two deposits of 10", [] { play(two_deposits()); }},
         {"capacity", "What capacity buys", price_of_capacity}});
}
