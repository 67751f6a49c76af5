#pragma once

// Including this replaces the test program's operator new and delete with ones that count.
#include <cstdlib>
#include <new>

namespace reprise::test {

inline thread_local long allocations_so_far = 0;
inline thread_local long frees_so_far = 0;

/// How often `action` calls operator new on this thread.
template <class F>
long allocations_in(F&& action) {
    const long before = allocations_so_far;
    action();
    return allocations_so_far - before;
}

} // namespace reprise::test

// They are weak so that several files of one program can include them.
[[gnu::weak]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++reprise::test::allocations_so_far;
    return std::malloc(size > 0 ? size : 1);
}

[[gnu::weak]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

[[gnu::weak]] void operator delete(void* memory) noexcept {
    if (memory) ++reprise::test::frees_so_far;
    std::free(memory);
}

[[gnu::weak]] void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
