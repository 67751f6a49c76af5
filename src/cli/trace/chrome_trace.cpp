// A trace in the JSON of Chrome's Trace Event Format: a row for each type, and an arrow from each cause.
#include "cli/trace/reports.hpp"

#include <reprise/core/json.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reprise::cli {
namespace {

/// A tick is shown as a millisecond, so that the ruler counts ticks.
constexpr std::uint64_t nanoseconds_a_tick = 1'000'000;

/// Spreads the events of each tick over it, in their order.
class TickLayout {
public:
    /// Takes the next event, and returns its tick and its place in that as one number above 0.
    std::uint64_t place(Tick tick) {
        count_ = tick == tick_ ? std::min(count_ + 1, nanoseconds_a_tick / 2) : 1;
        tick_ = tick;
        busiest_ = std::max(busiest_, count_);
        return tick * nanoseconds_a_tick + count_;
    }

    // Once all are placed:
    std::uint64_t duration() const { return step() * 9 / 10; }
    std::uint64_t start(std::uint64_t place) const {
        const std::uint64_t count = place % nanoseconds_a_tick;
        return place - count + (count - 1) * step();
    }

private:
    std::uint64_t step() const { return nanoseconds_a_tick / busiest_; }

    Tick tick_ = 0;
    std::uint64_t count_ = 0, busiest_ = 1;
};

std::string as_microseconds(std::uint64_t nanoseconds) {
    return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

} // namespace

void print_chrome_trace(TraceFile& trace, const TraceFilter& filter) {
    TickLayout layout;
    IdTable rows;
    IdTable places = trace.index([&](const TraceFile::Entry& event) -> std::uint64_t {
        if (!filter.passes(event)) return 0;
        rows.set(event.id, event.type_index + 1);
        return layout.place(event.tick);
    });

    fmt::print(R"({{"traceEvents":[{{"ph":"M","pid":1,"name":"process_name","args":{{"name":"events"}}}})");
    std::vector<std::string> names(TraceFile::max_types + 1);
    trace.each([&](const TraceFile::Entry& event) {
        const std::uint64_t row = rows.get(event.id);
        if (row == 0) return;
        if (names[row].empty()) {
            names[row] = to_json(event.type);
            fmt::print(",\n{{\"ph\":\"M\",\"pid\":1,\"tid\":{},\"name\":\"thread_name\",\"args\":{{\"name\":{}}}}}",
                       row + 1, names[row]);
        }
        const auto open = [&](std::string_view phase, EventId at) {
            // Thread 1 would be taken for the process's main thread.
            fmt::print(",\n{{\"ph\":{},\"cat\":\"event\",\"pid\":1,\"tid\":{},\"ts\":{},", phase, rows.get(at) + 1,
                       as_microseconds(layout.start(places.get(at))));
        };
        const auto or_null = [](std::string_view json) { return json.empty() ? "null" : json; };
        open(R"("X")", event.id);
        fmt::print(
            R"("dur":{},"name":{},"args":{{"id":{},"tick":{},"cause":{},"source":{},"to":{},"from":{},"fields":{}}}}})",
            as_microseconds(layout.duration()), names[row], event.id, event.tick,
            event.cause != 0 ? std::to_string(event.cause) : "null", to_json(event.source), or_null(event.to),
            or_null(event.from), event.fields);
        if (places.get(event.cause) == 0) return;
        open(R"("s")", event.cause);
        fmt::print(R"("name":"cause","id":{}}})", event.id);
        open(R"("f","bp":"e")", event.id);
        fmt::print(R"("name":"cause","id":{}}})", event.id);
    });
    fmt::print("\n]}}\n");
}

} // namespace reprise::cli
