// The functions that `std::sin` and its kin reach. Those for `long double` are still the C library's.
#include <reprise/core/math.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

REPRISE_WRAPPER(double, round)(double x);
REPRISE_WRAPPER(double, fma)(double a, double b, double c);
REPRISE_WRAPPER(float, fmaf)(float a, float b, float c);

namespace reprise::test::functions {

constexpr double inf = std::numeric_limits<double>::infinity();

std::vector<double> arguments() {
    std::vector<double> all{0,
                            0.5,
                            1,
                            2,
                            3,
                            23,
                            171.6,
                            709.78,
                            710.4,
                            745.1,
                            1074,
                            1e22,
                            inf,
                            NAN,
                            5e-324,
                            1e308,
                            0x1p20,
                            0x1p-27,
                            3.141592653589793,
                            0x1.6ac5b262ca1ffp849}; // the last is the double nearest to a multiple of pi/2
    for (std::size_t i = all.size(); i-- > 0;) all.push_back(-all[i]);
    std::mt19937_64 random{1};
    for (int i = 0; i < 1000; ++i) {
        const double fraction = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
        all.insert(all.end(), {fraction, fraction * 40, fraction * 750, std::ldexp(fraction, i % 120 - 60),
                               1 + std::ldexp(fraction, -(i % 50)), std::bit_cast<double>(random())});
    }
    return all;
}

/// Whether `ours` is the nearest double, as far as 64 bits can tell.
bool is_nearest(double ours, long double exact) {
    const auto nearest = static_cast<double>(exact);
    if (std::isnan(ours) || std::isnan(nearest)) return std::isnan(ours) && std::isnan(nearest);
    if (ours == nearest) return std::signbit(ours) == std::signbit(nearest);
    const long double halfway = (static_cast<long double>(ours) + nearest) / 2;
    return std::nextafter(ours, nearest) == nearest && std::abs(exact - halfway) <= std::abs(exact) * 0x1p-61L;
}

template <class Function>
void check(const char* name, Function function) {
    const std::vector<double> all = arguments();
    const auto check_pair = [&](double x, double y) {
        ASSERT_TRUE(is_nearest(function(x, y), function(static_cast<long double>(x), static_cast<long double>(y))))
            << name << std::hexfloat << " of " << x << ", " << y;
        const auto a = static_cast<float>(x), b = static_cast<float>(y);
        const auto rounded = static_cast<float>(function(double{a}, double{b}));
        ASSERT_TRUE(is_nearest(function(a, b), rounded)) << name << "f" << std::hexfloat << " of " << a << ", " << b;
    };
    constexpr std::size_t special = 40;
    for (std::size_t i = 0; i < special * special; ++i) check_pair(all[i / special], all[i % special]);
    for (std::size_t i = 0; i < all.size(); ++i) check_pair(all[i], all[(i + i / 6) % all.size()]);
}

#define CHECK_UNARY(name) check(#name, [](auto x, auto) { return std::name(x); })
#define CHECK_BINARY(name) check(#name, [](auto x, auto y) { return std::name(x, y); })

struct MathsFunctions : testing::Test {
    void SetUp() override {
#ifndef __GLIBC__
        GTEST_SKIP() << "needs glibc's long double functions to compare with";
#endif
    }
};

TEST_F(MathsFunctions, TheTrigonometricOnesRoundToNearestForAnyArgument) {
    CHECK_UNARY(sin);
    CHECK_UNARY(cos);
    CHECK_UNARY(tan);
    CHECK_UNARY(asin);
    CHECK_UNARY(acos);
    CHECK_UNARY(atan);
    CHECK_BINARY(atan2);
}

TEST_F(MathsFunctions, TheHyperbolicOnesRoundToNearestForAnyArgument) {
    CHECK_UNARY(sinh);
    CHECK_UNARY(cosh);
    CHECK_UNARY(tanh);
    CHECK_UNARY(asinh);
    CHECK_UNARY(acosh);
    CHECK_UNARY(atanh);
}

TEST_F(MathsFunctions, PowersRootsAndLogarithmsRoundToNearestForAnyArgument) {
    CHECK_UNARY(exp);
    CHECK_UNARY(exp2);
    CHECK_UNARY(expm1);
    CHECK_UNARY(log);
    CHECK_UNARY(log2);
    CHECK_UNARY(log10);
    CHECK_UNARY(log1p);
    CHECK_UNARY(cbrt);
    CHECK_BINARY(pow);
    CHECK_BINARY(hypot);
}

TEST_F(MathsFunctions, TheErrorAndGammaFunctionsRoundToNearest) {
    CHECK_UNARY(erf);
    CHECK_UNARY(erfc);
    CHECK_UNARY(tgamma);
    // It has zeros between -2 and -15, next to which the C library's is no measure.
    check("lgamma", [](auto x, auto) { return std::lgamma(x < -2 && x > -15 ? -x : x); });
}

TEST_F(MathsFunctions, ThoseThatStandInForMinGwsAreExact) {
    const std::vector<double> all = arguments();
    for (std::size_t i = 0; i < 40 * all.size(); ++i) {
        const double a = all[i / 40], b = all[i % 3 == 0 ? i % 40 : i * 7 % all.size()];
        ASSERT_TRUE(is_nearest(__wrap_round(a), std::round(a))) << std::hexfloat << a;
        for (const double c : {all[i % 40], all[i * 11 % all.size()], -(a * b), a * b * 0x1p-53, a * b * 0x1p53}) {
            ASSERT_TRUE(is_nearest(__wrap_fma(a, b, c), std::fma(a, b, c)))
                << std::hexfloat << a << ' ' << b << ' ' << c;
            const auto x = static_cast<float>(a), y = static_cast<float>(b), z = static_cast<float>(c);
            ASSERT_TRUE(is_nearest(__wrap_fmaf(x, y, z), std::fma(x, y, z)))
                << std::hexfloat << x << ' ' << y << ' ' << z;
        }
    }
    EXPECT_EQ(__wrap_round(0.49999999999999994), 0);
}

TEST(Math, ExactResultsAreExactAndTiesGoToEven) {
    const volatile double ten = 10, zero = 0;
    EXPECT_EQ(std::pow(ten, 23), 1e23);
    EXPECT_EQ(std::log10(ten * ten * ten), 3);
    EXPECT_EQ(std::cbrt(-ten * ten * ten), -10);
    EXPECT_EQ(std::tgamma(ten), 362880);
    EXPECT_EQ(std::exp2(zero - 1074), 5e-324);
    EXPECT_EQ(std::sin(ten * 1e21), -0x1.b453ab76bf397p-1);
}

} // namespace reprise::test::functions
