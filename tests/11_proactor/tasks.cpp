// Files, blocking calls and the crawler.

#include <async_download.hpp>
#include <crawler.hpp>
#include <support/files.hpp>
#include <support/io.hpp>
#include <support/other_thread.hpp>
#include <support/skip.hpp>
#include <support/uring.hpp>
#include <weft/demo_server.hpp>
#include <weft/pool_driver.hpp>
#include <weft/spawn_blocking.hpp>
#include <weft/timeout.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

template <class Main>
void on_each_proactor(Main main) {
    SECTION("on the pool") {
        run_io(main, std::make_unique<PoolDriver>());
    }
    SECTION("on epoll and the pool") {
        run_io(main, std::make_unique<HybridDriver>());
    }
    SECTION("on io_uring") {
        if (needs(uring_allowed(), "io_uring")) run_io(main, std::make_unique<UringDriver>());
    }
}

// Pages that each take a second to fetch. One that is not in `links` fails.
struct Web {
    Coro<Page> fetch(std::string name) {
        fetched.push_back(name);
        most_at_once = std::max(most_at_once, ++at_once);
        co_await sleep(1s);
        --at_once;
        if (!links.contains(name)) throw std::runtime_error("404 Not Found");
        Page page{"text of " + name, links[name]};
        co_return page;
    }
    Coro<Saved> crawl_from(const char* start, std::size_t bound) {
        const Fetch any = [this](std::string name) { return fetch(std::move(name)); };
        return crawl(any, start, folder.path(), bound);
    }
    // The names of the pages that a crawl saves, whose files it also checks.
    Order saved_from(const char* start, std::size_t bound) {
        const Saved saved =
            run_io([&] { return crawl_from(start, bound); }, std::make_unique<HybridDriver>());
        Order names;
        for (const auto& [name, file] : saved) {
            INFO("each page has a file of its own, directly in the folder");
            REQUIRE(file.parent_path() == folder.path());
            REQUIRE(read_file(file) == "text of " + name);
            names.push_back(name);
        }
        std::sort(fetched.begin(), fetched.end());
        return names;
    }

    std::map<std::string, Order> links;
    ScratchFolder folder;
    Order fetched;
    int at_once = 0;
    int most_at_once = 0;
};

}  // namespace

TEST_CASE("a file is written, synced and read, at its position or at an offset") {
    const ScratchFolder folder;
    on_each_proactor([&]() -> Coro<> {
        const File file = co_await File::open(folder / "notes", O_RDWR | O_CREAT);
        co_await file.write_all("hello, ");
        co_await file.write_all("world");
        co_await file.write_all("J", 0);
        co_await file.sync();
        std::array<char, 32> buffer{};
        const std::size_t size = co_await file.read(buffer, 7);
        CHECK(std::string(buffer.data(), size) == "world");
        const std::size_t at_end = co_await file.read(buffer);
        CHECK(at_end == 0);
        CHECK(read_file(folder / "notes") == "Jello, world");
    });
}

TEST_CASE("a file that cannot be opened is named in the error") {
    const ScratchFolder folder;
    on_each_proactor([&]() -> Coro<> {
        Diary diary;
        co_await note_ending(diary, File::open(folder / "absent", O_RDONLY));
        CHECK_THAT(diary.lines.at(0), has_text("absent: No such file"));
    });
}

TEST_CASE("the loop goes on while a file is slow") {
    on_each_proactor([]() -> Coro<> {
        std::array<int, 2> ends{};
        checked(pipe(ends.data()), "pipe");
        const File slow{Fd(ends[0])};
        const Fd disk(ends[1]);
        std::array<char, 8> buffer{};
        const Task<std::size_t> reader = spawn(slow.read(buffer));
        co_await sleep(5ms);
        CHECK_FALSE(reader.done());
        checked(write(disk.get(), "abc", 3), "write");
        const std::size_t size = co_await reader;
        CHECK(size == 3);
    });
}

