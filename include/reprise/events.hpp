#pragma once

// The event queue. It stands alone: header-only, and usable without exceptions, RTTI or a heap.
// events/inbox.hpp (other threads) and events/trace.hpp (causal traces) are extras to include where needed.

#include <reprise/events/endpoint.hpp>
#include <reprise/events/queue.hpp>
