#pragma once

// The hot paths are forced inline so that a call's options fold to constants. An unoptimised build gains nothing by it.
#ifdef __OPTIMIZE__
#define REPRISE_EVENTS_INLINE [[gnu::always_inline]] inline
#else
#define REPRISE_EVENTS_INLINE inline
#endif

// Unlike [[likely]], these reach each part of a condition, so that the hot path has no jump taken.
#define REPRISE_EVENTS_USUALLY(condition) __builtin_expect(static_cast<bool>(condition), true)
#define REPRISE_EVENTS_RARELY(condition) __builtin_expect(static_cast<bool>(condition), false)

// Checks an invariant in an unoptimised build. It needs no runtime library.
#if defined(NDEBUG) || defined(__OPTIMIZE__)
#define REPRISE_EVENTS_ASSERT(condition) static_cast<void>(sizeof(condition))
#else
#define REPRISE_EVENTS_ASSERT(condition) ((condition) ? void() : __builtin_trap())
#endif

namespace reprise::detail::events {

/// A processor such as the ARM7 has no cache to fetch ahead into, and its queues mostly lie in small buffers.
#if defined(__ARM_ARCH) && __ARM_ARCH < 5
inline constexpr bool small_machine = true;
#else
inline constexpr bool small_machine = false;
#endif

} // namespace reprise::detail::events
