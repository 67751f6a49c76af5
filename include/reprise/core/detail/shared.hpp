#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace reprise::detail {

/// What the copies of a `Shared` point to. It changes only while it has a single owner.
struct SharedValue {
    const void* value = nullptr;
    mutable std::atomic<std::uint64_t> hash{0}; ///< 0 until it is first needed
};

/// A `Shared` of any type.
struct AnyShared {
    std::shared_ptr<const SharedValue> node; ///< null for the default value
};

/// A large part of the state that seldom changes, copied on write. A snapshot keeps the pointer and a restore puts it
/// back, so while it is unchanged it costs nothing to hash, keep or restore. A save holds it once, however many
/// checkpoints share it.
///
/// In a world, a `Cache` in `T` is kept and put back along with it, and only a file loses it.
template <class T>
class Shared : AnyShared {
public:
    using SharedType = T;

    Shared() = default;
    explicit Shared(T value) : AnyShared{std::make_shared<Node>(std::move(value))} {}

    const T& operator*() const { return *static_cast<const T*>((node ? *node : default_node()).value); }
    const T* operator->() const { return &**this; }

    /// The value, to write to at once: the reference must not outlive the next copy or snapshot.
    T& edit() {
        if (node.use_count() != 1) *this = Shared{**this};
        node->hash.store(0, std::memory_order_relaxed);
        return const_cast<T&>(**this);
    }
    /// The same, for a caller that sets all of it, so that a value which others share need not be copied.
    T& overwrite() {
        if (node.use_count() != 1) *this = Shared{T{}};
        return edit();
    }

    /// True if both are copies of one value. Values that were made apart may be equal all the same.
    bool is(const Shared& other) const { return node == other.node; }

    friend bool operator==(const Shared& a, const Shared& b) { return a.is(b) || *a == *b; }

    static const SharedValue& default_node() {
        static const Node none{T{}};
        return none;
    }

private:
    struct Node : SharedValue {
        explicit Node(T from) : held(std::move(from)) { value = &held; }
        T held;
    };
};

} // namespace reprise::detail
