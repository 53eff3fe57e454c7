#include <weft/runtime.hpp>

#include <fmt/format.h>

#include <weft/errors.hpp>

namespace weft {

Runtime::Runtime(std::unique_ptr<Clock> clock, bool loops_share_work)
    : clock_(std::move(clock)), loops_share_work_(loops_share_work) {
    gate_->runtime = this;
}

void Runtime::add_loop(std::unique_ptr<Driver> driver, ReadyQueue& ready) {
    const int index = static_cast<int>(loops_.size());
    loops_.push_back(std::make_unique<Loop>(*this, index, std::move(driver), ready));
}

void Runtime::check_can_run() const {
    if (this_loop != nullptr) {
        throw Misuse("run was called inside run: await the coroutine, or spawn it, instead");
    }
    if (gate_->runtime == nullptr) throw Misuse("this runtime has already run: make a new one");
}

void Runtime::run() {
    check_can_run();
    run_loops();
    close();
    if (reported_.is_set()) throw UnheardError(first_report_);
}

void Runtime::close() {
    {
        const std::lock_guard guard(gate_->mutex);
        gate_->runtime = nullptr;
    }
    const TraceScope untraced(nullptr);
    for (const auto& loop : loops_) loop->discard_leftovers();
}

void Runtime::report(const std::exception_ptr& error, const std::string& source) noexcept {
    if (on_error) return on_error(error, source);
    std::string message = print_unheard(error, source);
    if (reported_.claim()) first_report_ = std::move(message);
}

std::string print_unheard(const std::exception_ptr& error, const std::string& source) {
    std::string message =
        fmt::format("{} failed, and nobody awaited it: {}", source, describe(error));
    fmt::print(stderr, "weft: {}\n", message);
    return message;
}

}  // namespace weft
