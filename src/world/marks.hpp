#pragma once

#include <reprise/world/detail/locator.hpp>

#include <memory_resource>

// The engine's side of the marks that lie before each column and each struct of state; see `Locator`.
namespace reprise::detail {

inline constexpr std::size_t marks_size = -Locator::tick_marks;

/// The marks of one page of a column, or of a struct of state.
class Marks {
public:
    explicit Marks(void* start, std::size_t page = 0)
        : in_tick_((static_cast<Mark*>(start) + Locator::tick_marks)[page]),
          lent_((static_cast<Mark*>(start) + Locator::lent_marks)[page]) {}

    /// For a write that the engine makes at once.
    void touch() const { in_tick_ = Mark::dirty; }
    /// Whether it may differ from what was last captured or restored.
    bool dirty() const { return in_tick_ == Mark::dirty || lent_ == Mark::dirty; }
    /// Whether it may have been written since it was last restored.
    bool written() const { return in_tick_ != Mark::clean || lent_ != Mark::clean; }

    void note_capture() const {
        if (in_tick_ == Mark::dirty) in_tick_ = Mark::captured;
    }
    void note_restore() const { in_tick_ = lent_ = Mark::clean; }

private:
    Mark& in_tick_;
    Mark& lent_;
};

/// Allocates with marks before each value, which say that it is dirty.
class MarkedMemory final : public std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* value, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace reprise::detail
