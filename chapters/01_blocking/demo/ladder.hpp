// How long this machine takes to answer, from its nearest cache to its network stack.
// Each function returns the seconds that one operation takes.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <random>
#include <thread>
#include <vector>

#include <weft/blocking_socket.hpp>

namespace ladder {

// The best of five rounds, since whatever else the machine does can only add time.
template <class Operation>
double seconds_each(int count, Operation operation) {
    std::chrono::duration<double> best = std::chrono::hours{1};
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < count; ++i) operation();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count() / count;
}

// Caches move memory in lines of 64 bytes, so each link gets a line to itself.
struct alignas(64) Link {
    Link* next;
};

// Links that form one ring, in an order that the processor cannot guess (Sattolo's shuffle).
inline std::vector<Link> random_ring(std::size_t bytes) {
    std::vector<Link> links(bytes / sizeof(Link));
    for (Link& link : links) link.next = &link;
    std::minstd_rand random;
    for (std::size_t i = links.size() - 1; i > 0; --i) {
        std::swap(links[i].next, links[random() % i].next);
    }
    return links;
}

// Each load needs the address that the last one fetched, so no two can overlap.
inline double load_from(std::size_t bytes) {
    const std::vector<Link> links = random_ring(bytes);
    const Link* at = links.data();
    const double seconds = seconds_each(200'000, [&] { at = at->next; });
    [[maybe_unused]] const Link* volatile used = at;  // or the compiler would drop the loads
    return seconds;
}

inline double lock_and_unlock() {
    // The C library takes a short cut until a process has had a second thread.
    std::thread([] {}).join();
    std::mutex mutex;
    return seconds_each(200'000, [&] { const std::lock_guard guard(mutex); });
}

inline double system_call() {
    return seconds_each(20'000, [] { getppid(); });
}

// O_DIRECT goes past the kernel's own copy of the file. Gives nothing where that is refused.
inline std::optional<double> read_from_drive(const std::string& folder) {
    constexpr int blocks = 256;
    std::string name = folder + "/weft-ladder-XXXXXX";
    const weft::Fd file(mkstemp(name.data()));
    if (!file.is_open()) return std::nullopt;
    unlink(name.c_str());

    alignas(4096) std::array<char, 4096> block{};
    block.fill('w');
    const auto whole = [&](long size) { return size == std::ssize(block); };
    bool ok = true;
    for (int i = 0; i < blocks; ++i) ok &= whole(write(file.get(), block.data(), block.size()));
    if (!ok || fsync(file.get()) != 0 || fcntl(file.get(), F_SETFL, O_DIRECT) != 0) {
        return std::nullopt;
    }
    std::minstd_rand random;
    const double seconds = seconds_each(40, [&] {
        const auto offset = static_cast<off_t>(random() % blocks * block.size());
        ok &= whole(pread(file.get(), block.data(), block.size(), offset));
    });
    return ok ? std::optional(seconds) : std::nullopt;
}

// One byte to another thread and back, through the kernel's TCP code but over no wire.
inline double loopback_round_trip() {
    weft::BlockingListener listener(weft::Address::loopback());
    std::jthread echo;  // outlives the client, whose closing ends it
    auto client = weft::BlockingSocket::connect(listener.address());
    echo = std::jthread([server = listener.accept()]() mutable {
        std::array<char, 1> byte{};
        while (server.read(byte) > 0) server.write_all("x");
    });
    std::array<char, 1> byte{};
    return seconds_each(200, [&] {
        client.write_all("x");
        client.read(byte);
    });
}

}  // namespace ladder
