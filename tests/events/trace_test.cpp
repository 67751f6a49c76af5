#include "support.hpp"

#include <reprise/events/trace.hpp>

#include <sstream>

namespace reprise::test::events_trace {

using namespace events_support;
using EventTracing = QueueTest;

enum class Facing { left, right };

template <class Item>
struct Took {
    Facing facing{};
    Facing unnamed{};
    std::string text;
    std::vector<Item> items;
    std::optional<float> weight;
    bool heavy = false;
};

TEST_F(EventTracing, WritesALineForEachEventWithItsCauseSourceAndFields) {
    const std::string file = __FILE__;
    std::ostringstream out;
    EventTrace trace(events, out, file.substr(0, file.find("/events/trace_test")));
    trace.show_fields<Took<Ping>>();
    const std::string line = std::to_string(__LINE__ + 2);
    const Took<Ping> took{Facing::right, static_cast<Facing>(200), "\"a\"\n", {{1}, {2}}, 0.5F, true};
    const auto reply = events.on<Pong>([&](const Pong&) { events.send(took, {.after = 2}); });
    events.send_now(Pong{}, {}, {"a.cpp", 7});
    run_ticks(3);
    EXPECT_EQ(out.str(), R"({"id":1,"tick":0,"type":"Pong","cause":null,"source":"a.cpp:7","fields":{}})"
                         "\n"
                         R"({"id":2,"tick":2,"type":"Took<Ping>","cause":1,"source":"events/trace_test.cpp:)" +
                             line +
                             R"(","fields":{"facing":"right","unnamed":200,"text":"\"a\"\u000a",)"
                             R"("items":[{"value":1},{"value":2}],"weight":0.5,"heavy":true}})"
                             "\n");
}

} // namespace reprise::test::events_trace
