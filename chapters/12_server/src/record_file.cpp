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
    co_await take_back();  // in case the last attempt at that failed too
    whole_up_to_ = disk_.size();
    co_await disk_.append(records);
    co_await disk_.sync();
    whole_up_to_.reset();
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
