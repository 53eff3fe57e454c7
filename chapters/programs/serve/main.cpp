// weft serve: chapter 12's server, on the stage of your choice.
#include <fmt/format.h>
#include <malloc.h>

#include <csignal>

#include <weft/info/open_records.hpp>
#include <weft/remote.hpp>
#include <weft/run.hpp>
#include <weft/server.hpp>
#include <weft/stages.hpp>
#include <weft/timeline.hpp>
#include <weft/workers.hpp>

#include "stop_signals.hpp"

using namespace weft;

namespace {

struct Options {
    std::string file;
    std::string host = "127.0.0.1";
    int port = 8080;
    std::string stage = default_stage;
    int threads = core_count();
    double timeout = 30;
};

Address address_from(const Options& options) {
    const std::string host = options.host == "localhost" ? "127.0.0.1" : options.host;
    const auto address = Address::parse(host, static_cast<std::uint16_t>(options.port));
    if (address) return *address;
    throw UsageError("--host takes an address such as 127.0.0.1, 0.0.0.0 or ::1, not " + host);
}

ServerLimits limits_from(const Options& options) {
    ServerLimits limits;
    limits.timeout = Delay(std::chrono::duration<double>(options.timeout)).length();
    limits.idle = 2 * limits.timeout;
    // On these two, an idle connection holds up all the others.
    if (options.stage == "blocking" || options.stage == "event-loop") {
        limits.idle = std::min<Duration>(limits.idle, std::chrono::seconds{2});
    }
    return limits;
}

void prepare_process() {
    hold_stop_signals();
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on the file's size is then a failed write
    std::signal(SIGPIPE, SIG_IGN);
    posix::raise_file_limit();
    mallopt(M_MMAP_THRESHOLD, 1 << 20);  // or malloc would keep the memory of large bodies
}

// After a kill -9, io_uring keeps the dead server's listener open for a moment.
template <class Acceptor>
Acceptor listen_on(const Address& address) {
    for (int tries_left = 100;; --tries_left) {
        try {
            return Acceptor(address);
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::address_in_use || tries_left == 0) throw;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
}

void announce(const Address& address) {
    fmt::print("listening on http://{}\n", address.to_string());
    std::fflush(stdout);
}

// Unlike fmt::print this does not throw: a closed pipe is no reason to stop serving.
void warn(const std::string& file, const std::string& news) {
    std::fputs(fmt::format("weft serve: {}: {}\n", file, news).c_str(), stderr);
}

// A full disk fails every commit, so a cause is printed only when it is news.
void print_failures(RecordFile& file, const std::string& name) {
    file.on_failure = [&file, name, last = std::pair<std::string, std::uint64_t>()](
                          const std::string& cause) mutable {
        const std::pair failure(cause, file.totals().syncs);
        if (std::exchange(last, failure) != failure) warn(name, cause);
    };
}

Coro<> serve_until_signal(Address address, RecordFile& file, ServerLimits limits) {
    auto listener = listen_on<TcpListener>(address);
    address = listener.address();
    const Task<> server = spawn(serve(std::move(listener), file, limits));
    const Remote remote(this_loop->runtime());
    const StopSignals signals([&] { remote.post([server] { server.cancel(); }); });
    announce(address);
    try {
        co_await server;
    } catch (const Cancelled&) {
        // That is how it stops.
    }
}

void block_until_signal(const Address& address, RecordFile& file, const ServerLimits& limits) {
    auto listener = listen_on<BlockingListener>(address);
    const Doorbell stop;
    const StopSignals signals([&] { stop.ring(); });
    announce(listener.address());
    serve_blocking(std::move(listener), file, stop, limits);
}

int run_server(const Options& options) {
    if (options.file.empty()) throw UsageError("name the file for the records: --file FILE");
    const Address address = address_from(options);
    prepare_process();
    const bool blocking = options.stage == "blocking";
    const auto runtime =
        blocking ? nullptr : make_runtime(options.stage, {.threads = options.threads});

    const auto tell = [&](const std::string& news) { warn(options.file, news); };
    File opened{Fd(info::open_records(options.file, tell).release())};
    const std::unique_ptr<Disk> disk = blocking ? std::make_unique<BlockingDisk>(std::move(opened))
                                                : std::make_unique<FileDisk>(std::move(opened));
    RecordFile file(*disk);
    print_failures(file, options.file);
    if (blocking) {
        block_until_signal(address, file, limits_from(options));
    } else {
        run(*runtime, serve_until_signal(address, file, limits_from(options)));
    }
    const Totals& totals = file.totals();
    fmt::print("stopped: {} records, {} syncs, {} failed\n", totals.records, totals.syncs,
               totals.failed);
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    std::vector<std::string> stages = coroutine_stages();
    stages.insert(stages.begin(), "blocking");

    Flags flags("weft serve", "Appends the body of each POST /info to a file, as a line.");
    flags.add("--file", options.file, "the file for the records; it is made if it is not there");
    flags.add("--port", options.port, 0, 65535, "the port; 0 picks a free one");
    flags.add("--host", options.host, "the address to listen on; 0.0.0.0 lets other machines in");
    flags.add("--stage", options.stage, stages, "the runtime");
    flags.add("--threads", options.threads, 1, Workers::most_threads,
              "the workers of a multi-core stage");
    flags.add("--timeout", options.timeout, 0.001, 86400,
              "the seconds that a client may be silent in a request, or take over its headers");
    Timeline timeline;
    return timeline.run(flags, argc, argv, [&] { return run_server(options); });
}
