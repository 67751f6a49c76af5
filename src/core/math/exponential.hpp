#pragma once

#include "core/math/wide.hpp"

// Exponentials, logarithms, powers, roots and the hyperbolic functions. Special values follow Annex F of the C
// standard.
namespace reprise::detail::math {

inline constexpr Wide ln_2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
inline constexpr Wide ln_10{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

/// Below this, an odd function that starts as x rounds to x, and an even one that starts as 1 rounds to 1.
inline constexpr double negligible = 0x1p-27;

inline constexpr auto exp_series = factorial_series<10>(1, 1, 1, 6, 5);

/// e^x - 1, for |x| up to ln 2 / 128.
template <class T>
constexpr T small_expm1(T x) {
    return x * sum_series<exp_series>(x);
}

/// 2^(i/64).
inline constexpr auto exp_table = [] {
    const Wide half_step = small_expm1(ln_2 / 128), step = half_step * (half_step + 2);
    std::array<Wide, 64> table{1};
    for (std::size_t i = 1; i < table.size(); ++i) table[i] = table[i - 1] + table[i - 1] * step;
    return table;
}();

/// e^x, for |x| up to a few thousand.
template <class T>
Scaled<T> scaled_exp(T x) {
    constexpr Wide step = ln_2 / 64;
    const double steps = nearest_whole(rounded(x) * (1 / step.high));
    const auto whole = static_cast<int>(steps);
    const T coarse = narrowed<T>(exp_table[whole & 63]);
    return {coarse + coarse * small_expm1(x - narrowed<T>(step) * steps), whole >> 6};
}

/// e^x - 1, for |x| up to 600.
template <class T>
T expm1_of(T x) {
    if (std::abs(rounded(x)) < ln_2.high / 128) return small_expm1(x);
    const Scaled<T> power = scaled_exp(x);
    return times_two_to(power.value, power.exponent) - 1;
}

/// ln((1 + x) / (1 - x)), for |x| up to 1/64.
template <class T>
constexpr T log_of_ratio(T x) {
    return (x + x) * sum_series<odd_series>(x * x);
}

/// ln(i/64), from 48 on.
inline constexpr auto log_table = [] {
    std::array<Wide, 97> table{};
    for (int i = 65; i <= 96; ++i) table[i] = table[i - 1] + log_of_ratio(Wide{1} / (2 * i - 1));
    for (int i = 63; i >= 48; --i) table[i] = table[i + 1] - log_of_ratio(Wide{1} / (2 * i + 1));
    return table;
}();

/// ln x, for a positive and finite x.
template <class T>
T log_of(T x) {
    int exponent = exponent_of(rounded(x));
    // Around 1 the exponent must be 0, or its share would cancel against the table's.
    if (times_two_to(rounded(x), -exponent) >= 1.5) ++exponent;
    const T fraction = times_two_to(x, -exponent);
    const double index = nearest_whole(rounded(fraction) * 64), coarse = index / 64;
    const T fine = log_of_ratio((fraction - coarse) / (fraction + coarse));
    return narrowed<T>(ln_2) * exponent + narrowed<T>(log_table[static_cast<std::size_t>(index)]) + fine;
}

/// ln(1 + x), for a finite x above -1.
template <class T>
T log1p_of(T x) {
    return std::abs(rounded(x)) < 0x1p-7 ? log_of_ratio(x / (x + 2)) : log_of(x + 1);
}

template <class T>
double exp(double x) {
    if (!(std::abs(x) < 800)) return x < 0 ? 0 : x * infinity;
    return rounded(scaled_exp<T>(x));
}

template <class T>
double expm1(double x) {
    if (!(x < 100)) return exp<T>(x);
    if (x < -40) return -1;
    return std::abs(x) < 0x1p-54 ? x : rounded(expm1_of<T>(x));
}

/// The logarithm of a number that is not positive and finite.
inline double special_log(double x) {
    if (x == 0) return -infinity;
    return x > 0 ? x : not_a_number;
}

template <class T>
double log(double x) {
    return x > 0 && x < infinity ? rounded(log_of<T>(x)) : special_log(x);
}

template <class T>
double log2(double x) {
    constexpr Wide factor = 1 / ln_2;
    return x > 0 && x < infinity ? rounded(log_of<T>(x) * narrowed<T>(factor)) : special_log(x);
}

template <class T>
double log10(double x) {
    constexpr Wide factor = 1 / ln_10;
    return x > 0 && x < infinity ? rounded(log_of<T>(x) * narrowed<T>(factor)) : special_log(x);
}

template <class T>
double log1p(double x) {
    if (!(x > -1 && x < infinity)) return special_log(x + 1);
    return std::abs(x) < 0x1p-54 ? x : rounded(log1p_of<T>(x));
}

inline bool is_whole(double x) { return std::abs(x) >= 0x1p52 || std::abs(x) + 0x1p52 - 0x1p52 == std::abs(x); }
inline bool is_odd(double x) { return is_whole(x) && !is_whole(x / 2); }

/// By squaring, which is exact where the result lies halfway between two doubles, as 10^23 does.
template <class T>
double whole_power(double base, int power) {
    const int exponent = exponent_of(base);
    T square = times_two_to(base, -exponent), result = 1;
    for (int left = std::abs(power); left != 0; left /= 2) {
        if (left % 2 != 0) result = result * square;
        square = square * square;
    }
    return rounded(Scaled<T>{power < 0 ? 1 / result : result, exponent * power});
}

/// `base` is not negative, `power` is not zero, and neither is a NaN.
template <class T>
double positive_power(double base, double power) {
    if (base == 1) return 1;
    // A compiler may write these three out, so they must be just what it would write.
    if (power == 2) return base * base;
    if (power == -1) return 1 / base;
    if (power == 0.5) return std::sqrt(base);
    const double beyond_range = (base > 1) == (power > 0) ? infinity : 0;
    if (base == 0 || base == infinity) return beyond_range;
    if (std::abs(power) <= 64 && is_whole(power)) return whole_power<T>(base, static_cast<int>(power));
    const T logarithm = log_of<T>(base);
    return std::abs(rounded(logarithm) * power) < 800 ? rounded(scaled_exp(logarithm * power)) : beyond_range;
}

template <class T>
double pow(double base, double power) {
    if (power == 0 || base == 1) return 1;
    if (std::isnan(base) || std::isnan(power)) return not_a_number;
    if (base < 0 && base > -infinity && !is_whole(power)) return not_a_number;
    const double size = positive_power<T>(std::abs(base), power);
    return std::signbit(base) && is_odd(power) ? -size : size;
}

template <class T>
double exp2(double x) {
    if (!(std::abs(x) < 1100)) return exp<T>(x);
    const double whole = nearest_whole(x);
    Scaled<T> power = scaled_exp(narrowed<T>(ln_2) * (x - whole));
    power.exponent += static_cast<int>(whole);
    return rounded(power);
}

template <class T>
double exp10(double x) {
    return pow<T>(10, x);
}

template <class T>
double cbrt(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    const int thirds = exponent_of(x) / 3;
    Scaled<T> root = scaled_exp(log_of<T>(times_two_to(std::abs(x), -3 * thirds)) / 3);
    root.exponent += thirds;
    return std::copysign(rounded(root), x);
}

template <class T>
double hypot(double x, double y) {
    if (std::isinf(x) || std::isinf(y)) return infinity;
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double larger = std::max(std::abs(x), std::abs(y)), smaller = std::min(std::abs(x), std::abs(y));
    if (smaller <= larger * 0x1p-60) return larger;
    const int exponent = exponent_of(larger);
    const T a = times_two_to(larger, -exponent), b = times_two_to(smaller, -exponent);
    return rounded(Scaled<T>{square_root(a * a + b * b), exponent});
}

/// e^x / 2, which is both sinh x and cosh x from 40 on.
template <class T>
double half_exp(double x) {
    if (!(x < 800)) return x * infinity;
    const Scaled<T> power = scaled_exp<T>(x);
    return rounded(Scaled<T>{power.value, power.exponent - 1});
}

template <class T>
double sinh(double x) {
    const double size = std::abs(x);
    if (size < negligible) return x;
    if (!(size < 40)) return std::copysign(half_exp<T>(size), x);
    const T grown = expm1_of<T>(size);
    return std::copysign(rounded(grown + grown / (grown + 1)) / 2, x);
}

template <class T>
double cosh(double x) {
    const double size = std::abs(x);
    if (size < negligible) return 1;
    if (!(size < 40)) return half_exp<T>(size);
    const T power = expm1_of<T>(size) + 1;
    return rounded(power + 1 / power) / 2;
}

template <class T>
double tanh(double x) {
    const double size = std::abs(x);
    if (!(size >= negligible)) return x;
    if (size > 20) return std::copysign(1.0, x);
    const T grown = expm1_of<T>(2 * size);
    return std::copysign(rounded(grown / (grown + 2)), x);
}

template <class T>
double asinh(double x) {
    if (std::abs(x) < negligible || !std::isfinite(x)) return x;
    const T size = std::abs(x);
    if (std::abs(x) > 0x1p60) return std::copysign(rounded(log_of(size) + narrowed<T>(ln_2)), x);
    const T square = size * size;
    return std::copysign(rounded(log1p_of(size + square / (square_root(square + 1) + 1))), x);
}

template <class T>
double acosh(double x) {
    if (!(x >= 1)) return not_a_number;
    if (x > 0x1p60) return asinh<T>(x);
    const T excess = T{x} - 1;
    return rounded(log1p_of(excess + square_root(excess * (excess + 2))));
}

template <class T>
double atanh(double x) {
    if (std::abs(x) < negligible) return x;
    if (!(std::abs(x) < 1)) return std::abs(x) == 1 ? x * infinity : not_a_number;
    const T size = std::abs(x);
    return std::copysign(rounded(log1p_of((size + size) / (1 - size))) / 2, x);
}

} // namespace reprise::detail::math
