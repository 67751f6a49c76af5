#pragma once

#include <reprise/core/detail/type_info.hpp>
#include <reprise/events/detail/compiler.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>

// Working with values whose type is known only at run time.
namespace reprise::detail {

inline void* advanced(void* value, std::size_t bytes) { return static_cast<std::byte*>(value) + bytes; }
inline const void* advanced(const void* value, std::size_t bytes) {
    return static_cast<const std::byte*>(value) + bytes;
}

/// Copies from `Half` to twice that many bytes, with two moves that may overlap.
template <std::size_t Half>
REPRISE_INLINE void copy_ends(void* to, const void* from, std::size_t size) {
    std::memcpy(to, from, Half);
    std::memcpy(advanced(to, size - Half), advanced(from, size - Half), Half);
}

/// As `memcpy`. Most values are too short to be worth a call.
REPRISE_INLINE void copy_bytes(void* to, const void* from, std::size_t size) {
    if (size - 4 <= 4) return copy_ends<4>(to, from, size);
    if (size - 8 <= 8) return copy_ends<8>(to, from, size);
    if (size - 16 <= 16) return copy_ends<16>(to, from, size);
    size == 1 ? std::memcpy(to, from, 1) : std::memcpy(to, from, size);
}

/// Makes a value at `at` by moving from `from`, which stays alive.
inline void move_construct(const TypeInfo& type, void* at, void* from) {
    if (type.move_construct) {
        type.move_construct(at, from);
    } else {
        copy_bytes(at, from, type.size);
    }
}

inline void destroy(const TypeInfo& type, void* value) {
    if (type.destroy) type.destroy(value);
}

/// The value of an integer or an enum. A `uint64` above the signed range wraps, and wraps back in `set_integer`.
std::int64_t get_integer(const TypeInfo& type, const void* value);
void set_integer(const TypeInfo& type, void* value, std::int64_t number);

/// Whether these enumerators are bits that combine: each is 0, one bit or made of the others, and one is 4 or more.
template <class Enumerators>
bool are_flags(const Enumerators& enumerators) {
    std::uint64_t bits = 0, all = 0;
    int single = 0, combined = 0;
    for (const auto& one : enumerators) {
        const auto value = static_cast<std::uint64_t>(one.value);
        if (std::has_single_bit(value)) bits |= value;
        if (value != 0) ++(std::has_single_bit(value) ? single : combined);
        all |= value;
    }
    // An enum that just counts has its 3.
    const bool counts =
        std::ranges::count_if(enumerators, [](const auto& one) { return one.value >= 1 && one.value <= 4; }) == 4;
    return bits >= 4 && all == bits && combined < single && !counts;
}

/// Calls `visit(type, part)` for each field, key, entry or choice that lies directly in a value. A proxy has none.
void each_part(const TypeInfo& type, const void* value, FunctionRef<void(const TypeInfo&, const void*)> visit);

/// How many lists, maps, optionals and variants may lie inside each other in a game's state.
inline constexpr int max_state_depth = 2000;
[[noreturn]] void fail_too_deep(const TypeInfo& type);

/// Owns one value of any described type, or nothing.
class AnyValue {
public:
    AnyValue() = default;
    /// Moves from `source`, or makes the type's default value if that is null.
    explicit AnyValue(const TypeInfo& type, void* source = nullptr,
                      std::pmr::memory_resource* memory = std::pmr::new_delete_resource());
    AnyValue(AnyValue&& other) noexcept;
    AnyValue& operator=(AnyValue&& other) noexcept;
    ~AnyValue();

    explicit operator bool() const { return value_ != nullptr; }
    const TypeInfo& type() const { return *type_; }
    void* get() const { return value_; }

private:
    const TypeInfo* type_ = nullptr;
    void* value_ = nullptr;
    std::pmr::memory_resource* memory_ = nullptr;
};

} // namespace reprise::detail
