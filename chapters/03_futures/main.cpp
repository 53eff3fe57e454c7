// Chapter 03: a result that is not there yet.
#include <fmt/format.h>

#include <latch>

#include <weft/submit.hpp>
#include <work.hpp>

#include "exercises/download_files.hpp"

namespace {

using namespace weft;
using namespace weft::demo;

// A bare pool gives nothing back, and does not say when a job is done.
void bare_pool() {
    const DemoServer server(slow_server);
    std::string body;
    std::mutex mutex;
    ThreadPool pool(4);
    pool.submit([&] {
        std::string fetched = fetch(server.url());
        const std::lock_guard guard(mutex);
        body = std::move(fetched);
    });
    const std::lock_guard guard(mutex);
    say(fmt::format("main has {} bytes", body.size()));
}

Bodies blocking(ThreadPool& /*pool*/, const std::vector<Url>& urls) {
    Bodies bodies;
    for (const Url& url : urls) bodies.push_back(fetch(url));
    return bodies;
}

Bodies one_by_one(ThreadPool& pool, const std::vector<Url>& urls) {
    Bodies bodies;
    for (const Url& url : urls) {
        const ThreadFuture<std::string> future = submit(pool, [url] { return fetch(url); });
        bodies.push_back(future.result());
    }
    return bodies;
}

Bodies all_at_once(ThreadPool& pool, const std::vector<Url>& urls) {
    return download_files(pool, urls, fetch);
}

template <auto form>
void time_four_downloads() {
    const DemoServer server(slow_server);
    ThreadPool pool(4);
    timed([&] { form(pool, server.urls(4)); });
}

void failure() {
    const DemoServer server(slow_server);
    ThreadPool pool(1);
    const auto future = submit(pool, [&] { return download(server.missing_url()); });
    try {
        future.result();
    } catch (const std::exception& error) {
        say(fmt::format("main caught: {}", error.what()));
    }
}

void callbacks() {
    const auto where = [main = std::this_thread::get_id()] {
        return std::this_thread::get_id() == main ? "the main thread" : "another thread";
    };
    const auto report = [&](const ThreadFuture<int>& done) {
        say(fmt::format("a callback got {} on {}", done.result(), where()));
    };
    ThreadPromise<int> promise;
    const ThreadFuture<int> future = promise.future();
    future.add_done_callback(report);
    say("added one before the result");
    std::thread([&] { promise.set_value(42); }).join();
    future.add_done_callback(report);
    say("added one after the result");
}

void cancelling() {
    std::latch started(1);
    std::latch may_end(1);
    ThreadPool pool(1);
    const auto running = submit(pool, [&] {
        started.count_down();
        may_end.wait();
    });
    const auto queued = submit(pool, [] { say("the queued job ran"); });
    started.wait();
    say(fmt::format("cancel the running job: {}", running.cancel()));
    say(fmt::format("cancel the queued job:  {}", queued.cancel()));
    may_end.count_down();
}

void price() {
    constexpr int count = 5000;
    const auto work = [] { return 1; };
    ThreadPool pool(1);

    const Stopwatch each;
    for (int i = 0; i < count; ++i) submit(pool, work).wait();
    fmt::print("submit one, wait for it:  {} a job\n", time_text(each.seconds() / count));

    const Stopwatch all;
    std::vector<ThreadFuture<int>> futures;
    for (int i = 0; i < count; ++i) futures.push_back(submit(pool, work));
    wait_all(futures);
    fmt::print("submit all, wait for all: {} a job\n", time_text(all.seconds() / count));
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(
        argc, argv, "03", "Futures: results that are not there yet.",
        {{"pool", "A pool gives nothing back", bare_pool},
         {"blocking", "Blocking downloads", time_four_downloads<blocking>},
         {"one-by-one", "Start one, wait for it", time_four_downloads<one_by_one>},
         {"all-at-once", "Start all, then wait for all", time_four_downloads<all_at_once>},
         {"failure", "An exception crosses threads", failure},
         {"callbacks", "Where a callback runs", callbacks},
         {"cancel", "What can be cancelled", cancelling},
         {"price", "What a future costs", price}});
}
