// A binary heap, earliest first, in which each item knows its place and so can leave early.
#pragma once

#include <cstdint>
#include <vector>

namespace weft {

class HeapIndex {
    template <class T>
    friend class IndexedHeap;

    std::uint32_t heap_index_ = 0;
};

// T derives from HeapIndex, and T::earlier(a, b) gives the order. The heap owns no item.
template <class T>
class IndexedHeap {
public:
    [[nodiscard]] T* first() const { return items_.empty() ? nullptr : items_.front(); }

    void push(T& item) {
        items_.push_back(&item);
        settle(item, items_.size() - 1);
    }

    void erase(T& item) {
        T& last = *items_.back();
        items_.pop_back();
        if (&last != &item) replace(item, last);
    }

    void replace(T& leaving, T& coming) { settle(coming, leaving.heap_index_); }

private:
    // Moves the hole up or down to where `item` is after its parent and before its children.
    void settle(T& item, std::size_t hole) {
        while (hole > 0 && T::earlier(item, *items_[(hole - 1) / 2])) {
            put(*items_[(hole - 1) / 2], hole);
            hole = (hole - 1) / 2;
        }
        for (std::size_t child = 2 * hole + 1; child < items_.size(); child = 2 * hole + 1) {
            if (child + 1 < items_.size() && T::earlier(*items_[child + 1], *items_[child]))
                ++child;
            if (!T::earlier(*items_[child], item)) break;
            put(*items_[child], hole);
            hole = child;
        }
        put(item, hole);
    }

    void put(T& item, std::size_t index) {
        items_[index] = &item;
        item.heap_index_ = static_cast<std::uint32_t>(index);
    }

    std::vector<T*> items_;
};

}  // namespace weft
