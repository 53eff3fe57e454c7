#include <weft/todo.hpp>

#include <weft/record_file.hpp>

#include <system_error>

namespace weft {

Coro<bool> RecordFile::commit(std::string_view records, std::size_t count) {
    const bool stored = co_await succeeds(write_durably(records));
    if (stored) {
        totals_.records += count;
        ++totals_.syncs;
    } else {
        totals_.failed += count;
        co_await succeeds(take_back());
    }
    co_return stored;
}

Coro<> RecordFile::write_durably(std::string_view records) {
    // exercise 12.1
    // Whole and for good, or not at all (build)
    //
    // Put `records` on the disk, so that they would survive a power cut. `disk_` has `size()`, and
    // `append(bytes)` and `sync()` to await. Either may throw: let it. `commit`, above, then awaits
    // `take_back()`, which cuts the file back to `whole_up_to_` if that is set. So keep
    // `whole_up_to_` set for exactly as long as the file may end in something that is not stored.
    // `take_back` can fail too, and nothing may ever be added after a torn record.
    //
    //     ./weft check 12.1      ./weft hint 12.1
    weft::todo();
    // exercise end
}

Coro<> RecordFile::take_back() {
    if (!whole_up_to_) co_return;
    if (disk_.size() > *whole_up_to_) {
        co_await disk_.truncate(*whole_up_to_);
        co_await disk_.sync();
    }
    whole_up_to_.reset();
}

Coro<bool> RecordFile::succeeds(Coro<> step) {
    try {
        co_await step;
        co_return true;
    } catch (const std::exception& error) {
        on_failure(error.what());
        co_return false;
    }
}

}  // namespace weft
