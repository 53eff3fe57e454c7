// The parts of chapter 12's demo that need no network.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <system_error>

#include <weft/journal.hpp>
#include <weft/run.hpp>
#include <weft/toy_disk.hpp>
#include <weft/uring_driver.hpp>
#include <weft/when_all.hpp>

namespace weft::demo {

using namespace std::chrono_literals;

inline long milliseconds(Duration time) {
    return time / 1ms;
}

inline void run_virtually(Coro<> main) {
    EventLoop runtime(std::make_unique<VirtualClock>());
    run(runtime, std::move(main));
}

inline Coro<std::string> naive_post(Disk& disk, std::string body) {
    body += '\n';
    try {
        co_await disk.append(body);
        co_await disk.sync();
        co_return "success";
    } catch (const std::system_error&) {
        co_return "fail";
    }
}

inline Coro<> naive() {
    ToyDisk disk;
    for (const std::string body : {"pay Ann 10", "pay Bob 2000", "pay Cy 30"}) {
        disk.capacity = body == "pay Bob 2000" ? disk.content.size() + 9 : std::string::npos;
        const std::string answer = co_await naive_post(disk, body);
        fmt::print("POST {:<13} -> {}\n", body, answer);
    }
    fmt::print("the file:\n{}\n", disk.durable);

    std::vector<Coro<std::string>> posts;
    for (int count = 0; count < 100; ++count) posts.push_back(naive_post(disk, "hello"));
    const Time start = now();
    co_await when_all(std::move(posts));
    fmt::print("100 clients at once: the last is answered after {} ms\n",
               milliseconds(now() - start));
}

inline Coro<> post(Journal& journal, char name, Duration arrival) {
    co_await sleep(arrival);
    const std::string record{name, '\n'};
    co_await journal.append(record);
    print(fmt::format("{} came at {:>2} ms, and is answered at {} ms", name, milliseconds(arrival),
                      milliseconds(now())));
}

inline Coro<> batches() {
    ToyDisk disk;
    RecordFile file(disk);
    Journal journal(file);
    co_await when_all(post(journal, 'A', 0ms), post(journal, 'B', 2ms), post(journal, 'C', 5ms),
                      post(journal, 'D', 9ms), post(journal, 'E', 12ms));
    fmt::print("{} records, {} syncs\n", file.totals().records, file.totals().syncs);
}

// A file with no name, on a real disk: /tmp is often in memory, where a sync costs nothing.
inline File scratch_file() {
    std::string path = "/var/tmp/weft-XXXXXX";
    Fd fd(checked(mkostemp(path.data(), O_APPEND), "make a file in /var/tmp"));
    unlink(path.c_str());
    return File(std::move(fd));
}

template <class Append>
Coro<> keep_posting(const Append& append, Time end) {
    do {
        const bool stored = co_await append("a record of modest length\n");
        if (!stored) throw std::runtime_error("cannot write to a file in /var/tmp");
    } while (now() < end);
}

inline Coro<> measure_row(int clients, bool grouped) {
    FileDisk disk(scratch_file());
    RecordFile file(disk);
    Journal journal(file);
    Mutex turns;
    const auto append = [&](std::string_view record) -> Coro<bool> {
        if (grouped) co_return co_await journal.append(record);
        const Permit turn = co_await turns.lock();
        co_return co_await file.commit(record, 1);
    };
    const Time start = now();
    std::vector<Coro<>> posters;
    for (int count = 0; count < clients; ++count) {
        posters.push_back(keep_posting(append, start + 250ms));
    }
    co_await when_all(std::move(posters));
    const std::chrono::duration<double> took = now() - start;
    const auto records = static_cast<double>(file.totals().records);
    fmt::print("{:<13} {:>7} {:>17.0f} {:>15.3f}\n", grouped ? "group commit" : "a sync each",
               clients, records / took.count(), static_cast<double>(file.totals().syncs) / records);
}

inline void measure() {
    fmt::print("{:<13} {:>7} {:>17} {:>15}\n", "", "clients", "records a second", "syncs a record");
    for (const bool grouped : {false, true}) {
        for (const int clients : {1, 8, 64}) {
            EventLoop runtime(std::make_unique<RealClock>(), make_best_driver());
            run(runtime, measure_row(clients, grouped));
        }
    }
}

}  // namespace weft::demo
