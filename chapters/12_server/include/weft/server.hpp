// The /info server: POST /info appends its body to a file, and answers "success" or "fail".
#pragma once

#include <weft/allowance.hpp>
#include <weft/blocking_socket.hpp>
#include <weft/doorbell.hpp>
#include <weft/record_file.hpp>
#include <weft/socket.hpp>

namespace weft {

// A task for each client, on any runtime. To stop it, cancel it: it closes the listener and the
// idle connections, finishes the requests that are under way, and then throws Cancelled.
Coro<> serve(TcpListener listener, RecordFile& file, ServerLimits limits = {});

// One client at a time, on this thread, until `stop` is rung. The file needs a BlockingDisk.
void serve_blocking(BlockingListener listener, RecordFile& file, const Doorbell& stop,
                    const ServerLimits& limits = {});

}  // namespace weft
