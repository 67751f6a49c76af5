#pragma once

#include <reprise/events/detail/compiler.hpp>
#include <reprise/events/detail/sort_list.hpp>

#include <cstddef>
#include <cstdint>
#include <new>

namespace reprise::detail::events {

/// Every block starts at a multiple of this.
inline constexpr std::size_t granule = 8;

constexpr std::size_t round_up(std::size_t size, std::size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

/// The bytes that hold a `T` wherever in a block they start.
template <class T>
inline constexpr std::size_t room_for =
    round_up(sizeof(T), granule) + (alignof(T) > granule ? alignof(T) - granule : 0);

/// The first address from `place` on that is a multiple of `alignment`.
inline std::byte* align(std::byte* place, std::size_t alignment) {
    return place + (-reinterpret_cast<std::uintptr_t>(place) & (alignment - 1));
}

/// Where the `T` lies in `room_for<T>` bytes at `place`.
template <class T>
REPRISE_INLINE std::byte* place_of(std::byte* place) {
    return alignof(T) > granule ? align(place, alignof(T)) : place;
}

/// All the memory of one queue: blocks cut from a buffer or from slabs of the heap, and reused by size.
/// Free neighbours are joined only when nothing else will serve, which keeps the usual case to a push or a pop.
class Memory {
public:
    /// The largest block that has a free list.
    static constexpr std::size_t largest_listed = 4096 + 64;

    /// Takes up to `cap` bytes from the heap, as they are needed.
    explicit Memory(std::size_t cap) : cap_(cap), heap_(&heap) {}

    /// Never refers to the heap, so a program that has none still links.
    Memory(std::byte* buffer, std::size_t size) {
        if (size < granule + sizeof(Run)) return;
        std::byte* start = align(buffer, granule);
        total_ = (size - static_cast<std::size_t>(start - buffer)) & ~(granule - 1);
        runs_ = new (start) Run{nullptr, total_};
    }

    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    ~Memory() {
        while (Run* slab = slabs_) {
            slabs_ = slab->next;
            heap_->give_back(slab);
        }
    }

    /// The size of the block that serves a request. Large ones are 64 bytes over a power of two, so that their starts
    /// do not all compete for the same lines of the cache.
    static constexpr std::size_t block_size(std::size_t wanted) {
        if (wanted <= sizeof(Run)) return sizeof(Run);
        if (wanted <= largest_exact || wanted > largest_listed) return round_up(wanted, granule);
        std::size_t power = largest_exact;
        while (power + 64 < wanted) power *= 2;
        return power + 64;
    }

    /// Null if there is no room. `size` comes from `block_size`.
    REPRISE_INLINE void* allocate(std::size_t size) {
        if (REPRISE_UNLIKELY(size > largest_listed)) return cut(size);
        Run*& list = free_[list_for(size)];
        Run* block = list;
        if (REPRISE_UNLIKELY(!block)) return cut(size);
        list = block->next;
        return block;
    }

    REPRISE_INLINE void release(void* block, std::size_t size) {
        REPRISE_ASSERT(block && size == block_size(size));
        Run*& list = REPRISE_LIKELY(size <= largest_exact) || size <= largest_listed ? free_[list_for(size)] : runs_;
        list = new (block) Run{list, size};
    }

    /// Lengthens an array of plain items until it has `index`; new items are zeroed. False if there is no room.
    template <class Item>
    bool extend(Item*& items, std::uint32_t& count, std::uint32_t index) {
        if (index < count) return true;
        if (index >= SIZE_MAX / 4 / sizeof(Item) || index >= UINT32_MAX / 2) return false;
        const std::uint32_t new_count = index < 2 * count ? 2 * count : index + 1;
        auto* moved = static_cast<Item*>(allocate(block_size(new_count * sizeof(Item))));
        if (!moved) return false;
        for (std::uint32_t i = 0; i < new_count; ++i) new (moved + i) Item(i < count ? items[i] : Item{});
        if (items) release(static_cast<void*>(items), block_size(count * sizeof(Item)));
        items = moved;
        count = new_count;
        return true;
    }

    /// The bytes held, used or not.
    std::size_t total() const { return total_; }

private:
    /// A range of free memory, or the head of a slab.
    struct Run {
        Run* next;
        std::size_t size;
    };

    struct Heap {
        void* (*take)(std::size_t);
        void (*give_back)(void*);
    };

    static void* take_from_heap(std::size_t size) { return ::operator new(size, std::nothrow); }
    static void give_back_to_heap(void* slab) { ::operator delete(slab); }
    static constexpr Heap heap{&take_from_heap, &give_back_to_heap};

    static constexpr std::size_t largest_exact = 128;
    static constexpr std::size_t smallest_slab = 32768;

    static constexpr std::size_t list_for(std::size_t size) {
        if (REPRISE_LIKELY(size <= largest_exact)) return size / granule - 1;
        std::size_t list = largest_exact / granule;
        for (std::size_t rest = size / (2 * largest_exact); rest != 0; rest /= 2) ++list;
        return list;
    }

    /// What is left of a run must be able to say that it is free.
    static bool serves(const Run& run, std::size_t size) { return run.size == size || run.size >= size + sizeof(Run); }

    REPRISE_NOINLINE void* cut(std::size_t size) {
        if (void* block = cut_from_runs(size)) return block;
        // Joining is slow, so grow as well unless it has freed enough to last.
        if (join_free_blocks(size) <= total_ / 8) grow(size);
        return cut_from_runs(size);
    }

    void* cut_from_runs(std::size_t size) {
        while (Run* run = runs_) {
            runs_ = run->next;
            if (serves(*run, size)) {
                auto* block = reinterpret_cast<std::byte*>(run);
                if (run->size > size) runs_ = new (block + size) Run{runs_, run->size - size};
                return block;
            }
            run->next = scraps_;
            scraps_ = run;
        }
        return nullptr;
    }

    /// Turns all free memory into runs, each as long as can be. Returns the bytes in those that serve `size`.
    std::size_t join_free_blocks(std::size_t size) {
        Run* all = nullptr;
        std::size_t count = 0;
        const auto gather = [&](Run*& list) {
            for (; Run* run = list; ++count) {
                list = run->next;
                run->next = all;
                all = run;
            }
        };
        gather(scraps_);
        for (Run*& list : free_) gather(list);

        const auto address = [](const Run* run) { return reinterpret_cast<std::uintptr_t>(run); };
        runs_ = take_sorted<&Run::next>(all, count, [&](Run* a, Run* b) { return address(a) < address(b); });
        std::size_t usable = 0;
        for (Run* run = runs_; run; run = run->next) {
            while (run->next && address(run) + run->size == address(run->next)) {
                run->size += run->next->size;
                run->next = run->next->next;
            }
            if (serves(*run, size)) usable += run->size;
        }
        return usable;
    }

    void grow(std::size_t size) {
        if (!heap_) return;
        const std::size_t least = size + 2 * sizeof(Run);
        const std::size_t allowed = (cap_ - total_) & ~(granule - 1);
        if (least > allowed) return;
        std::size_t bytes = least + (total_ > smallest_slab ? total_ : smallest_slab);
        if (bytes > allowed) bytes = allowed;
        void* slab = heap_->take(bytes);
        if (!slab) return;
        slabs_ = new (slab) Run{slabs_, bytes};
        runs_ = new (slabs_ + 1) Run{runs_, bytes - sizeof(Run)};
        total_ += bytes;
    }

    Run* free_[22] = {};
    Run* runs_ = nullptr;
    Run* scraps_ = nullptr; ///< Runs that were too short when last tried.
    Run* slabs_ = nullptr;
    std::size_t total_ = 0;
    std::size_t cap_ = 0;
    const Heap* heap_ = nullptr;
};

} // namespace reprise::detail::events
