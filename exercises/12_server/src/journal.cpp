#include <weft/todo.hpp>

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
    // Lead a batch (build)
    //
    // This task opened `batch`, and others add their records to it until you call `close(batch)`.
    // Commit it with `file_.commit(batch.records, batch.count)`, put the answer in `batch.stored`,
    // and wake the followers by setting the promise `batch.done`. Commits must not overlap: `disk_`
    // is a Mutex. Let as many records join as you can without leaving the disk idle. That includes
    // those of tasks which are ready to run at this moment.
    //
    //     ./weft check 12.3      ./weft hint 12.3
    weft::todo();
    // exercise end
}

// Whoever comes next opens a new batch.
void Journal::close(const Batch& batch) {
    const std::lock_guard guard(lock_);
    if (open_.get() == &batch) open_.reset();
}

}  // namespace weft
