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
    return ((low_bits - halfway + margin) & (2 * halfway - 1)) > 2 * margin;
}

template <auto Rough, auto Precise, class... Floats>
REPRISE_INLINE float nearest_float(Floats... arguments) {
    const double rough = Rough(arguments...);
    // A subnormal float rounds at another bit.
    const bool decided = decides_float(rough) && (std::abs(rough) >= 0x1p-126 || std::abs(rough) < 0x1p-151);
    return static_cast<float>(decided ? rough : Precise(arguments...));
}

} // namespace

#define REPRISE_UNARY(name)                                                                                            \
    REPRISE_WRAPPER(double, name)(double x) { return name<Wide>(x); }                                                  \
    REPRISE_WRAPPER(float, name##f)(float x) { return nearest_float<name<double>, name<Wide>>(x); }
#define REPRISE_BINARY(name)                                                                                           \
    REPRISE_WRAPPER(double, name)(double a, double b) { return name<Wide>(a, b); }                                     \
    REPRISE_WRAPPER(float, name##f)(float a, float b) { return nearest_float<name<double>, name<Wide>>(a, b); }
#define REPRISE_WIDE_ONLY(name)                                                                                        \
    REPRISE_WRAPPER(double, name)(double x) { return name(x); }                                                        \
    REPRISE_WRAPPER(float, name##f)(float x) { return static_cast<float>(name(x)); }

// clang-format off
REPRISE_UNARY(sin) REPRISE_UNARY(cos) REPRISE_UNARY(tan)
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

// These stand in for MinGW's alone.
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

// An optimiser merges the sine and the cosine of one angle into a call of these. Box2D spends its maths here.
REPRISE_WRAPPER(void, sincos)(double x, double* sine, double* cosine) {
    const auto both = sincos<Wide>(x);
    *sine = both[0];
    *cosine = both[1];
}

REPRISE_WRAPPER(void, sincosf)(float x, float* sine, float* cosine) {
    auto both = sincos<double>(x);
    if (!decides_float(both[0]) || !decides_float(both[1])) both = {sin<Wide>(x), cos<Wide>(x)};
    *sine = static_cast<float>(both[0]);
    *cosine = static_cast<float>(both[1]);
}
// clang-format on

} // namespace reprise::detail::math
