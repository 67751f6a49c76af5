#pragma once

// The hot paths are forced inline so that a call's options fold to constants. An unoptimised build gains nothing by it.
#ifdef __OPTIMIZE__
#define REPRISE_EVENTS_INLINE [[gnu::always_inline]] inline
#else
#define REPRISE_EVENTS_INLINE inline
#endif
