// Group commit: lets any number of tasks add to a RecordFile, and share the cost of its syncs.
//
// Records gather in the open batch. The task that opened it is its leader: it waits for the disk to
// be free, closes the batch and commits it. The others only wait to hear how that went.
#pragma once

#include <weft/promise.hpp>
#include <weft/record_file.hpp>
#include <weft/semaphore.hpp>

namespace weft {

class Journal {
public:
    // Past this size a batch takes no more, so that growing it never copies much.
    static constexpr std::size_t full_batch = std::size_t{1} << 20;

    explicit Journal(RecordFile& file) : file_(file) {}

    // Says whether the records are on the disk. Once begun, it runs to its end even if cancelled.
    Coro<bool> append(std::string_view records, std::size_t count = 1);

private:
    struct Batch {
        std::string records;
        std::size_t count = 0;
        bool stored = false;
        Promise<> done;
    };

    Coro<> lead(Batch& batch);
    void close(const Batch& batch);

    RecordFile& file_;
    Mutex disk_;       // held across a commit
    std::mutex lock_;  // guards the open batch; never held across a co_await
    std::shared_ptr<Batch> open_;
};

}  // namespace weft
