// A heap for items that mostly come in a few streams, each of which is in order already.
//
// The items of one stream, or lane, wait in a chain, and only the head of each chain is in the heap
// proper. An item that does not fit at the end of its lane starts a new chain, so a poor choice of
// lane costs speed but never order.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <weft/indexed_heap.hpp>

namespace weft {

template <class T>
class ChainedHeap;

template <class T>
class HeapLink : public HeapIndex {
    friend class ChainedHeap<T>;

    std::uint8_t lane_ = 0;
    bool is_in_heap_ = false;
    T* before_ = nullptr;  // its neighbours in a chain
    T* after_ = nullptr;
};

// T derives from HeapLink<T>, and T::earlier(a, b) gives the order. An item is in at most one heap.
template <class T>
class ChainedHeap {
public:
    [[nodiscard]] T* first() const { return heads_.first(); }
    [[nodiscard]] bool contains(const T& item) const { return item.is_in_heap_; }

    void push(T& item, std::uint8_t lane) {
        item.lane_ = lane;
        item.is_in_heap_ = true;
        T* last = std::exchange(chain_ends_[lane], &item);
        if (last != nullptr && !T::earlier(item, *last)) {
            last->after_ = &item;
            item.before_ = last;
        } else {
            heads_.push(item);
        }
    }

    void erase(T& item) {
        T* before = std::exchange(item.before_, nullptr);
        T* after = std::exchange(item.after_, nullptr);
        item.is_in_heap_ = false;
        if (chain_ends_[item.lane_] == &item) chain_ends_[item.lane_] = before;
        if (after != nullptr) after->before_ = before;

        if (before != nullptr) {
            before->after_ = after;
        } else if (after != nullptr) {
            heads_.replace(item, *after);
        } else {
            heads_.erase(item);
        }
    }

private:
    IndexedHeap<T> heads_;
    std::array<T*, 256> chain_ends_{};  // for each lane, the item that was pushed last
};

}  // namespace weft
