// Each part of the runtime, working with the others, on every stage.

#include <support/each_stage.hpp>
#include <support/files.hpp>
#include <weft/as_completed.hpp>
#include <weft/file.hpp>
#include <weft/fork_join.hpp>
#include <weft/race.hpp>
#include <weft/select.hpp>
#include <weft/semaphore.hpp>
#include <weft/shield.hpp>
#include <weft/sleep.hpp>
#include <weft/socket.hpp>
#include <weft/spawn_blocking.hpp>
#include <weft/task_group.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

Coro<int> after(Duration delay, int value) {
    co_await sleep(delay);
    co_return value;
}

Coro<int> fail_after(Duration delay) {
    co_await sleep(delay);
    throw std::runtime_error("boom");
}

Coro<int> composed() {
    const auto [one, two] = co_await when_all(after(2s, 1), spawn(after(1s, 2)));
    const Winner<int> winner = co_await race(after(1h, 100), after(1s, 4));
    const int in_time = co_await timeout(1h, shield(after(1s, 8)));
    const std::vector<Task<int>> tasks{spawn(after(2s, 100)), spawn(after(1s, 16))};
    const std::vector<Future<int>> in_order = as_completed(tasks);
    const int first = co_await in_order[0];
    co_return one + two + winner.value + in_time + first;
}

Coro<int> sleepy_tree(int depth) {
    if (depth == 0) co_return co_await after(1s, 1);
    const auto [left, right] = co_await fork_join(sleepy_tree(depth - 1), sleepy_tree(depth - 1));
    co_return left + right;
}

Coro<int> messages_through_select() {
    const Channel<int> small(0);
    const Channel<int> large(4);
    Mutex mutex;
    int sum = 0;
    co_await task_group([&](TaskGroup& group) -> Coro<> {
        for (const Channel<int>* channel : {&small, &large}) {
            group.spawn([channel]() -> Coro<> {
                for (int i = 1; i <= 1000; ++i) co_await channel->send(i);
            });
            group.spawn([&]() -> Coro<> {
                for (int i = 0; i < 1000; ++i) {
                    const auto message = co_await select(small, large);
                    const Permit guard = co_await mutex.lock();
                    sum += message.index() == 0 ? *std::get<0>(message) : *std::get<1>(message);
                }
            });
        }
        co_return;
    });
    co_return sum;
}

Coro<std::string> through_socket_and_file(std::string path) {
    const TcpListener listener(Address::loopback());
    const Socket client = co_await Socket::connect(listener.address());
    Socket server = co_await listener.accept();
    co_await client.write_all("hello");
    std::array<char, 16> buffer{};
    const std::size_t size = co_await server.read(buffer);
    const File file = co_await File::open(path, O_RDWR | O_CREAT);
    co_await file.write_all({buffer.data(), size});
    co_await file.sync();
    std::string text = co_await spawn_blocking([&] { return read_file(path); });
    server.set_timeout(5ms);
    try {
        co_await server.read(buffer);
    } catch (const std::system_error& error) {
        text += std::string(", ") + error.what();
    }
    co_return text;
}

Coro<> wait_for(const Task<>& other) {
    co_await sleep(1s);
    co_await other;
}

Coro<> deadlock() {
    Task<> first;
    Task<> second;
    first = spawn(wait_for(second));
    second = spawn(wait_for(first));
    co_await first;
}

}  // namespace

TEST_CASE("when_all, race, timeout, shield and as_completed give the right values") {
    on_stages(coroutine_stages(),
              [](const auto& stage) { CHECK(run_on(stage, composed()) == 31); });
}

TEST_CASE("a failure and a time-out reach main") {
    on_stages(coroutine_stages(), [](const auto& stage) {
        CHECK_THROWS_WITH(run_on(stage, when_all(after(1h, 1), fail_after(1s))), "boom");
        CHECK_THROWS_AS(run_on(stage, timeout(1s, sleep(1h))), TimedOut);
    });
}

TEST_CASE("forks that have to wait become tasks, and a time-out reaches them") {
    on_stages(coroutine_stages(), [](const auto& stage) {
        CHECK(run_on(stage, timeout(2s, sleepy_tree(8))) == 256);
        CHECK_THROWS_AS(run_on(stage, timeout(500ms, sleepy_tree(8))), TimedOut);
    });
}

TEST_CASE("two selects share two channels' messages, each once") {
    on_stages(coroutine_stages(), [](const auto& stage) {
        CHECK(run_on(stage, messages_through_select()) == 1000 * 1001);
    });
}

TEST_CASE("bytes go through a socket and a file, and a silent socket times out") {
    on_stages(coroutine_stages(), [](const auto& stage) {
        const ScratchFolder folder;
        CHECK(run_in_real_time(stage, through_socket_and_file(folder / "file")) ==
              "hello, read: Connection timed out");
    });
}

TEST_CASE("tasks that wait for each other are reported, with the cycle") {
    on_stages(coroutine_stages(), [](const auto& stage) {
        CHECK_THROWS_WITH(run_on(stage, deadlock()), has_text("wait_for -> wait_for -> wait_for"));
    });
}
