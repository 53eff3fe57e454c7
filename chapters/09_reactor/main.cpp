// Chapter 09: one thread waits for many sockets.
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <map>

#include <async_download.hpp>
#include <weft/blocking_driver.hpp>
#include <weft/blocking_socket.hpp>
#include <weft/demo.hpp>
#include <weft/demo_server.hpp>
#include <weft/reactor_driver.hpp>
#include <wire.hpp>

namespace {

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::demo;

void download_on(std::unique_ptr<Driver> driver, const DemoServer& server,
                 const std::vector<Url>& urls) {
    timed([&] {
        const auto bodies = run_with(std::move(driver), download_files(urls));
        fmt::print("{} files; the most that the server had waiting at once: {}\n", bodies.size(),
                   server.most_waiting());
    });
}

template <class AnyDriver>
void four_downloads() {
    const DemoServer server({.delay = 200ms});
    download_on(std::make_unique<AnyDriver>(), server, server.urls(4));
}

void five_steps() {
    Reactor reactor;
    const Wire wire;
    const int fd = wire.near.get();

    say("1 initiate:    add a handler for the socket");
    reactor.add(fd, Interest::read, [fd] {
        say("4 dispatch:    the reactor has called the handler");
        say("5 process:     the handler reads '" + read_now(fd) + "'");
    });
    say("2 receive:     bytes arrive, and the kernel keeps them");
    wire.deliver("hello");
    say("3 demultiplex: ask the kernel which sockets are ready");
    reactor.dispatch();
}

// Adds a handler for each client that comes, and removes it when the client goes.
struct Doorman {
    void on_knock() {
        const long fd = accept4(listener.get(), nullptr, nullptr, SOCK_NONBLOCK);
        if (fd < 0) return;  // ready was only a hint
        const int number = ++visitors;
        clients[number] = Fd(fd);
        reactor.add(clients[number].get(), Interest::read, [=, this] { on_bytes(number); });
        fmt::print("client {} comes: {} handlers\n", number, reactor.handler_count());
    }

    void on_bytes(int number) {
        const int fd = clients[number].get();
        std::array<char, 256> buffer{};
        const long size = recv(fd, buffer.data(), buffer.size(), 0);
        if (size < 0 && errno == EAGAIN) return;
        if (size > 0) {
            return fmt::print("client {} says {}\n", number, std::string(buffer.data(), size));
        }
        reactor.remove(fd, Interest::read);  // this very handler
        clients.erase(number);
        fmt::print("client {} goes: {} handlers\n", number, reactor.handler_count());
    }

    Fd listener = open_listener(Address::loopback(), SOCK_NONBLOCK);
    Reactor reactor;
    std::map<int, Fd> clients;
    int visitors = 0;
};

void handlers_come_and_go() {
    Doorman door;
    door.reactor.add(door.listener.get(), Interest::read, [&] { door.on_knock(); });
    std::vector<BlockingSocket> callers;
    for (const char* word : {"hello", "hi"}) {
        callers.push_back(BlockingSocket::connect(Address::of(door.listener.get())));
        door.reactor.dispatch();
        callers.back().write_all(word);
        door.reactor.dispatch();
    }
    callers.pop_back();
    door.reactor.dispatch();
}

void twenty_downloads() {
    const DemoServer server;
    std::vector<Url> urls;
    for (int i = 1; i <= 20; ++i) urls.push_back(server.url(i, 100ms + i * 7 % 20 * 10ms));
    download_on(std::make_unique<ReactorDriver>(), server, urls);
}

// Raises the limit on open descriptors as far as it goes, and returns how many are to spare.
std::size_t spare_descriptors() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur - 32;
}

void thousands_of_downloads() {
    const TraceScope untraced(nullptr);
    // Both ends of each connection are in this process.
    const std::size_t count = std::min<std::size_t>(4000, spare_descriptors() / 2);
    const DemoServer server({.delay = 1s});
    download_on(std::make_unique<ReactorDriver>(), server, server.urls(count));
}

// The time that it takes to find the one ready descriptor among `count`.
std::string cost_of_a_wait(std::unique_ptr<Poller> poller, std::size_t count) {
    constexpr int rounds = 200;
    const std::vector<Doorbell> bells(count);
    Reactor reactor(std::move(poller));
    for (const Doorbell& bell : bells) reactor.add(bell.fd(), Interest::read, [] {});
    bells.front().ring();
    const Stopwatch watch;
    for (int i = 0; i < rounds; ++i) reactor.dispatch();
    return time_text(watch.cpu_seconds() / rounds);
}

void poll_against_epoll() {
    fmt::print("{:>11} {:>9} {:>9}\n", "descriptors", "poll", "epoll");
    for (const std::size_t wanted : {10, 100, 1000, 4000}) {
        const std::size_t count = std::min(wanted, spare_descriptors());
        fmt::print("{:>11} {:>9} {:>9}\n", count,
                   cost_of_a_wait(std::make_unique<PollPoller>(), count),
                   cost_of_a_wait(std::make_unique<EpollPoller>(), count));
    }
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(
        argc, argv, "09", "The reactor: one thread waits for many sockets.",
        {{"blocking", "Four tasks, on sockets that block", four_downloads<BlockingDriver>},
         {"steps", "The five steps", five_steps},
         {"handlers", "Handlers come and go", handlers_come_and_go},
         {"reactor", "Four tasks, on a reactor", four_downloads<ReactorDriver>},
         {"twenty", "Twenty downloads of different lengths", twenty_downloads},
         {"thousands", "Thousands of one-second downloads on one thread", thousands_of_downloads},
         {"pollers", "The cost of finding one ready descriptor", poll_against_epoll}});
}