TEST_CASE("chapter 09's downloads overlap on each proactor") {
    const DemoServer server({.delay = 1min, .release_at = 20});
    on_each_proactor([&]() -> Coro<> {
        const std::vector<std::string> bodies = co_await download_files(server.urls(20));
        CHECK(bodies == std::vector(20, server.body()));
        CHECK(server.most_waiting() == 20);
    });
}

TEST_CASE("the runtime knows that another thread may wake it, until the call has ended", "[11.4]") {
    Flag go;
    const auto wait_for_go = [&, loop_thread = gettid()] {
        return gettid() == loop_thread || comes_true([&] { return go.is_set(); });
    };
    run_virtual([&]() -> Coro<> {
        const Task<bool> call = spawn(spawn_blocking(wait_for_go));
        co_await yield();
        co_await yield();
        const bool expects_a_wake = call.done() || this_loop->runtime().has_remotes();
        const Remote in_case(this_loop->runtime());
        go.set();
        co_await call;
        CHECK(expects_a_wake);
    });
}

TEST_CASE("spawn_blocking calls its function on another thread", "[11.4]") {
    const auto which_thread = [] { return gettid(); };
    CHECK(run(spawn_blocking(which_thread)) != gettid());
}

TEST_CASE("spawn_blocking uses the pool that it is given") {
    ThreadPool pool(1);
    const pid_t first = run(spawn_blocking(gettid, pool));
    CHECK(pool.thread_count() == 1);
    CHECK(run(spawn_blocking(gettid, pool)) == first);
}

TEST_CASE("spawn_blocking throws what its function throws", "[11.4]") {
    const auto fail = [] { throw std::runtime_error("boom"); };
    CHECK_THROWS_WITH(run(spawn_blocking(fail)), "boom");
}

TEST_CASE("a call that has started is waited for, even if its task is cancelled", "[11.4]") {
    Flag started;
    Flag go;
    const auto work = [&] {
        started.set();
        return comes_true([&] { return go.is_set(); });
    };
    run_virtual([&]() -> Coro<> {
        const Task<bool> call = spawn(spawn_blocking(work));
        co_await yield();
        REQUIRE(comes_true([&] { return started.is_set(); }));
        call.cancel();
        co_await yield();
        REQUIRE_FALSE(call.done());
        go.set();
        const bool result = co_await call;
        CHECK(result);
    });
}

TEST_CASE("the crawler saves every page that can be reached, and fetches each once", "[11.6]") {
    Web web;
    web.links = {{"a", {"b", "c", "b"}}, {"b", {"d"}}, {"c", {"d"}}, {"d", {"a"}}, {"island", {}}};
    CHECK(web.saved_from("a", 4) == Order{"a", "b", "c", "d"});
    CHECK(web.fetched == Order{"a", "b", "c", "d"});
}

TEST_CASE("the crawler has as many fetches under way as its bound, and no more", "[11.6]") {
    Web web;
    for (int i = 0; i < 12; ++i) {
        web.links["hub"].push_back(std::to_string(i));
        web.links[std::to_string(i)] = {};
    }
    const int bound = GENERATE(1, 3);
    CHECK(web.saved_from("hub", bound).size() == 13);
    CHECK(web.most_at_once == bound);
}

TEST_CASE("a page that fails is left out, and a page's name is not a path", "[11.6]") {
    Web web;
    web.links = {{"a", {"missing", "docs/b"}}, {"docs/b", {"docs_b", "missing"}}, {"docs_b", {}}};
    CHECK(web.saved_from("a", 1) == Order{"a", "docs/b", "docs_b"});
    CHECK(web.fetched.size() == 4);
}

TEST_CASE("a crawl can be cancelled, and leaves no fetch behind", "[11.6]") {
    Web web;
    web.links = {{"a", {"b"}}, {"b", {"c"}}, {"c", {}}};
    const auto main = [&]() -> Coro<> {
        Diary diary;
        co_await note_ending(diary, timeout(500ms, web.crawl_from("a", 2)));
        CHECK_THAT(diary.lines.at(0), has_text("timed out"));
        co_await sleep(1min);
    };
    run_io(main, std::make_unique<HybridDriver>());
    CHECK(web.fetched == Order{"a"});
}
