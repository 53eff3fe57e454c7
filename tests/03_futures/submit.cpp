#include <download.hpp>
#include <download_files.hpp>
#include <support/catch.hpp>
#include <support/other_thread.hpp>
#include <weft/demo_server.hpp>
#include <weft/submit.hpp>

using namespace weft;
using namespace std::chrono_literals;

namespace {

std::exception_ptr failure(const char* message) {
    return std::make_exception_ptr(std::runtime_error(message));
}

std::vector<Url> urls_of(std::initializer_list<const char*> targets) {
    std::vector<Url> urls;
    for (const char* target : targets) urls.push_back({.target = target});
    return urls;
}

}  // namespace

TEST_CASE("submit runs the work on the pool, and its future has the result", "[03.3]") {
    ThreadPool pool(1);
    const auto future = submit(pool, [] { return std::this_thread::get_id(); });
    CHECK(future.result() != std::this_thread::get_id());
}

TEST_CASE("an exception of the work comes out of result", "[03.3]") {
    ThreadPool pool(1);
    const auto future = submit(pool, [] { throw std::runtime_error("no route"); });
    CHECK_THROWS_WITH(future.result(), "no route");
}

TEST_CASE("work that was cancelled in the queue never runs", "[03.3]") {
    std::latch may_go_on(1);
    bool ran = false;
    {
        ThreadPool pool(1);
        pool.submit([&] { may_go_on.wait(); });
        const bool cancelled = submit(pool, [&] { ran = true; }).cancel();
        may_go_on.count_down();
        INFO("the work starts when a thread takes it from the queue, not when it is submitted");
        CHECK(cancelled);
    }
    CHECK_FALSE(ran);
}

TEST_CASE("work and results need not be copyable", "[03.3]") {
    ThreadPool pool(1);
    auto work = [box = std::make_unique<int>(7)]() mutable { return std::move(box); };
    const auto future = submit(pool, std::move(work));
    CHECK(*future.result() == 7);
}

TEST_CASE("the bodies come in the order of the URLs", "[03.4]") {
    ThreadPool pool(3);
    const Fetch name = [](const Url& url) { return url.target; };
    CHECK(download_files(pool, urls_of({"/a", "/b", "/c"}), name) == Bodies{"/a", "/b", "/c"});
}

TEST_CASE("every download has started before any is waited for", "[03.4]") {
    static test::Meeting meeting(3);
    ThreadPool pool(3);
    download_files(pool, urls_of({"/a", "/b", "/c"}), [](const Url& url) {
        meeting.meet();
        return url.target;
    });
    CHECK(meeting.all_met());
}

TEST_CASE("real downloads overlap when all are started first") {
    const DemoServer server({.delay = 30s, .release_at = 4});
    ThreadPool pool(4);
    CHECK(download_files(pool, server.urls(4), download) == Bodies(4, server.body()));
    CHECK(server.most_waiting() == 4);
}

TEST_CASE("real downloads do not overlap when each is waited for at once") {
    const DemoServer server({.delay = 5ms});
    ThreadPool pool(4);
    for (const Url& url : server.urls(4)) submit(pool, [&] { return download(url); }).wait();
    CHECK(server.requests() == 4);
    CHECK(server.most_waiting() == 1);
}

TEST_CASE("wait_all gives results in the order listed, and leaves them in place", "[03.5]") {
    ThreadPromise<std::string> first;
    ThreadPromise<std::string> second;
    second.set_value("second");
    first.set_value("first");
    CHECK(wait_all<std::string>({first.future(), second.future()}) == Bodies{"first", "second"});
    CHECK(first.future().result() == "first");
    CHECK(wait_all<void>({}).empty());
}

TEST_CASE("wait_all throws the first listed failure, but not before all are done", "[03.5]") {
    std::array<ThreadPromise<>, 3> promises;
    promises[1].set_error(failure("failed first"));
    promises[0].set_error(failure("listed first"));
    std::string thrown;
    test::OtherThread waiter([&] {
        try {
            wait_all<void>({promises[0].future(), promises[1].future(), promises[2].future()});
        } catch (const std::runtime_error& error) {
            thrown = error.what();
        }
    });
    const bool waited_for_the_last = waiter.blocks();
    promises[2].set_value();
    waiter.join();
    CHECK(waited_for_the_last);
    CHECK(thrown == "listed first");
}
