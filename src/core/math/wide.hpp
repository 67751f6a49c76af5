#pragma once

#include <reprise/events/detail/compiler.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

// The arithmetic under our maths functions. It uses only + - * / and the square root, which IEEE 754 fixes to the bit.
//
// Each function is written once, for a number type `T`. With `Wide` it is good to about 90 bits, so that its result
// rounds to the nearest double. With `double` it is good to 42 bits, which nearly always decides the nearest float.
namespace reprise::detail::math {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A double-double: the sum of two doubles, of which `high` is the one nearest to that sum.
struct Wide {
    double high = 0, low = 0;

    constexpr Wide(double first = 0, double second = 0) : high(first), low(second) {}
};

/// `a` must be zero or the larger.
REPRISE_INLINE constexpr Wide ordered_sum(double a, double b) {
    const double sum = a + b;
    return {sum, b - (sum - a)};
}

REPRISE_INLINE constexpr Wide exact_sum(double a, double b) {
    const double sum = a + b, from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The sum rounded to odd: if it is inexact its last bit is set, so that a later, coarser rounding is still right.
inline double odd_sum(double a, double b) {
    const Wide sum = exact_sum(a, b);
    const auto bits = std::bit_cast<std::uint64_t>(sum.high);
    if (sum.low == 0 || bits % 2 == 1) return sum.high;
    return std::bit_cast<double>((sum.low > 0) == (sum.high > 0) ? bits + 1 : bits - 1);
}

/// Dekker's product, which needs no fused multiply-add. Both factors must be below 2^996.
REPRISE_INLINE constexpr Wide exact_product(double a, double b) {
    const double a_spread = a * (0x1p27 + 1), a_top = a_spread - (a_spread - a), a_rest = a - a_top;
    const double b_spread = b * (0x1p27 + 1), b_top = b_spread - (b_spread - b), b_rest = b - b_top;
    const double product = a * b;
    return {product, a_top * b_top - product + a_top * b_rest + a_rest * b_top + a_rest * b_rest};
}

REPRISE_INLINE constexpr Wide operator-(Wide a) { return {-a.high, -a.low}; }

REPRISE_INLINE constexpr Wide operator+(Wide a, Wide b) {
    const Wide sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

REPRISE_INLINE constexpr Wide operator-(Wide a, Wide b) { return a + -b; }

REPRISE_INLINE constexpr Wide operator*(Wide a, Wide b) {
    const Wide product = exact_product(a.high, b.high);
    return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr Wide operator/(Wide a, Wide b) {
    const double first = a.high / b.high;
    return ordered_sum(first, (a - b * first).high / b.high);
}

inline double square_root(double a) { return std::sqrt(a); }
inline Wide square_root(Wide a) {
    const double first = std::sqrt(a.high);
    return first == 0 ? a : ordered_sum(first, (a - exact_product(first, first)).high / (2 * first));
}

constexpr double rounded(double a) { return a; }
constexpr double rounded(Wide a) { return a.high; }

/// As much of `a` as a `T` holds.
template <class T>
constexpr T narrowed(Wide a) {
    if constexpr (std::is_same_v<T, Wide>) {
        return a;
    } else {
        return a.high;
    }
}

/// The nearest whole number, for magnitudes below 2^51.
constexpr double nearest_whole(double a) { return a + 0x1.8p52 - 0x1.8p52; }

/// From 2^-1022 to 2^1023.
constexpr double two_to(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// `exponent` may be from -2044 to 2046.
constexpr double times_two_to(double a, int exponent) {
    return a * two_to(exponent / 2) * two_to(exponent - exponent / 2);
}
constexpr Wide times_two_to(Wide a, int exponent) {
    return {times_two_to(a.high, exponent), times_two_to(a.low, exponent)};
}

/// The floor of the binary logarithm of a finite magnitude. For zero it is lower than for any other.
inline int exponent_of(double a) {
    const auto field = [](double of) { return static_cast<int>(std::bit_cast<std::uint64_t>(of) >> 52 & 0x7ff); };
    return field(a) != 0 ? field(a) - 1023 : field(a * 0x1p200) - 1223;
}

/// A positive `value` times two to the `exponent`, which may lie beyond the range of a double.
template <class T>
struct Scaled {
    T value;
    int exponent;
};

template <class T>
double rounded(Scaled<T> a) {
    const int exponent = std::clamp(a.exponent, -2000, 2000);
    const double result = times_two_to(rounded(a.value), exponent);
    if (result > std::numeric_limits<double>::min()) return result;
    // A subnormal has fewer bits. Adding the smallest normal number rounds once, and at the right place.
    const double smallest = two_to(-1022 - exponent);
    const Wide value = a.value, sum = exact_sum(smallest, value.high);
    return times_two_to(sum.high + odd_sum(sum.low, value.low) - smallest, exponent);
}

/// The coefficients of a power series.
template <int Terms>
struct Series {
    int rough_terms = 0; ///< how many the sum in doubles takes
    int wide_terms = 0;  ///< how many are so large that a wide sum must work on them in wide arithmetic
    std::array<Wide, Terms> terms{};
};

/// The series whose term `k` is `sign`^k / (`first` + `step` * k)!.
template <int Terms>
constexpr Series<Terms> factorial_series(int first, int step, double sign, int rough_terms, int wide_terms) {
    Series<Terms> series{rough_terms, wide_terms};
    Wide term = 1;
    for (int k = 0, factor = first; k < Terms; ++k) {
        series.terms[k] = term;
        for (int i = 0; i < step; ++i) term = term / ++factor;
        term = term * sign;
    }
    return series;
}

/// Horner's rule, unrolled, over the terms from `First` up to `End`.
template <const auto& Of, int First, int End, class T>
REPRISE_INLINE constexpr T sum_terms(T x) {
    if constexpr (First + 1 == End) {
        return Of.terms[First].high;
    } else if constexpr (std::is_same_v<T, Wide> && First >= Of.wide_terms) {
        return sum_terms<Of, First, End>(x.high);
    } else {
        return narrowed<T>(Of.terms[First]) + x * sum_terms<Of, First + 1, End>(x);
    }
}

template <const auto& Of, class T>
constexpr T sum_series(T x) {
    return sum_terms<Of, 0, std::is_same_v<T, Wide> ? static_cast<int>(Of.terms.size()) : Of.rough_terms>(x);
}

/// 1 + z/3 + z^2/5 + ..., for |z| up to 2^-12. Times x, it is atanh x if z is x^2, and atan x if z is -x^2.
inline constexpr auto odd_series = [] {
    Series<8> series{.rough_terms = 4, .wide_terms = 4};
    for (int k = 0; k < 8; ++k) series.terms[k] = Wide{1} / (2 * k + 1);
    return series;
}();

} // namespace reprise::detail::math
