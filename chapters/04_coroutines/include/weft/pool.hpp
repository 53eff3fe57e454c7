// Where frames get their memory. Read it as new and delete; chapter 15 explains it.
//
// Each thread keeps a list of free blocks for each size, so taking or freeing one needs no lock.
// Full lists go to a depot that all threads share, since one thread may free what another took.
#pragma once

#include <array>
#include <cstddef>
#include <new>

namespace weft {
namespace pool {

// Sanitizers can only watch memory that comes from the system's allocator.
#ifdef WEFT_SANITIZED
inline constexpr std::size_t largest = 0;
#else
inline constexpr std::size_t largest = 1024;
#endif
inline constexpr std::size_t step = 8;
inline constexpr std::size_t size_classes = largest / step + 1;

struct Block {
    Block* next;
};

struct FreeList {
    Block* first = nullptr;
    std::size_t room = 0;  // how many more blocks it may take
};

inline constinit thread_local std::array<FreeList, size_classes> free_lists;

constexpr std::size_t class_of(std::size_t size) {
    return (size + step - 1) / step;
}

[[gnu::cold]] void refill(std::size_t size_class);
[[gnu::cold]] void make_room(std::size_t size_class) noexcept;

// Once these are inlined the size is a constant, and each is a handful of instructions.
[[gnu::always_inline]] inline void* allocate(std::size_t size) {
    if (size > largest) return ::operator new(size);
    FreeList& list = free_lists[class_of(size)];
    if (list.first == nullptr) refill(class_of(size));
    Block* block = list.first;
    list = {block->next, list.room + 1};
    __builtin_prefetch(list.first, 1);
    return block;
}

[[gnu::always_inline]] inline void free(void* memory, std::size_t size) noexcept {
    if (size > largest) return ::operator delete(memory);
    FreeList& list = free_lists[class_of(size)];
    if (list.room == 0) make_room(class_of(size));
    list = {new (memory) Block{list.first}, list.room - 1};
}

// For a standard container.
template <class T>
struct Allocator {
    using value_type = T;
    T* allocate(std::size_t count) { return static_cast<T*>(pool::allocate(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept {
        pool::free(memory, count * sizeof(T));
    }
    friend bool operator==(Allocator, Allocator) = default;
};

}  // namespace pool

// Asks for so many cache lines from `address` on. It reads nothing, so any address will do.
template <int lines>
void prefetch(const void* address) {
    for (int line = 0; line < lines; ++line) {
        __builtin_prefetch(static_cast<const char*>(address) + std::ptrdiff_t{64} * line);
    }
}

// Objects of a class derived from this come from the pool. In a promise, it places the frame.
struct Pooled {
    [[gnu::always_inline]] static void* operator new(std::size_t size) {
        return pool::allocate(size);
    }
    [[gnu::always_inline]] static void operator delete(void* memory, std::size_t size) noexcept {
        pool::free(memory, size);
    }
};

}  // namespace weft
