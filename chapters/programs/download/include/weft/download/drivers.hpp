// The drivers that carry out a batch's downloads, each in the way of its stage. What to do is
// decided in common/download; only how to wait differs.
#pragma once

#include <cstdint>
#include <vector>

#include <weft/blocking_socket.hpp>
#include <weft/coro.hpp>
#include <weft/download/batch.hpp>
#include <weft/socket.hpp>

namespace weft::download {

void download_one_by_one(Batch& batch);  // the `blocking` stage
void download_on_threads(Batch& batch);  // `threads`
void download_on_futures(Batch& batch);  // `futures`

// Where a task looks up a name and uses the disk.
enum class Blocking : std::uint8_t {
    on_a_pool,    // through spawn_blocking
    on_the_loop,  // for `event-loop`, where everything blocks, and for a run that must repeat
                  // exactly
};

// For any runtime that has sockets. If it is cancelled, it leaves no part file.
Coro<> download_all(Batch& batch, Blocking blocking = Blocking::on_a_pool);

// Each tries the addresses in turn. If all fail it throws the error of the first, which is the one
// that the system preferred.
BlockingSocket block_to_connect(const std::vector<Address>& addresses, Duration silence);
Coro<Socket> connect(std::vector<Address> addresses, Duration silence);

}  // namespace weft::download
