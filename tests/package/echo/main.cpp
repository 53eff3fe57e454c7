// An echo server on every core, and a client that tries it once.
#include <array>
#include <cstdio>

#include <weft/run.hpp>
#include <weft/socket.hpp>
#include <weft/work_stealing.hpp>

using weft::Coro;

Coro<> echo(weft::Socket socket) {
    std::array<char, 4096> buffer{};
    while (true) {
        const std::size_t size = co_await socket.read(buffer);
        if (size == 0) co_return;
        co_await socket.write_all({buffer.data(), size});
    }
}

Coro<> serve(weft::TcpListener listener) {
    while (true) {
        weft::Socket socket = co_await listener.accept();
        weft::spawn(echo(std::move(socket)));
    }
}

Coro<std::string> try_once() {
    weft::TcpListener listener(weft::Address::loopback());
    const weft::Address address = listener.address();
    weft::spawn(serve(std::move(listener)));

    const weft::Socket client = co_await weft::Socket::connect(address);
    co_await client.write_all("hello");
    client.finish_sending();
    std::string reply;
    std::array<char, 64> buffer{};
    while (true) {
        const std::size_t size = co_await client.read(buffer);
        if (size == 0) co_return reply;
        reply.append(buffer.data(), size);
    }
}

int main() {
    weft::WorkStealing runtime;
    std::puts(weft::run(runtime, try_once()).c_str());
}
