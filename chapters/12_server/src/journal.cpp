#include <weft/journal.hpp>

#include <weft/shield.hpp>
#include <weft/sleep.hpp>

namespace weft {

Coro<bool> Journal::append(std::string_view records, std::size_t count) {
    std::unique_lock guard(lock_);
    const bool leads = !open_ || open_->records.size() >= full_batch;
    if (leads) open_ = std::make_shared<Batch>();
    const std::shared_ptr<Batch> batch = open_;
    batch->records += records;
    batch->count += count;
    guard.unlock();

    if (leads) {
        co_await shield(lead(*batch));
    } else {
        co_await shield(batch->done.future());
    }
    co_return batch->stored;
}

Coro<> Journal::lead(Batch& batch) {
    // exercise 12.3
    const Permit turn = co_await disk_.lock();  // the batch fills while the one before it is synced
    co_await yield();                           // tasks that are ready now can still join
    close(batch);
    batch.stored = co_await file_.commit(batch.records, batch.count);
    batch.done.set_value();
    // exercise end
}

// Whoever comes next opens a new batch.
void Journal::close(const Batch& batch) {
    const std::lock_guard guard(lock_);
    if (open_.get() == &batch) open_.reset();
}

}  // namespace weft
