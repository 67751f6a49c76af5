#pragma once

#include <cstddef>

// All that differs between compilers. No other file names a builtin, a vendor's attribute or a pragma.
// These are macros so that a builtin needs no standard header, and costs no call in an unoptimised build.

// The hot paths are forced inline so that a call's options fold to constants. An unoptimised build gains nothing by it.
#ifdef __OPTIMIZE__
#define REPRISE_INLINE [[gnu::always_inline]] inline
#else
#define REPRISE_INLINE inline
#endif
#define REPRISE_NOINLINE [[gnu::noinline]]
#define REPRISE_FLATTEN [[gnu::flatten]]
#define REPRISE_COLD [[gnu::cold]]
#define REPRISE_PURE [[gnu::pure]]
#define REPRISE_HIDDEN [[gnu::visibility("hidden")]]

// Unlike [[likely]], these reach each part of a condition, so that the hot path has no jump taken.
#define REPRISE_EXPECT(condition, expected) __builtin_expect(static_cast<bool>(condition), expected)
#define REPRISE_LIKELY(condition) REPRISE_EXPECT(condition, true)
#define REPRISE_UNLIKELY(condition) REPRISE_EXPECT(condition, false)

#define REPRISE_ADDRESS_OF __builtin_addressof
#define REPRISE_ASSUME_ALIGNED __builtin_assume_aligned
#define REPRISE_BIT_CAST __builtin_bit_cast
#define REPRISE_MEMCPY __builtin_memcpy
#define REPRISE_PREFETCH __builtin_prefetch
#define REPRISE_STRLEN __builtin_strlen
#define REPRISE_TRAP __builtin_trap

// A SIMD vector of so many bytes, and one made of the lanes of two.
#define REPRISE_VECTOR(bytes) __attribute__((vector_size(bytes)))
#define REPRISE_SHUFFLE __builtin_shufflevector

// The enclosing function's signature, with its template arguments; and, as default arguments, where a call stands.
#define REPRISE_SIGNATURE __PRETTY_FUNCTION__
#define REPRISE_CALLER_FILE __builtin_FILE
#define REPRISE_CALLER_LINE __builtin_LINE

#ifdef __cpp_exceptions
#define REPRISE_EXCEPTIONS 1
#else
#define REPRISE_EXCEPTIONS 0
#endif
#define REPRISE_HOSTED __STDC_HOSTED__

// Whether a flag lets the compiler change the results of floating-point arithmetic.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||                         \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__ || __FLT_EVAL_METHOD__ == 2 || __FLT_EVAL_METHOD__ == -1
#define REPRISE_INEXACT_FLOATS 1
#else
#define REPRISE_INEXACT_FLOATS 0
#endif

// Begins the function that the linker's --wrap puts in the place of the C function `name`.
#define REPRISE_WRAPPER(Result, name) extern "C" Result __wrap_##name

// A flag for `std::regex`.
#ifdef __GLIBCXX__
#define REPRISE_REGEX_NO_BACKTRACKING std::regex_constants::__polynomial
#else
#define REPRISE_REGEX_NO_BACKTRACKING std::regex_constants::ECMAScript
#endif

// Checks an invariant in an unoptimised build. It needs no runtime library.
#if defined(NDEBUG) || defined(__OPTIMIZE__)
#define REPRISE_ASSERT(condition) static_cast<void>(sizeof(condition))
#else
#define REPRISE_ASSERT(condition) ((condition) ? void() : REPRISE_TRAP())
#endif

// Between these, a constant may be cast to an enum that has no such value.
#if defined(__clang__) && __clang_major__ >= 16 && __clang_major__ < 20
#define REPRISE_BEGIN_ENUM_CASTS                                                                                       \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wenum-constexpr-conversion\"")
#define REPRISE_END_ENUM_CASTS _Pragma("clang diagnostic pop")
#else
#define REPRISE_BEGIN_ENUM_CASTS
#define REPRISE_END_ENUM_CASTS
#endif

namespace reprise::detail::events {

/// A processor such as the ARM7 has no cache to fetch ahead into, and its queues mostly lie in small buffers.
#if defined(__ARM_ARCH) && __ARM_ARCH < 5
inline constexpr bool small_machine = true;
#else
inline constexpr bool small_machine = false;
#endif

} // namespace reprise::detail::events

// Only the compiler's check of a switch knows all of an enum's names, and it is not made in a system header, as an
// installed one is. The line marker ends that status; the pragma before it keeps -Wpedantic quiet about the marker.
#pragma GCC system_header
# 99 __FILE__

namespace reprise::detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wswitch-default"
#pragma GCC diagnostic error "-Wswitch"
/// Does not compile if `T` has an enumerator outside the range.
template <class T, auto First, auto Last>
void expect_enumerators_between(T value) {
    switch (value) { // reprise: this enum has a name outside -16 to 2099; list its names in Describe<T>::enumerators
#pragma GCC diagnostic ignored "-Wswitch"
#pragma GCC diagnostic ignored "-Wswitch-enum"
    case First ... Last: break;
    }
}
#pragma GCC diagnostic pop

} // namespace reprise::detail
