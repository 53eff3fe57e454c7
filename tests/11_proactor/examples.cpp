// The examples of book/reference/api_io.md.

#include <support/files.hpp>
#include <support/io.hpp>
#include <weft/file.hpp>
#include <weft/select.hpp>
#include <weft/semaphore.hpp>
#include <weft/spawn_blocking.hpp>
#include <weft/uring_driver.hpp>

using namespace weft;
using namespace weft::test;

TEST_CASE("example: choosing a driver") {
    const auto main = []() -> Coro<int> {
        co_return TcpListener(Address::loopback()).address().port();
    };
    EventLoop runtime(std::make_unique<RealClock>(), make_best_driver());
    CHECK(run(runtime, main()) != 0);
}

TEST_CASE("example: socket") {
    run_io([]() -> Coro<> {
        const TcpListener listener(Address::loopback());
        const Socket client = co_await Socket::connect(listener.address());
        const Socket server = co_await listener.accept();
        co_await client.write_all("?");
        std::array<char, 64> buffer{};
        const std::size_t size = co_await server.read(buffer);
        CHECK(std::string(buffer.data(), size) == "?");
    });
}

TEST_CASE("example: file") {
    const ScratchFolder folder;
    run_io([&]() -> Coro<> {
        const File log = co_await File::open(folder / "log", O_WRONLY | O_CREAT | O_APPEND);
        co_await log.write_all("one line\n");
        co_await log.sync();
    });
    CHECK(read_file(folder / "log") == "one line\n");
}

TEST_CASE("example: spawn_blocking") {
    run_virtual([]() -> Coro<> {
        const auto look_up = [] { return resolve("127.0.0.1", 80); };
        const std::vector<Address> addresses = co_await spawn_blocking(look_up);
        CHECK(addresses.front().to_string() == "127.0.0.1:80");
    });
}

TEST_CASE("example: channel") {
    run_virtual([]() -> Coro<> {
        const Channel<int> numbers(2);
        spawn([numbers]() -> Coro<> {
            for (int i = 1; i <= 4; ++i) co_await numbers.send(i);
            numbers.close();
        });
        int sum = 0;
        while (true) {
            const std::optional<int> number = co_await numbers.receive();
            if (!number) break;
            sum += *number;
        }
        CHECK(sum == 10);
    });
}

TEST_CASE("example: select") {
    run_virtual([]() -> Coro<> {
        const Channel<int> numbers(1);
        const Channel<std::string> words(1);
        co_await words.send("hello");
        const auto next = co_await select(numbers, words);
        REQUIRE(next.index() == 1);
        CHECK(std::get<1>(next) == "hello");
    });
}

TEST_CASE("example: semaphore") {
    run_virtual([]() -> Coro<> {
        Semaphore slots(3);
        Mutex mutex;
        {
            const Permit two = co_await slots.acquire(2);
            const Permit guard = co_await mutex.lock();
            CHECK(slots.available() == 1);
            CHECK_FALSE(mutex.try_lock());
        }
        CHECK(slots.available() == 3);
    });
}

TEST_CASE("example: reactor") {
    const Doorbell bell;
    Reactor reactor;
    int rings = 0;
    reactor.add(bell.fd(), Interest::read, [&] {
        bell.clear();
        ++rings;
    });
    bell.ring();
    reactor.dispatch();
    reactor.remove(bell.fd(), Interest::read);
    CHECK(rings == 1);
}
