// A server that sends each client's bytes back to it.
#pragma once

#include <array>
#include <system_error>

#include <weft/socket.hpp>
#include <weft/task_group.hpp>

inline weft::Coro<> echo(weft::Socket client) {
    // exercise 09.8 echo
    std::array<char, 4096> buffer{};
    try {
        while (true) {
            const std::size_t size = co_await client.read(buffer);
            if (size == 0) co_return;
            co_await client.write_all({buffer.data(), size});
        }
    } catch (const std::system_error&) {
        co_return;  // this client has gone, which is no concern of the others
    }
    // exercise end
}

inline weft::Coro<> echo_server(weft::TcpListener listener) {
    const auto accept_all = [&](weft::TaskGroup& group) -> weft::Coro<> {
        // exercise 09.8 accept
        while (true) {
            weft::Socket client = co_await listener.accept();
            group.spawn(echo(std::move(client)));
        }
        // exercise end
    };
    co_await weft::task_group(accept_all);
}
