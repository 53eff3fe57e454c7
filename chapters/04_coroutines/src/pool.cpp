#include <weft/pool.hpp>

#include <sys/mman.h>

#include <mutex>
#include <utility>
#include <vector>

#include <weft/sync.hpp>

namespace weft::pool {
namespace {

constexpr std::size_t batch = 128;  // blocks in a full list
constexpr std::size_t chunk = std::size_t{256} << 10;
constexpr FreeList empty_list{nullptr, batch};

// The lists that threads have given up, and the memory that has never been used.
class Depot {
public:
    void give(std::size_t size_class, FreeList list) {
        if (list.first == nullptr) return;
        const std::lock_guard guard(lock_);
        lists_[size_class].push_back(list);
    }

    FreeList take(std::size_t size_class) {
        const std::lock_guard guard(lock_);
        if (lists_[size_class].empty()) return empty_list;
        const FreeList list = lists_[size_class].back();
        lists_[size_class].pop_back();
        return list;
    }

    char* fresh_memory(std::size_t size) {
        const std::lock_guard guard(fresh_mutex_);
        if (fresh_left_ < size) {
            // MAP_POPULATE: one system call costs less than a page fault for each page.
            void* memory = mmap(nullptr, chunk, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
            if (memory == MAP_FAILED) throw std::bad_alloc();
            fresh_ = static_cast<char*>(memory);
            fresh_left_ = chunk;
        }
        fresh_left_ -= size;
        return std::exchange(fresh_, fresh_ + size);
    }

private:
    Lock lock_;
    std::array<std::vector<FreeList>, size_classes> lists_;
    std::mutex fresh_mutex_;
    char* fresh_ = nullptr;
    std::size_t fresh_left_ = 0;
};

Depot& depot() {
    static auto* const shared = new Depot;  // never destroyed: a static may free a frame at exit
    return *shared;
}

// One full list held back for each size, so that a thread which takes and frees around the edge
// of a list does not go to the depot each time.
constinit thread_local std::array<FreeList, size_classes> spares;

void give_all_back_when_this_thread_ends() {
    thread_local const struct Farewell {
        ~Farewell() {
            for (std::size_t size_class = 0; size_class < size_classes; ++size_class) {
                depot().give(size_class, std::exchange(free_lists[size_class], {}));
                depot().give(size_class, std::exchange(spares[size_class], {}));
            }
        }
    } farewell;
}

FreeList carve(std::size_t block_size) {
    char* memory = depot().fresh_memory(batch * block_size);
    Block* first = nullptr;
    for (std::size_t i = batch; i-- > 0;) first = new (memory + i * block_size) Block{first};
    return {first, 0};
}

}  // namespace

void refill(std::size_t size_class) {
    give_all_back_when_this_thread_ends();
    FreeList& list = free_lists[size_class];
    list = std::exchange(spares[size_class], {});
    if (list.first == nullptr) list = depot().take(size_class);
    if (list.first == nullptr) list = carve(size_class * step);
}

void make_room(std::size_t size_class) noexcept {
    give_all_back_when_this_thread_ends();
    depot().give(size_class, spares[size_class]);
    spares[size_class] = std::exchange(free_lists[size_class], empty_list);
}

}  // namespace weft::pool
