// A file to which records are added whole and for good, or not at all.
#pragma once

#include <functional>
#include <optional>

#include <weft/disk.hpp>

namespace weft {

struct Totals {
    std::uint64_t records = 0;
    std::uint64_t syncs = 0;
    std::uint64_t failed = 0;  // records that were not stored
};

class RecordFile {
public:
    explicit RecordFile(Disk& disk) : disk_(disk) {}

    // Stores `count` records, and says whether they are on the disk. Calls must not overlap, and
    // must not be cancelled.
    Coro<bool> commit(std::string_view records, std::size_t count);

    [[nodiscard]] const Totals& totals() const { return totals_; }
    // Hears why a commit failed.
    std::function<void(const std::string& cause)> on_failure = [](const std::string&) {};

private:
    Coro<> write_durably(std::string_view records);
    Coro<> take_back();
    Coro<bool> succeeds(Coro<> step);

    Disk& disk_;
    std::optional<std::int64_t> whole_up_to_;  // set while a part of a record may follow that size
    Totals totals_;
};

}  // namespace weft
