// A chat room: each guest's lines go to all the others.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <system_error>

#include <weft/channel.hpp>
#include <weft/race.hpp>
#include <weft/sleep.hpp>
#include <weft/socket.hpp>
#include <weft/task_group.hpp>

// exercise 10.8
struct Guest;
using Room = std::set<Guest*>;

struct Guest {
    Guest(weft::Socket line, Room& place) : socket(std::move(line)), room(place) {}
    ~Guest() { room.erase(this); }

    weft::Socket socket;
    Room& room;
    std::string unread;
    weft::Channel<std::string> outbox{100};
};

// The next line, without its newline. Nothing, at the end of the stream or if it is too long.
inline weft::Coro<std::optional<std::string>> read_line(Guest& guest) {
    std::array<char, 4096> buffer{};
    while (guest.unread.find('\n') == std::string::npos) {
        if (guest.unread.size() > 4096) co_return std::nullopt;
        const std::size_t size = co_await guest.socket.read(buffer);
        if (size == 0) co_return std::nullopt;
        guest.unread.append(buffer.data(), size);
    }
    const std::string line = guest.unread.substr(0, guest.unread.find('\n'));
    guest.unread.erase(0, line.size() + 1);
    if (line.size() > 4096) co_return std::nullopt;
    co_return line;
}

inline weft::Coro<> listen_to(Guest& guest) {
    const std::optional<std::string> name = co_await read_line(guest);
    if (!name) co_return;
    co_await guest.outbox.send("welcome " + *name + "\n");
    guest.room.insert(&guest);
    while (true) {
        const std::optional<std::string> line = co_await read_line(guest);
        if (!line) co_return;
        for (Guest* other : guest.room) {
            if (other == &guest) continue;
            const auto unsent = other->outbox.try_send(*name + ": " + *line + "\n");
            if (unsent) other->socket.close();  // which ends that guest's tasks
        }
        co_await weft::yield();  // the writers must keep up with a burst of lines
    }
}

inline weft::Coro<> write_to(Guest& guest) {
    while (true) {
        const std::optional<std::string> line = co_await guest.outbox.receive();
        co_await guest.socket.write_all(line.value());  // nobody closes an outbox
    }
}

// A broken connection is one more way to leave. It may fail both of a guest's tasks.
inline weft::Coro<> until_broken(weft::Coro<> work) {
    try {
        co_await work;
    } catch (const std::system_error&) {
        co_return;
    }
}

inline weft::Coro<> host(weft::Socket socket, Room& room) {
    Guest guest(std::move(socket), room);
    co_await weft::race(until_broken(listen_to(guest)), until_broken(write_to(guest)));
}

inline weft::Coro<> chat_server(weft::TcpListener listener) {
    Room room;
    const auto open_door = [&](weft::TaskGroup& group) -> weft::Coro<> {
        while (true) {
            weft::Socket socket = co_await listener.accept();
            group.spawn(host(std::move(socket), room));
        }
    };
    co_await weft::task_group(open_door);
}
// exercise end
