// download_files in several forms. There are no async sockets until chapter 09, so a timer stands
// for the server's delay.
#pragma once

#include <string>
#include <vector>

#include <weft/as_completed.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/when_all.hpp>

using namespace std::chrono_literals;
using namespace weft;

struct File {
    std::string name;
    Duration delay;
};
using Files = std::vector<File>;

inline Coro<std::string> download(File file) {
    try {
        co_await sleep(file.delay);
    } catch (const Cancelled&) {
        print_timed(file.name + " is cancelled");
        throw;
    }
    if (file.name == "missing") throw std::runtime_error("404 Not Found");
    print_timed(file.name + " has arrived");
    co_return file.name;
}

inline Coro<> download_files_blocking(Files files) {
    for (const File& file : files) {
        block(file.delay);
        print_timed(file.name + " has arrived");
    }
    co_return;
}

inline Coro<> download_files_one_by_one(Files files) {
    for (const File& file : files) co_await download(file);
}

inline Coro<> download_files_spawned(Files files) {
    std::vector<Task<std::string>> tasks;
    for (const File& file : files) tasks.push_back(spawn(download(file)));
    for (const auto& task : tasks) co_await task;
}

inline Coro<> download_files(Files files) {
    std::vector<Coro<std::string>> calls;
    for (const File& file : files) calls.push_back(download(file));
    co_await when_all(std::move(calls));
}

inline Coro<> download_files_as_completed(Files files) {
    std::vector<Task<std::string>> tasks;
    for (const File& file : files) tasks.push_back(spawn(download(file)));
    for (const Future<std::string>& next : as_completed(tasks)) {
        const std::string name = co_await next;
        print_timed("unpacking " + name);
    }
}
