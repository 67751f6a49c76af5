#pragma once

#include <reprise/world/random.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <string>
#include <vector>

// Arithmetic as people write it. Each file that includes this has its own copy, compiled with that file's flags.
namespace reprise::test::determinism {

/// What each function gave, by its name.
using Results = std::map<std::string, std::vector<double>>;

Results optimised_results();
Vec2 optimised_wind(Vec2 place, long ticks);

namespace {

template <class Real>
void add_calls(Results& results, Real x, Real y) {
    const auto add = [&](const char* name, Real result) { results[name].push_back(result); };
    const Real sine = std::sin(x), cosine = std::cos(x);
    add("sin", sine);
    add("cos", cosine);
    add("sin", std::sin(y));
    add("cos", std::cos(x + y));
    add("tan", std::tan(x));
    add("asin", std::asin(x));
    add("acos", std::acos(x));
    add("atan", std::atan(x));
    add("atan2", std::atan2(x, y));
    add("sinh", std::sinh(x));
    add("cosh", std::cosh(x));
    add("tanh", std::tanh(x));
    add("asinh", std::asinh(x));
    add("acosh", std::acosh(x));
    add("atanh", std::atanh(x));
    add("exp", std::exp(x));
    add("exp2", std::exp2(x));
    add("expm1", std::expm1(x));
    add("log", std::log(x));
    add("log2", std::log2(x));
    add("log10", std::log10(x));
    add("log1p", std::log1p(x));
    for (const Real power : {std::pow(x, y), std::pow(x, Real{2}), std::pow(x, Real{-1}), std::pow(x, Real{0.5}),
                             std::pow(Real{2}, x), std::pow(Real{8}, x), std::pow(Real{10}, x)}) {
        add("pow", power);
    }
    add("hypot", std::hypot(x, y));
    add("cbrt", std::cbrt(x));
    add("erf", std::erf(x));
    add("erfc", std::erfc(x));
    add("lgamma", std::lgamma(x));
    add("tgamma", std::tgamma(x));
    // These have one right answer, which a C library may still miss.
    add("sqrt", std::sqrt(x));
    add("fmod", std::fmod(x, y));
    add("remainder", std::remainder(x, y));
    add("round", std::round(x));
    add("round", std::round(std::nextafter(Real{0.5}, y)));
    add("floor", std::floor(x));
    add("ceil", std::ceil(x));
    Real whole = 0;
    int exponent = 0;
    for (const Real part : {std::trunc(x), std::rint(x), std::nearbyint(x), std::modf(x, &whole),
                            std::frexp(x, &exponent), std::ldexp(x, -140), std::fdim(x, y), std::logb(x)}) {
        add("parts", part);
    }
    for (const Real half : {x, std::nextafter(Real{0.5}, y), std::nextafter(Real{-2.5}, y)}) {
        if (std::abs(half) < 1e9f) add("lround", static_cast<Real>(std::lround(half) + std::llround(half)));
    }
    if (x != 0 || y != 0) add("fmin", std::fmin(x, y));
    if (x != 0 || y != 0) add("fmax", std::fmax(x, y));
    add("fma", std::fma(x, y, -(x * y)));
    add("fma", std::fma(x, y, sine));
    add("no fused multiply-add", x * y + sine);
}

template <class Real>
void add_arguments(Results& results) {
    using Limits = std::numeric_limits<Real>;
    const Real special[] = {
        0, 0.5, 1, 2, 3, 1e22f, Limits::denorm_min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
    for (const Real x : special) {
        for (const Real y : special) {
            for (const int signs : {0, 1, 2, 3}) add_calls(results, signs & 1 ? -x : x, signs & 2 ? -y : y);
        }
    }
    Random random{1};
    const auto draw = [&] {
        const double fraction = static_cast<double>(random.bits() >> 11) * 0x1p-52 - 1;
        return static_cast<Real>(
            std::ldexp(fraction, random.chance(0.9f) ? random.between(-3, 5) : random.between(-60, 90)));
    };
    for (int i = 0; i < 500; ++i) {
        const Real x = draw(), y = draw();
        add_calls(results, x, y);
    }
    std::array<Real, 64> row{};
    for (Real& one : row) one = draw();
    for (Real& one : row) one = std::exp(std::sin(one));
    results["loop"].insert(results["loop"].end(), row.begin(), row.end());
}

/// Calls on constants, which an optimiser works out itself.
template <int... Whole>
void add_constants(Results& results, std::integer_sequence<int, Whole...>) {
    results["constants"] = {std::sin(Whole)...,          std::cos(Whole * 0.1)...,   std::tan(Whole * 0.3f)...,
                            std::exp(Whole)...,          std::log(Whole + 2)...,     std::pow(10, Whole)...,
                            std::pow(0.99, Whole)...,    std::sinh(Whole * 0.1)...,  std::atan2(Whole, 7)...,
                            std::exp(Whole * -0.07f)..., std::cbrt(Whole)...,        std::hypot(Whole, 0.1)...,
                            std::tanh(Whole * 0.05f)..., std::log10(Whole + 0.5f)...};
}

inline Results results() {
    Results all;
    add_arguments<float>(all);
    add_arguments<double>(all);
    add_constants(all, std::make_integer_sequence<int, 40>{});
    return all;
}

inline Vec2 wind(Vec2 place, long ticks) {
    const double phase = static_cast<double>(ticks) * 0.05 + place.y;
    const float strength = 90 * std::exp(-std::hypot(place.x, place.y) / 400) * std::pow(0.999f, ticks % 50);
    const float angle = std::atan2(place.y, place.x) + std::sin(0.3f);
    return Vec2{std::cos(angle), std::sin(angle)} * (strength * static_cast<float>(std::sin(phase) + std::log(2)));
}

} // namespace
} // namespace reprise::test::determinism
