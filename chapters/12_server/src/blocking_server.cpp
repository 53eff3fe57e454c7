// The same server with no runtime, for contrast.
#include <weft/server.hpp>

#include <system_error>

#include <weft/thread_trace.hpp>

namespace weft {
namespace {

bool has_rung(const Doorbell& bell) {
    return block_until_ready({.kind = Request::Kind::receive, .fd = bell.fd()}, -1, {});
}

// Blocks until `fd` can be read, or `bell` rings; -1 is no bell. False if `limit` passes first.
bool await_input(const char* name, int fd, int bell, Duration limit) {
    const BlockingCall call(name);
    return block_until_ready({.kind = Request::Kind::receive, .fd = fd}, bell, limit);
}

void converse(BlockingSocket socket, RecordFile& file, const Doorbell& stop,
              const ServerLimits& limits) {
    info::Session session;
    Allowance allowance(limits);
    RealClock clock;
    socket.set_timeout(limits.timeout);
    while (session.phase() != info::Phase::over) {
        const Duration left = allowance.left(session.progress(), clock.now());
        const int bell = session.busy() ? -1 : stop.fd();
        if (left <= Duration::zero() || !await_input("read", socket.fd(), bell, left)) {
            session.time_out();
        } else if (!session.busy() && has_rung(stop)) {
            return;
        } else {
            session.receive(socket.read(session.buffer()));
        }
        const std::size_t count = session.record_count();
        const bool stored = count == 0 || run_to_end(file.commit(session.records(), count));
        if (has_rung(stop)) session.say_goodbye();
        socket.write_all(session.take_replies(stored));
        if (session.phase() == info::Phase::draining) shutdown(socket.fd(), SHUT_WR);
    }
}

}  // namespace

void serve_blocking(BlockingListener listener, RecordFile& file, const Doorbell& stop,
                    const ServerLimits& limits) {
    const ThreadLane lane("serve_blocking");
    while (await_input("accept", listener.fd(), stop.fd(), never) && !has_rung(stop)) {
        BlockingSocket socket = listener.accept();
        try {
            converse(std::move(socket), file, stop, limits);
        } catch (const std::system_error&) {
            // The client has gone, or does not read its replies.
        }
    }
}

}  // namespace weft
