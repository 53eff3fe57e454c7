#include <weft/blocking_driver.hpp>
#include <weft/stages.hpp>

#include <algorithm>

#include <weft/event_loop.hpp>
#include <weft/global_queue.hpp>
#include <weft/pool_driver.hpp>
#include <weft/round_robin.hpp>
#include <weft/shared_virtual_clock.hpp>
#include <weft/work_stealing.hpp>

namespace weft {
namespace {

std::unique_ptr<Driver> driver_for(std::string_view stage) {
    if (stage == "event-loop") return std::make_unique<BlockingDriver>();
    if (stage == "reactor") return std::make_unique<ReactorDriver>();
    if (stage == "proactor-pool") return std::make_unique<PoolDriver>();
    if (stage == "proactor-uring") return std::make_unique<UringDriver>();
    throw std::invalid_argument(std::string(stage) + " is not a stage that runs coroutines");
}

}  // namespace

const std::vector<std::string>& all_stages() {
    static const std::vector<std::string> names{
        "blocking",      "threads",        "futures",      "event-loop",  "reactor",
        "proactor-pool", "proactor-uring", "global-queue", "round-robin", "work-stealing"};
    return names;
}

const std::vector<std::string>& coroutine_stages() {
    static const std::vector<std::string> names(all_stages().begin() + 3, all_stages().end());
    return names;
}

bool is_coroutine_stage(std::string_view stage) {
    return std::ranges::find(coroutine_stages(), stage) != coroutine_stages().end();
}

bool is_multi_core_stage(std::string_view stage) {
    return stage == "global-queue" || stage == "round-robin" || stage == "work-stealing";
}

std::unique_ptr<Runtime> make_runtime(std::string_view stage, StageOptions options) {
    if (!is_multi_core_stage(stage)) {
        std::unique_ptr<Clock> clock = std::make_unique<RealClock>();
        if (options.virtual_clock) clock = std::make_unique<VirtualClock>();
        return std::make_unique<EventLoop>(std::move(clock), driver_for(stage));
    }
    WorkerOptions workers{.threads = options.threads};
    if (options.virtual_clock)
        workers.clock = std::make_unique<SharedVirtualClock>(options.threads);
    if (stage == "global-queue") return std::make_unique<GlobalQueue>(std::move(workers));
    if (stage == "round-robin") return std::make_unique<RoundRobin>(std::move(workers));
    return std::make_unique<WorkStealing>(std::move(workers));
}

}  // namespace weft
