#pragma once

#include <reprise/world/detail/locator.hpp>

#include <memory_resource>

// The engine's side of the dirty flags that lie before each column and each struct of state; see `Locator`.
namespace reprise::detail {

inline constexpr std::size_t flags_size = -Locator::tick_flags;

/// The dirty flags of one page of a column, or of a struct of state.
class DirtyFlags {
public:
    explicit DirtyFlags(void* start, std::size_t page = 0)
        : in_tick_((static_cast<DirtyFlag*>(start) + Locator::tick_flags)[page]),
          external_((static_cast<DirtyFlag*>(start) + Locator::external_flags)[page]) {}

    /// For a write that the engine makes at once.
    void touch() const { in_tick_ = DirtyFlag::dirty; }
    /// Whether it may differ from what was last captured or restored.
    bool dirty() const { return in_tick_ == DirtyFlag::dirty || external_ == DirtyFlag::dirty; }
    /// Whether it may have been written since it was last restored.
    bool written() const { return in_tick_ != DirtyFlag::clean || external_ != DirtyFlag::clean; }

    void note_capture() const {
        if (in_tick_ == DirtyFlag::dirty) in_tick_ = DirtyFlag::captured;
    }
    void note_restore() const { in_tick_ = external_ = DirtyFlag::clean; }

private:
    DirtyFlag& in_tick_;
    DirtyFlag& external_;
};

/// Allocates with dirty flags before each value, which say that it is dirty.
class TrackedMemory final : public std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* value, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace reprise::detail
