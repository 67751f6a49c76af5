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
