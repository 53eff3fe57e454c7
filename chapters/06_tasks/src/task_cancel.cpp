// How a task is asked to stop. Chapter 07 explains it.
#include <weft/supervisor.hpp>

namespace weft {

bool TaskRecord::cancel() {
    if (done()) return false;
    trace(TraceKind::cancel, this);
    cancel_requested_.set();
    interrupt(/*force=*/false);
    return true;
}

bool TaskRecord::interrupt(bool force) {
    std::unique_lock guard(park_lock_);
    Wait* wait = entry_ != nullptr ? entry_->wait : nullptr;
    if (wait == nullptr || (shielded && !force) || !wait->abort()) return false;
    wait->aborted_ = true;
    entry_->wait = nullptr;
    guard.unlock();
    wait->wake();
    return true;
}

}  // namespace weft
