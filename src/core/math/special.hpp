#pragma once

#include "core/math/circular.hpp"

// The error and gamma functions. Games seldom call them, so they are short rather than fast.
namespace reprise::detail::math {

/// erf x / x, for x from 0 to 3, by its series of positive terms.
inline Wide erf_by_series(double x) {
    const Wide square = exact_product(x, x);
    Wide term = 1, sum = 1;
    for (int n = 1; term.high > sum.high * 0x1p-105; ++n) {
        term = term * square / (n + 0.5);
        sum = sum + term;
    }
    const Scaled<Wide> bell = scaled_exp(-square);
    return times_two_to(sum * bell.value / square_root(wide_pi), bell.exponent + 1);
}

/// erfc x, for x from 3 to 28, by its continued fraction.
inline Scaled<Wide> erfc_by_fraction(double x) {
    Wide fraction = x;
    for (int n = 100; n > 0; --n) fraction = x + 0.5 * n / fraction;
    const Scaled<Wide> bell = scaled_exp(-exact_product(x, x));
    return {bell.value / (fraction * square_root(wide_pi)), bell.exponent};
}

inline double erf(double x) {
    const double size = std::abs(x);
    if (!(size > 0)) return x;
    if (size > 6) return std::copysign(1.0, x);
    if (size < 3) {
        const int exponent = exponent_of(size);
        return std::copysign(rounded(Scaled<Wide>{erf_by_series(size) * times_two_to(size, -exponent), exponent}), x);
    }
    const Scaled<Wide> rest = erfc_by_fraction(size);
    return std::copysign(rounded(1 - times_two_to(rest.value, rest.exponent)), x);
}

inline double erfc(double x) {
    if (std::isnan(x)) return x;
    if (x < -6 || x > 28) return x < 0 ? 2 : 0;
    if (std::abs(x) < 3) return rounded(1 - erf_by_series(std::abs(x)) * x);
    const Scaled<Wide> rest = erfc_by_fraction(std::abs(x));
    return x > 0 ? rounded(rest) : rounded(2 - times_two_to(rest.value, rest.exponent));
}

/// ln gamma(x), for x from 2^-200 to 2^900, by Stirling's series.
inline Wide log_gamma_of(Wide x) {
    // The series needs a large x, and gamma(x + 1) is x gamma(x).
    Wide skipped = 1;
    for (; x.high < 32; x = x + 1) skipped = skipped * x;
    constexpr double bernoulli[][2] = {{1, 6}, {-1, 30},     {1, 42},      {-1, 30},       {5, 66},      {-691, 2730},
                                       {7, 6}, {-3617, 510}, {43867, 798}, {-174611, 330}, {854513, 138}};
    const Wide inverse = 1 / x;
    Wide sum;
    for (int k = 11; k > 0; --k) {
        sum = sum * inverse * inverse + Wide{bernoulli[k - 1][0]} / (bernoulli[k - 1][1] * 2 * k * (2 * k - 1));
    }
    return (x - 0.5) * log_of(x) - x + log_of(wide_pi * 2) * 0.5 + sum * inverse - log_of(skipped);
}

/// ln |gamma(x)|, for a magnitude from 2^-200 to 2^900 that is no pole.
inline Wide log_of_gamma_size(double x) {
    if (x > 0) return log_gamma_of(x);
    // The reflection formula: gamma(x) gamma(1 - x) is pi / sin(pi x).
    const double part = std::abs(x - std::round(x));
    const Wide sine =
        part < 0.25 ? Reduced<Wide>{wide_pi * part, 0}.sine() : Reduced<Wide>{wide_pi * (0.5 - part), 0}.cosine();
    return log_of(wide_pi / sine) - log_gamma_of(Wide{1} - x);
}

inline double lgamma(double x) {
    if (!std::isfinite(x)) return x * x;
    if (x <= 0 && is_whole(x)) return infinity;
    if (x == 1 || x == 2) return 0;
    if (std::abs(x) < 0x1p-200) return -log<Wide>(std::abs(x));
    if (x > 0x1p900) return rounded((log_of<Wide>(x) - 1) * (x * 0x1p-200)) * 0x1p200;
    // Next to its zeros Stirling's terms cancel, and Taylor's series takes over.
    if (const double step = x - (x < 1.5 ? 1 : 2); std::abs(step) < 0x1p-20) {
        constexpr Wide euler{0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58};
        constexpr Wide zeta_2 = wide_pi * wide_pi / 6;
        constexpr double zeta_3 = 1.2020569031595942, zeta_4 = 1.0823232337111381;
        const Wide near_one = ((zeta_2 / 2 + step * (step * zeta_4 / 4 - zeta_3 / 3)) * step - euler) * step;
        return rounded(x < 1.5 ? near_one : near_one + log1p_of<Wide>(step));
    }
    return rounded(log_of_gamma_size(x));
}

inline double tgamma(double x) {
    if (std::abs(x) < 0x1p-200) return 1 / x;
    if (std::isnan(x) || (x < 0 && is_whole(x))) return not_a_number;
    if (x > 172) return infinity;
    const double size = x < -200 ? 0 : rounded(scaled_exp(log_of_gamma_size(x)));
    return x < 0 && is_odd(std::floor(x)) ? -size : size;
}

} // namespace reprise::detail::math
