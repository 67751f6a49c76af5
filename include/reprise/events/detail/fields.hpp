#pragma once

#include <reprise/events/detail/signature.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

// Finds the fields of an aggregate. C++20 has no way but to spell out each count.
namespace reprise::detail {

template <std::size_t Index, class T>
struct FieldPointer {
    const T* pointer;
};

/// Each `T` is const, unless its field is mutable.
template <class Indices, class... T>
struct FieldPointers;
template <std::size_t... Index, class... T>
struct FieldPointers<std::index_sequence<Index...>, T...> : FieldPointer<Index, std::remove_const_t<T>>... {
    using Indices = std::index_sequence<Index...>;
    static constexpr bool any_mutable = !(std::is_const_v<T> && ...);
};

template <class... T>
constexpr auto point_at(T&... fields) {
    return FieldPointers<std::index_sequence_for<T...>, T...>{{REPRISE_ADDRESS_OF(fields)}...};
}

template <std::size_t Index, class T>
constexpr FieldPointer<Index, T> field_pointer(const FieldPointer<Index, T>& field) {
    return field;
}

/// What `field_pointers` gives for a struct with too many fields.
struct TooManyFields {};
/// What it gives if a field cannot be made from `{}`, so that the count would stop short of it.
struct UncountedFields {};

struct AnyField {
    template <class Field>
    operator Field() const;
};

// A struct has N fields if it takes N initialisers and no more. Empty braces fill a whole C array, where a value would
// fill one element.
// clang-format off
#define REPRISE_BRACES_1 {}
#define REPRISE_BRACES_2 REPRISE_BRACES_1, {}
#define REPRISE_BRACES_3 REPRISE_BRACES_2, {}
#define REPRISE_BRACES_4 REPRISE_BRACES_3, {}
#define REPRISE_BRACES_5 REPRISE_BRACES_4, {}
#define REPRISE_BRACES_6 REPRISE_BRACES_5, {}
#define REPRISE_BRACES_7 REPRISE_BRACES_6, {}
#define REPRISE_BRACES_8 REPRISE_BRACES_7, {}
#define REPRISE_BRACES_9 REPRISE_BRACES_8, {}
#define REPRISE_BRACES_10 REPRISE_BRACES_9, {}
#define REPRISE_BRACES_11 REPRISE_BRACES_10, {}
#define REPRISE_BRACES_12 REPRISE_BRACES_11, {}
#define REPRISE_BRACES_13 REPRISE_BRACES_12, {}
#define REPRISE_BRACES_14 REPRISE_BRACES_13, {}
#define REPRISE_BRACES_15 REPRISE_BRACES_14, {}
#define REPRISE_BRACES_16 REPRISE_BRACES_15, {}
#define REPRISE_BRACES_17 REPRISE_BRACES_16, {}
#define REPRISE_BRACES_18 REPRISE_BRACES_17, {}
#define REPRISE_BRACES_19 REPRISE_BRACES_18, {}
#define REPRISE_BRACES_20 REPRISE_BRACES_19, {}
#define REPRISE_BRACES_21 REPRISE_BRACES_20, {}
#define REPRISE_BRACES_22 REPRISE_BRACES_21, {}
#define REPRISE_BRACES_23 REPRISE_BRACES_22, {}
#define REPRISE_BRACES_24 REPRISE_BRACES_23, {}
#define REPRISE_BRACES_25 REPRISE_BRACES_24, {}
#define REPRISE_BRACES_26 REPRISE_BRACES_25, {}
#define REPRISE_BRACES_27 REPRISE_BRACES_26, {}
#define REPRISE_BRACES_28 REPRISE_BRACES_27, {}
#define REPRISE_BRACES_29 REPRISE_BRACES_28, {}
#define REPRISE_BRACES_30 REPRISE_BRACES_29, {}
#define REPRISE_BRACES_31 REPRISE_BRACES_30, {}
#define REPRISE_BRACES_32 REPRISE_BRACES_31, {}
#define REPRISE_BRACES_33 REPRISE_BRACES_32, {}
#define REPRISE_FIELDS(count, one_more, ...) \
    else if constexpr (!requires { T{REPRISE_BRACES_##one_more}; }) { \
        if constexpr (requires { T{REPRISE_BRACES_##count, AnyField{}}; }) { \
            return UncountedFields{}; \
        } else { \
            const auto& [__VA_ARGS__] = value; \
            return point_at(__VA_ARGS__); \
        } \
    }

template <class T>
constexpr auto field_pointers([[maybe_unused]] const T& value) {
    if constexpr (std::is_empty_v<T>) return point_at();
    else if constexpr (!requires { T{REPRISE_BRACES_1}; }) return UncountedFields{};
    REPRISE_FIELDS(1, 2, a)
    REPRISE_FIELDS(2, 3, a, b)
    REPRISE_FIELDS(3, 4, a, b, c)
    REPRISE_FIELDS(4, 5, a, b, c, d)
    REPRISE_FIELDS(5, 6, a, b, c, d, e)
    REPRISE_FIELDS(6, 7, a, b, c, d, e, f)
    REPRISE_FIELDS(7, 8, a, b, c, d, e, f, g)
    REPRISE_FIELDS(8, 9, a, b, c, d, e, f, g, h)
    REPRISE_FIELDS(9, 10, a, b, c, d, e, f, g, h, i)
    REPRISE_FIELDS(10, 11, a, b, c, d, e, f, g, h, i, j)
    REPRISE_FIELDS(11, 12, a, b, c, d, e, f, g, h, i, j, k)
    REPRISE_FIELDS(12, 13, a, b, c, d, e, f, g, h, i, j, k, l)
    REPRISE_FIELDS(13, 14, a, b, c, d, e, f, g, h, i, j, k, l, m)
    REPRISE_FIELDS(14, 15, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    REPRISE_FIELDS(15, 16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    REPRISE_FIELDS(16, 17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    REPRISE_FIELDS(17, 18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    REPRISE_FIELDS(18, 19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    REPRISE_FIELDS(19, 20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    REPRISE_FIELDS(20, 21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    REPRISE_FIELDS(21, 22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    REPRISE_FIELDS(22, 23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    REPRISE_FIELDS(23, 24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    REPRISE_FIELDS(24, 25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
    REPRISE_FIELDS(25, 26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
    REPRISE_FIELDS(26, 27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
    REPRISE_FIELDS(27, 28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa)
    REPRISE_FIELDS(28, 29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   aa, ab)
    REPRISE_FIELDS(29, 30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   aa, ab, ac)
    REPRISE_FIELDS(30, 31, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   aa, ab, ac, ad)
    REPRISE_FIELDS(31, 32, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   aa, ab, ac, ad, ae)
    REPRISE_FIELDS(32, 33, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
                   aa, ab, ac, ad, ae, af)
    else return TooManyFields{};
}

#undef REPRISE_FIELDS
// clang-format on

/// Gives the fields of a `T` constant addresses, without making one.
template <class T>
union Unmade {
    char nothing = 0;
    T value;
    constexpr Unmade() {}
    constexpr ~Unmade() {}
};
template <class T>
inline constinit Unmade<T> unmade{};

} // namespace reprise::detail
