#pragma once

#include "cli/trace/filter.hpp"

// What each `reprise trace` command writes to standard output.
namespace reprise::cli {

void print_why(TraceFile& trace, EventId id);
void print_effects(TraceFile& trace, EventId id);

void print_list(TraceFile& trace, const TraceFilter& filter);
void print_stats(TraceFile& trace, const TraceFilter& filter);
void print_graph(TraceFile& trace, const TraceFilter& filter);
void print_chrome_trace(TraceFile& trace, const TraceFilter& filter);

} // namespace reprise::cli
