// A first-in, first-out list whose links are inside its items, so that joining it allocates
// nothing and leaving it takes no search. An item is in at most one list.
#pragma once

#include <utility>

namespace weft {

template <class T>
struct Link {
    [[nodiscard]] bool is_linked() const { return next != nullptr; }

    T* previous = nullptr;
    T* next = nullptr;
};

// T derives from Link<T>. The items form a ring, so the list itself is one pointer.
template <class T>
class List {
public:
    List() = default;
    List(List&& other) noexcept : first_(std::exchange(other.first_, nullptr)) {}

    [[nodiscard]] bool empty() const { return first_ == nullptr; }
    [[nodiscard]] T* first() const { return first_; }
    [[nodiscard]] T* after(const T& item) const {
        return item.next == first_ ? nullptr : item.next;
    }

    void push_back(T& item) {
        if (first_ == nullptr) first_ = item.previous = &item;
        item.previous = first_->previous;
        item.next = first_;
        item.previous->next = &item;
        first_->previous = &item;
    }

    void remove(T& item) {
        if (first_ == &item) first_ = after(item);
        item.previous->next = item.next;
        item.next->previous = item.previous;
        item.next = nullptr;
    }

    T* pop_front() {
        T* item = first_;
        if (item != nullptr) remove(*item);
        return item;
    }

private:
    T* first_ = nullptr;
};

}  // namespace weft
