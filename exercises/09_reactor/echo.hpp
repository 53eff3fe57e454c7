// A server that sends each client's bytes back to it.
#pragma once

#include <weft/todo.hpp>

#include <array>
#include <system_error>

#include <weft/socket.hpp>
#include <weft/task_group.hpp>

inline weft::Coro<> echo(weft::Socket client) {
    // exercise 09.8 echo
    // An echo server (use)
    //
    // Send each client's bytes back to it, for any number of clients at once.
    //
    // `echo` serves one client until it has finished sending. `co_await client.read(buffer)` gives
    // the number of bytes that came, or 0 at the end, and `co_await
    // client.write_all({buffer.data(), size})` sends them. Both throw `std::system_error` if the
    // connection breaks, which must not disturb the other clients.
    //
    // `accept_all` takes clients for ever, from `co_await listener.accept()`. A `Socket` can be
    // moved, but not copied.
    //
    //     ./weft check 09.8      ./weft hint 09.8
    weft::todo();
    co_return;
    // exercise end
}

inline weft::Coro<> echo_server(weft::TcpListener listener) {
    const auto accept_all = [&](weft::TaskGroup& group) -> weft::Coro<> {
        // exercise 09.8 accept
        // Another part of the task above.
        weft::todo();
        co_return;
        // exercise end
    };
    co_await weft::task_group(accept_all);
}
