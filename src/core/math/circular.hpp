#pragma once

#include "core/math/exponential.hpp"

// The trigonometric functions and their inverses.
namespace reprise::detail::math {

inline constexpr Wide wide_pi{0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
inline constexpr Wide right_angle = times_two_to(wide_pi, -1);
/// A right angle in four parts. The first three have 33 bits, so that their multiples are exact.
inline constexpr double right_angle_parts[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                                               0x1.b839a252049c1p-104};

inline constexpr auto sine_series = factorial_series<13>(1, 2, -1, 7, 7);
inline constexpr auto cosine_series = factorial_series<13>(0, 2, -1, 8, 7);

/// An angle as so many right angles, of which only the low two bits count, and a `rest` of about pi/4 at most.
template <class T>
struct Reduced {
    T rest;
    int quarters;

    T sine() const { return rest * sum_series<sine_series>(rest * rest); }
    T cosine() const { return sum_series<cosine_series>(rest * rest); }
    /// The sine of the whole angle, after `more` right angles.
    REPRISE_INLINE T turned_sine(int more) const {
        const T size = ((quarters + more) & 1) != 0 ? cosine() : sine();
        return ((quarters + more) & 2) != 0 ? -size : size;
    }
};

/// The bits of 2/pi, with the binary point after the second word.
inline constexpr std::uint32_t two_over_pi[] = {
    0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab,
    0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484,
    0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b,
    0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea,
    0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab, 0xf0cfbc20, 0x9af4361d};

/// Payne and Hanek's reduction, for a finite angle of 2^20 or more. It multiplies by 256 bits of 2/pi: the bits before
/// those add only whole turns, and the bits after them too little to matter.
REPRISE_NOINLINE inline Reduced<Wide> reduce_huge(double angle) {
    const int exponent = exponent_of(angle) - 52;
    const auto digits = static_cast<std::uint64_t>(times_two_to(std::abs(angle), -exponent));
    const int first_bit = exponent + 62;
    const auto word = [&](int place) -> std::uint64_t {
        const int at = first_bit / 32 + 7 - place;
        return (std::uint64_t{two_over_pi[at]} << 32 | two_over_pi[at + 1]) << first_bit % 32 >> 32;
    };
    std::array<std::uint32_t, 8> product{}; // lowest first
    for (int half = 0; half < 2; ++half) {
        std::uint64_t carry = 0;
        for (int place = half; place < 8; ++place) {
            carry += word(place - half) * (digits >> 32 * half & 0xffffffff) + product[place];
            product[place] = static_cast<std::uint32_t>(carry);
            carry >>= 32;
        }
    }
    // The top two bits count right angles, and the others are a fraction of one.
    const bool rounds_up = (product[7] >> 29 & 1) != 0;
    const int quarters = static_cast<int>(product[7] >> 30) + (rounds_up ? 1 : 0);
    Wide fraction;
    for (int place = 0; place < 8; ++place) {
        const std::uint32_t bits = (rounds_up ? ~product[place] : product[place]) & (place == 7 ? 0x3fffffff : ~0U);
        fraction = fraction + bits * two_to(32 * place - 254);
    }
    const Wide rest = fraction * right_angle;
    return {rounds_up != (angle < 0) ? -rest : rest, angle < 0 ? -quarters : quarters};
}

/// `angle` is finite.
template <class T>
REPRISE_INLINE Reduced<T> reduce(double angle) {
    if (std::abs(angle) < wide_pi.high / 4) return {angle, 0};
    if (std::abs(angle) >= 0x1p20) {
        const Reduced<Wide> reduced = reduce_huge(angle);
        return {narrowed<T>(reduced.rest), reduced.quarters};
    }
    constexpr const double* parts = right_angle_parts;
    const double quarters = nearest_whole(angle * (1 / right_angle.high));
    const T rest = T{angle - quarters * parts[0]} - quarters * parts[1] - quarters * parts[2] - quarters * parts[3];
    return {rest, static_cast<int>(quarters)};
}

template <class T>
double sin(double x) {
    if (std::abs(x) < negligible) return x;
    return std::isfinite(x) ? rounded(reduce<T>(x).turned_sine(0)) : not_a_number;
}

template <class T>
double cos(double x) {
    if (std::abs(x) < negligible) return 1;
    return std::isfinite(x) ? rounded(reduce<T>(x).turned_sine(1)) : not_a_number;
}

template <class T>
double tan(double x) {
    if (std::abs(x) < negligible) return x;
    if (!std::isfinite(x)) return not_a_number;
    const Reduced<T> angle = reduce<T>(x);
    return rounded(angle.turned_sine(0) / angle.turned_sine(1));
}

/// For |x| up to 1/64.
template <class T>
constexpr T small_atan(T x) {
    return x * sum_series<odd_series>(-(x * x));
}

/// atan(i/64).
inline constexpr auto atan_table = [] {
    std::array<Wide, 65> table{};
    for (int i = 1; i <= 64; ++i) table[i] = table[i - 1] + small_atan(Wide{64} / (64 * 64 + i * (i - 1)));
    return table;
}();

/// The angle of a point whose `y` is not negative. The larger of its coordinates is near 1.
template <class T>
double upper_angle(T y, T x) {
    const bool is_left = rounded(x)<0, is_steep = rounded(y)> std::abs(rounded(x));
    if (is_left) x = -x;
    const T slope = is_steep ? x / y : y / x;
    const double index = nearest_whole(rounded(slope) * 64), coarse = index / 64;
    T angle = narrowed<T>(atan_table[static_cast<std::size_t>(index)]);
    angle = angle + small_atan((slope - coarse) / (slope * coarse + 1));
    if (is_steep) angle = narrowed<T>(right_angle) - angle;
    return rounded(is_left ? narrowed<T>(wide_pi) - angle : angle);
}

template <class T>
double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    if (std::isinf(x) || std::isinf(y)) {
        y = std::copysign(std::isinf(y) ? 1.0 : 0.0, y);
        x = std::copysign(std::isinf(x) ? 1.0 : 0.0, x);
    }
    if (y == 0) return std::signbit(x) ? std::copysign(wide_pi.high, y) : y;
    if (std::abs(y) < x * 0x1p-60) return y / x;
    const int exponent = exponent_of(std::max(std::abs(x), std::abs(y)));
    return std::copysign(upper_angle<T>(times_two_to(std::abs(y), -exponent), times_two_to(x, -exponent)), y);
}

template <class T>
double atan(double x) {
    return atan2<T>(x, 1);
}

/// The other side of a right triangle whose hypotenuse is 1.
template <class T>
T other_side(T side) {
    return square_root((1 - side) * (1 + side));
}

template <class T>
double asin(double x) {
    if (std::abs(x) < negligible) return x;
    return std::abs(x) <= 1 ? std::copysign(upper_angle<T>(std::abs(x), other_side<T>(std::abs(x))), x) : not_a_number;
}

template <class T>
double acos(double x) {
    return std::abs(x) <= 1 ? upper_angle<T>(other_side<T>(x), x) : not_a_number;
}

} // namespace reprise::detail::math
