#pragma once

#include "core/math/wide.hpp"

// Functions with one right answer, which not every C library gives.
namespace reprise::detail::math {

/// C leaves open which zero is the smaller, and processors differ.
template <class Real>
Real smaller(Real a, Real b) {
    return a < b || std::isnan(b) || (a == b && std::signbit(a)) ? a : b;
}

/// Halves go away from zero.
inline double round(double x) {
    const double size = std::abs(x);
    if (!(size < 0x1p52)) return x;
    const double even = size + 0x1p52 - 0x1p52;
    return std::copysign(size - even == 0.5 ? even + 1 : even, x);
}

/// The lowest `Integer` if the result does not fit.
template <class Integer>
Integer round_to(double x) {
    constexpr Integer lowest = std::numeric_limits<Integer>::min();
    const double whole = round(x);
    return std::abs(whole) < -static_cast<double>(lowest) ? static_cast<Integer>(whole) : lowest;
}

template <class Real>
Real fraction_of(Real x, Real* whole) {
    *whole = std::trunc(x);
    return std::copysign(std::isinf(x) ? 0 : x - *whole, x);
}

inline float fma(float a, float b, float c) {
    const double product = double{a} * b;
    return static_cast<float>(std::isfinite(product + c) ? odd_sum(product, c) : product + c);
}

/// Boldo and Melquiond's method, on numbers that are scaled to near 1.
inline double fma(double a, double b, double c) {
    if (a == 0 || b == 0 || !std::isfinite(a) || !std::isfinite(b)) return a * b + c;
    if (c == 0) return a * b;
    const int exponent = exponent_of(a) + exponent_of(b), gap = exponent_of(c) - exponent;
    if (gap > 110 || !std::isfinite(c)) return c;
    const auto fraction = [](double x) { return times_two_to(x, -exponent_of(x)); };
    const Wide product = exact_product(fraction(a), fraction(b));
    // Far below the product, only its sign matters.
    const Wide sum = exact_sum(product.high, fraction(c) * two_to(std::max(gap, -200)));
    const Wide total = exact_sum(sum.high, odd_sum(sum.low, product.low));
    if (total.high == 0) return 0;
    return std::copysign(rounded(Scaled<Wide>{total.high < 0 ? -total : total, exponent}), total.high);
}

} // namespace reprise::detail::math
