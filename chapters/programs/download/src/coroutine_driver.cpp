// The coroutine stages: the blocking driver again, with co_await in front of each wait.
#include <weft/download/drivers.hpp>

#include <system_error>

#include <weft/download/client.hpp>
#include <weft/spawn_blocking.hpp>
#include <weft/task_group.hpp>

namespace weft::download {
namespace {

// Where the calls that block are made. Null means on the loop.
struct Pools {
    ThreadPool* names = nullptr;
    ThreadPool* disk = nullptr;
};

// Writers to one folder only fight over its lock, and a thread that finds its next job waiting
// need not sleep. But a step on the disk also reads the list, and a pipe could hold up every one.
std::size_t disk_threads(const Batch& batch) {
    constexpr std::size_t few = 4;
    return batch.list_may_stall() ? batch.settings().jobs : few;
}

template <class Work>
Coro<> call(Work work, ThreadPool* pool) {
    if (pool == nullptr) co_return work();
    co_await spawn_blocking(work, *pool);
}

Coro<std::vector<Address>> look_up(const Url& url, ThreadPool* pool) {
    if (const auto digits = Address::parse(url.host, url.port)) co_return std::vector{*digits};
    std::vector<Address> addresses;
    const auto ask = [&] { addresses = resolve(url.host, url.port); };
    co_await call(ask, pool);
    co_return addresses;
}

// Gives how many bytes it received.
Coro<std::size_t> perform(const Step& step, Socket& socket, Client& client, Duration silence,
                          Pools pools) {
    const auto use_disk = [&client] { client.use_disk(); };
    std::size_t received = 0;
    switch (step.action) {
        case Action::connect: {
            auto addresses = co_await look_up(*step.url, pools.names);
            socket = co_await connect(std::move(addresses), silence);
            break;
        }
        case Action::send:
            co_await socket.write_all(step.bytes);
            break;
        case Action::receive:
            received = co_await socket.read(step.buffer);
            break;
        case Action::use_disk:
            co_await call(use_disk, pools.disk);
            break;
        case Action::close:
        case Action::stop:
            socket.close();
    }
    co_return received;
}

Coro<> run_client(Batch& batch, Pools pools) {
    const Duration silence = batch.settings().silence;
    Client client(batch);
    std::array<Socket, sockets_per_client> sockets;
    for (Step step = client.next(); step.action != Action::stop; step = client.next()) {
        try {
            const auto received =
                co_await perform(step, sockets[step.socket], client, silence, pools);
            client.succeeded(received);
        } catch (const std::runtime_error& error) {
            client.failed(error);
        }
    }
}

}  // namespace

Coro<Socket> connect(std::vector<Address> addresses, Duration silence) {
    std::exception_ptr first_error;
    for (const Address& address : addresses) {
        try {
            Socket socket = co_await Socket::connect(address, silence);
            co_return socket;
        } catch (const std::system_error&) {
            if (!first_error) first_error = std::current_exception();
        }
    }
    std::rethrow_exception(first_error);
}

Coro<> download_all(Batch& batch, Blocking blocking) {
    ThreadPool disk(disk_threads(batch));
    const Pools pools = blocking == Blocking::on_a_pool ? Pools{&blocking_pool(), &disk} : Pools{};
    const auto start_clients = [&](TaskGroup& group) -> Coro<> {
        for (int job = 0; job < batch.settings().jobs; ++job) group.spawn(run_client(batch, pools));
        co_return;
    };
    co_await task_group(start_clients);
}

}  // namespace weft::download
