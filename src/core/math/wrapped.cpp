// What a program's calls of `sin` and its kin reach in place of the C library's. CMakeLists.txt has the same list.
//
// A float function gives the double function's result, rounded. It must: MinGW's headers define some in just that way.
#include "core/math/exact.hpp"
#include "core/math/special.hpp"

namespace reprise::detail::math {
namespace {

/// Whether all doubles within 2^-40 of `rough`, in proportion, round to one float.
REPRISE_INLINE bool decides_float(double rough) {
    constexpr std::uint32_t margin = 1 << 13, halfway = 1 << 28;
    const auto low_bits = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(rough));
    return ((low_bits - halfway + margin) & (2 * halfway - 2 * margin)) != 0;
}

template <auto Rough, auto Precise, class... Floats>
REPRISE_INLINE float nearest_float(Floats... arguments) {
    const double rough = Rough(arguments...);
    // A subnormal float rounds at another bit.
    const bool decided = decides_float(rough) && (std::abs(rough) >= 0x1p-126 || std::abs(rough) < 0x1p-151);
    return static_cast<float>(decided ? rough : Precise(arguments...));
}

using Pair REPRISE_VECTOR(16) = double;

/// The sums of `sine_series` and `cosine_series` from the term `First` on, side by side.
template <int First>
REPRISE_INLINE Pair sum_both_series(Pair x) {
    constexpr Pair terms{sine_series.terms[First].high, cosine_series.terms[First].high};
    if constexpr (First + 1 == cosine_series.rough_terms) {
        return terms;
    } else {
        return sum_both_series<First + 1>(x) * x + terms;
    }
}

REPRISE_NOINLINE float slow_sin(float x) { return nearest_float<sin<double>, sin<Wide>>(x); }
REPRISE_NOINLINE float slow_cos(float x) { return nearest_float<cos<double>, cos<Wide>>(x); }
REPRISE_NOINLINE void slow_sincos(float x, float* sine, float* cosine) {
    *sine = slow_sin(x);
    *cosine = slow_cos(x);
}

/// Up to here, a right angle in two parts is precise enough for any float.
constexpr float modest_angle = 0x1p10f;

REPRISE_INLINE Reduced<double> reduce_modest(double angle) {
    const double shifted = angle * (1 / right_angle.high) + 0x1.8p52, quarters = shifted - 0x1.8p52;
    return {angle - quarters * right_angle_parts[0] - quarters * (right_angle_parts[1] + right_angle_parts[2]),
            static_cast<int>(std::bit_cast<std::uint64_t>(shifted))};
}

// Box2D spends nearly all its maths in these two.

template <int Quarters, auto Slow>
REPRISE_INLINE float fast_sine(float x) {
    if (!(std::abs(x) < modest_angle)) return Slow(x);
    const double rough = reduce_modest(x).turned_sine(Quarters);
    return decides_float(rough) ? static_cast<float>(rough) : Slow(x);
}

REPRISE_INLINE void fast_sincos(float x, float* sine, float* cosine) {
    if (!(std::abs(x) < modest_angle)) return slow_sincos(x, sine, cosine);
    const auto [rest, quarters] = reduce_modest(x);
    static constexpr Pair signs[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const Pair both = sum_both_series<0>(Pair{rest * rest, rest * rest}) * Pair{rest, 1} * signs[quarters & 3];
    if (!decides_float(both[0]) || !decides_float(both[1])) return slow_sincos(x, sine, cosine);
    if ((quarters & 1) != 0) std::swap(sine, cosine);
    *sine = static_cast<float>(both[0]);
    *cosine = static_cast<float>(both[1]);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a template
#define REPRISE_UNARY(name)                                                                                            \
    REPRISE_WRAPPER(double, name)(double x) { return name<Wide>(x); }                                                  \
    REPRISE_WRAPPER(float, name##f)(float x) { return nearest_float<name<double>, name<Wide>>(x); }
#define REPRISE_BINARY(name)                                                                                           \
    REPRISE_WRAPPER(double, name)(double a, double b) { return name<Wide>(a, b); }                                     \
    REPRISE_WRAPPER(float, name##f)(float a, float b) { return nearest_float<name<double>, name<Wide>>(a, b); }
// NOLINTEND(bugprone-macro-parentheses)
#define REPRISE_WIDE_ONLY(name)                                                                                        \
    REPRISE_WRAPPER(double, name)(double x) { return name(x); }                                                        \
    REPRISE_WRAPPER(float, name##f)(float x) { return static_cast<float>(name(x)); }

// clang-format off
REPRISE_WRAPPER(double, sin)(double x) { return sin<Wide>(x); }
REPRISE_WRAPPER(float, sinf)(float x) { return fast_sine<0, slow_sin>(x); }
REPRISE_WRAPPER(double, cos)(double x) { return cos<Wide>(x); }
REPRISE_WRAPPER(float, cosf)(float x) { return fast_sine<1, slow_cos>(x); }
REPRISE_UNARY(tan)
REPRISE_UNARY(asin) REPRISE_UNARY(acos) REPRISE_UNARY(atan) REPRISE_BINARY(atan2)
REPRISE_UNARY(sinh) REPRISE_UNARY(cosh) REPRISE_UNARY(tanh)
REPRISE_UNARY(asinh) REPRISE_UNARY(acosh) REPRISE_UNARY(atanh)
REPRISE_UNARY(exp) REPRISE_UNARY(exp2) REPRISE_UNARY(exp10) REPRISE_UNARY(expm1)
REPRISE_UNARY(log) REPRISE_UNARY(log2) REPRISE_UNARY(log10) REPRISE_UNARY(log1p)
REPRISE_BINARY(pow) REPRISE_BINARY(hypot) REPRISE_UNARY(cbrt)
REPRISE_WIDE_ONLY(erf) REPRISE_WIDE_ONLY(erfc) REPRISE_WIDE_ONLY(lgamma) REPRISE_WIDE_ONLY(tgamma)

REPRISE_WRAPPER(double, fmin)(double a, double b) { return smaller(a, b); }
REPRISE_WRAPPER(float, fminf)(float a, float b) { return smaller(a, b); }
REPRISE_WRAPPER(double, fmax)(double a, double b) { return -smaller(-a, -b); }
REPRISE_WRAPPER(float, fmaxf)(float a, float b) { return -smaller(-a, -b); }

// These stand in for MinGW's alone, and `fma` for Emscripten's too.
REPRISE_WRAPPER(double, sqrt)(double x) { return std::sqrt(x); }
REPRISE_WRAPPER(double, round)(double x) { return round(x); }
REPRISE_WRAPPER(float, roundf)(float x) { return static_cast<float>(round(x)); }
REPRISE_WRAPPER(long, lround)(double x) { return round_to<long>(x); }
REPRISE_WRAPPER(long, lroundf)(float x) { return round_to<long>(x); }
REPRISE_WRAPPER(long long, llround)(double x) { return round_to<long long>(x); }
REPRISE_WRAPPER(long long, llroundf)(float x) { return round_to<long long>(x); }
REPRISE_WRAPPER(double, modf)(double x, double* whole) { return fraction_of(x, whole); }
REPRISE_WRAPPER(float, modff)(float x, float* whole) { return fraction_of(x, whole); }
REPRISE_WRAPPER(double, fdim)(double a, double b) { return a <= b ? 0 : a - b; }
REPRISE_WRAPPER(float, fdimf)(float a, float b) { return a <= b ? 0 : a - b; }
REPRISE_WRAPPER(double, fma)(double a, double b, double c) { return fma(a, b, c); }
REPRISE_WRAPPER(float, fmaf)(float a, float b, float c) { return fma(a, b, c); }

// An optimiser merges the sine and the cosine of one angle into a call of these.
REPRISE_WRAPPER(void, sincos)(double x, double* sine, double* cosine) { *sine = sin<Wide>(x); *cosine = cos<Wide>(x); }
REPRISE_WRAPPER(void, sincosf)(float x, float* sine, float* cosine) { fast_sincos(x, sine, cosine); }
// clang-format on

} // namespace reprise::detail::math
