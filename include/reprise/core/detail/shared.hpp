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

/// A large part of the state that seldom changes, copied on write. A snapshot keeps the pointer and a restore puts it
/// back, so while it is unchanged it costs nothing to hash, keep or restore. In a file it is a plain `T`.
///
/// `T` holds no `Cache`: a restore would not reset it.
template <class T>
class Shared {
public:
    using SharedType = T;

    Shared() = default;
    explicit Shared(T value) : node_(std::make_shared<Node>(std::move(value))) {}

    const T& operator*() const {
        static const T none{};
        return node_ ? *static_cast<const T*>(node_->value) : none;
    }
    const T* operator->() const { return &**this; }

    /// The value, to write to at once: the reference must not outlive the next copy or snapshot.
    T& edit() {
        if (node_.use_count() != 1) *this = Shared{**this};
        node_->hash.store(0, std::memory_order_relaxed);
        return const_cast<T&>(**this);
    }

    /// True if both are copies of one value. Values that were made apart may be equal all the same.
    bool is(const Shared& other) const { return node_ == other.node_; }

    friend bool operator==(const Shared& a, const Shared& b) { return a.is(b) || *a == *b; }

private:
    struct Node : SharedValue {
        explicit Node(T from) : held(std::move(from)) { value = &held; }
        T held;
    };

    std::shared_ptr<const SharedValue> node_; ///< the only member: the encoder reads it through the type's description
};

} // namespace reprise::detail
