// A chat room: each guest's lines go to all the others.
#pragma once

#include <weft/todo.hpp>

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
// A chat server (use)
//
// This is a larger exercise, with no skeleton. Write `chat_server`, and whatever `inline` helpers
// it needs. It runs on one loop, until it is cancelled.
//
// - A guest's first line is their name. Answer `welcome NAME`. Every line ends with `\n`.
// - Each later line goes to every other guest who has been welcomed, as `NAME: LINE`.
// - A guest who finishes sending, or whose connection breaks, is closed. The rest carry on.
// - Close a guest who sends a line of more than 4,096 bytes, without waiting for its end.
// - A guest who does not read must hold nobody up. Close them once 100 lines are waiting to be
//   written to them. A guest who does read must survive a burst of more lines than that.
//
// `channel.try_send(message)` never waits, and gives the message back if the channel is full.
// `socket.close()` makes the calls that are waiting on it throw `std::system_error`.
//
//     ./weft check 10.8      ./weft hint 10.8
inline weft::Coro<> chat_server(weft::TcpListener listener) {
    weft::todo();
    co_return;
}
// exercise end
