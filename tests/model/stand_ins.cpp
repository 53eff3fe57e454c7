// What the checked runtime links to in place of the parts that are not checked.

#include <cstring>

#include <weft/function_name.hpp>
#include <weft/hang_report.hpp>
#include <weft/offer_deque.hpp>
#include <weft/task_record.hpp>
#include <weft/trampoline.hpp>
#include <weft/uring_driver.hpp>

#include "checker.hpp"

namespace weft {

OriginId id_of(Origin /*origin*/) {
    return {};
}
Origin origin_of(OriginId /*id*/) {
    return {};
}
std::string function_name(std::string_view /*name*/) {
    return "a task";
}

std::string describe_tasks(const std::vector<Sighting>& /*tasks*/) {
    return "";
}
ListedRun::ListedRun(LookAtTasks look) : look_(std::move(look)) {}
ListedRun::~ListedRun() = default;

// With WEFT_SANITIZED, no block comes from the pool.
void pool::refill(std::size_t /*size_class*/) {}
void pool::make_room(std::size_t /*size_class*/) noexcept {}

std::unique_ptr<Driver> make_best_driver() {
    return std::make_unique<SleepDriver>();
}

namespace {

struct ThreadLocals {
    static ThreadLocals now() { return {this_loop, running, next_frame, offers}; }
    void install() const {
        this_loop = loop;
        running = task;
        next_frame = frame;
        offers = forks;
    }

    Loop* loop;
    Running task;
    std::coroutine_handle<> frame;
    OfferDeque* forks;
};

}  // namespace
}  // namespace weft

model::OwnThreadLocals::OwnThreadLocals() {
    static_assert(sizeof saved_ >= sizeof(weft::ThreadLocals));
    const auto own = weft::ThreadLocals::now();
    std::memcpy(saved_, &own, sizeof own);
}

model::OwnThreadLocals::~OwnThreadLocals() {
    weft::ThreadLocals own{};
    std::memcpy(static_cast<void*>(&own), saved_, sizeof own);
    own.install();
}

void model::OwnThreadLocals::reset() {
    weft::ThreadLocals{}.install();
}
