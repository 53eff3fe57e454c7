#include <weft/todo.hpp>

#include <weft/server.hpp>

#include <system_error>

#include <weft/callback.hpp>
#include <weft/journal.hpp>
#include <weft/shield.hpp>
#include <weft/task_group.hpp>

namespace weft {
namespace {

// What all connections share.
struct Server {
    Server(RecordFile& file, const ServerLimits& chosen) : limits(chosen), journal(file) {}

    const ServerLimits limits;
    Journal journal;
    Semaphore room{std::max(limits.room, info::largest_body), "room"};  // a permit is a byte
    Flag stopping;
};

struct Connection {
    Connection(Server& owner, Socket accepted) : server(owner), socket(std::move(accepted)) {}

    Server& server;
    Socket socket;
    Permit room;  // for the large body that is coming in, if one is
    info::Session session;
    Allowance allowance{server.limits};
};

// One read, into the session.
Coro<> receive(Connection& client) {
    info::Session& session = client.session;
    if (session.room_needed() > 0 && !client.room) {
        client.room = co_await client.server.room.acquire(session.room_needed());
        client.allowance.restart();
    }
    const Duration left = client.allowance.left(session.progress(), now());
    if (left <= Duration::zero()) co_return session.time_out();
    client.socket.set_timeout(left);
    try {
        const std::size_t count = co_await client.socket.read(session.buffer());
        session.receive(count);
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::timed_out) throw;
        session.time_out();
    }
}

// Gives the replies that are due, once what they promise is true.
Coro<std::string_view> store(Connection& client) {
    info::Session& session = client.session;
    Server& server = client.server;
    // exercise 12.4
    // Store, then answer (build)
    //
    // The session has just been given some bytes. If `session.record_count()` is not zero, it holds
    // that many records in `session.records()`: store them with `server.journal.append(records,
    // count)`, which gives a bool. Then co_return `session.take_replies(stored)`, which the caller
    // sends. If the flag `server.stopping` is set by then, first call `session.say_goodbye()`, so
    // that the client is told not to send another request.
    //
    //     ./weft check 12.4      ./weft hint 12.4
    weft::todo();
    // exercise end
}

// Answers what has been received, and goes on until no request is half done.
Coro<> finish_requests(Connection& client) {
    while (true) {
        const std::string_view replies = co_await store(client);
        if (client.session.room_needed() == 0) client.room.release();
        if (!replies.empty()) {
            client.socket.set_timeout(client.server.limits.timeout);
            co_await client.socket.write_all(replies);
            if (client.session.phase() == info::Phase::draining) client.socket.finish_sending();
        }
        if (!client.session.busy()) break;
        co_await receive(client);
    }
}

Coro<> converse(Server& server, Socket socket) {
    Connection client(server, std::move(socket));
    // exercise 12.6
    // Stop without dropping a request (build)
    //
    // Serve this client until `client.session.phase()` is `info::Phase::over`. `receive(client)`
    // waits for the first bytes of a request. `finish_requests(client)` does all the rest, and
    // returns when no request is half done. Await both.
    //
    // The server stops by cancelling this task. An idle connection must then end at once, but a
    // request that has begun must be finished and answered. Either call throws std::system_error if
    // the client has gone, and this task is in a task group with all the other clients.
    //
    //     ./weft check 12.6      ./weft hint 12.6
    weft::todo();
    // exercise end
}

Coro<> accept_clients(Server& server, TcpListener listener, TaskGroup& clients) {
    try {
        while (true) {
            Socket socket = co_await listener.accept();
            clients.spawn(converse(server, std::move(socket)));
        }
    } catch (...) {
        server.stopping.set();
        throw;
    }
}

}  // namespace

Coro<> serve(TcpListener listener, RecordFile& file, ServerLimits limits) {
    Server server(file, limits);
    const auto body = [&](TaskGroup& clients) {
        return accept_clients(server, std::move(listener), clients);
    };
    co_await task_group(body);
}

}  // namespace weft
