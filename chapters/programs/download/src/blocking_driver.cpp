// The stages before coroutines: a client holds its thread while it waits.
#include <weft/download/drivers.hpp>

#include <system_error>
#include <thread>

#include <weft/download/client.hpp>
#include <weft/submit.hpp>
#include <weft/thread_trace.hpp>

namespace weft::download {
namespace {

// Returns how many bytes it received.
std::size_t perform(const Step& step, std::optional<BlockingSocket>& socket, Client& client,
                    Duration silence) {
    const BlockingCall call(name_of(step.action));
    switch (step.action) {
        case Action::connect:
            socket = block_to_connect(resolve(step.url->host, step.url->port), silence);
            break;
        case Action::send:
            socket.value().write_all(step.bytes);
            break;
        case Action::receive:
            return socket.value().read(step.buffer);
        case Action::use_disk:
            client.use_disk();
            break;
        case Action::close:
        case Action::stop:
            socket.reset();
    }
    return 0;
}

void run_client(Batch& batch, TraceSink* sink) {
    const ThreadLane lane("download", sink);
    Client client(batch);
    std::array<std::optional<BlockingSocket>, sockets_per_client> sockets;
    for (Step step = client.next(); step.action != Action::stop; step = client.next()) {
        try {
            client.succeeded(perform(step, sockets[step.socket], client, batch.settings().silence));
        } catch (const std::runtime_error& error) {
            client.failed(error);
        }
    }
}

}  // namespace

BlockingSocket block_to_connect(const std::vector<Address>& addresses, Duration silence) {
    std::exception_ptr first_error;
    for (const Address& address : addresses) {
        try {
            return BlockingSocket::connect(address, silence);
        } catch (const std::system_error&) {
            if (!first_error) first_error = std::current_exception();
        }
    }
    std::rethrow_exception(first_error);
}

void download_one_by_one(Batch& batch) {
    run_client(batch, trace_sink);
}

void download_on_threads(Batch& batch) {
    // An exception that left a thread would end the process, so each keeps its own for later.
    std::vector<Outcome<void>> outcomes(batch.settings().jobs);
    std::vector<std::jthread> threads;
    threads.reserve(outcomes.size());
    for (Outcome<void>& outcome : outcomes) {
        threads.emplace_back([&batch, &outcome, sink = trace_sink] {
            const auto work = [&] { run_client(batch, sink); };
            outcome.set_from(work);
        });
    }
    threads.clear();
    for (Outcome<void>& outcome : outcomes) outcome.take();
}

void download_on_futures(Batch& batch) {
    const auto jobs = static_cast<std::size_t>(batch.settings().jobs);
    ThreadPool pool(jobs);
    std::vector<ThreadFuture<>> futures;
    while (futures.size() < jobs) {
        futures.push_back(submit(pool, [&batch, sink = trace_sink] { run_client(batch, sink); }));
    }
    wait_all(futures);
}

}  // namespace weft::download
