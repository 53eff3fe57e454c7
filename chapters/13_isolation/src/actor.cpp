#include <weft/actor.hpp>

#include <thread>

#include <weft/run.hpp>
#include <weft/shield.hpp>
#include <weft/uring_driver.hpp>

namespace weft {
namespace {

// While the actor's thread lives, no other touches this, except to post to the runtime.
struct Island {
    Coro<> main(Coro<> work) {
        try {
            if (told_to_stop) throw Cancelled{};
            task = spawn(std::move(work));
            co_await task;
        } catch (const Cancelled&) {
            cancelled = true;
        }
    }
    void stop() {
        told_to_stop = true;
        if (task.valid()) task.cancel();
    }

    EventLoop runtime{std::make_unique<RealClock>(), make_best_driver()};
    Task<> task;
    bool told_to_stop = false;
    bool cancelled = false;
    Outcome<void> outcome;
};

}  // namespace

Coro<> on_own_loop(Coro<> work) {
    throw_if_cancelled();
    Island island;
    Promise<> promise;
    const Future<> ended = promise.future();
    // The thread holds a Remote of this runtime, which therefore waits for it, and is not stuck.
    std::jthread thread([&, home = Remote(this_loop->runtime())] {
        auto run_actor = [&] { run(island.runtime, island.main(std::move(work))); };
        island.outcome.set_from(run_actor);
        home.post([promise = std::move(promise)]() mutable { promise.set_value(); });
    });
    try {
        co_await ended;
    } catch (const Cancelled&) {
        Remote(island.runtime).post([&island] { island.stop(); });
    }
    co_await shield(ended);
    thread.join();
    island.outcome.take();
    if (island.cancelled) throw Cancelled{};
}

}  // namespace weft
