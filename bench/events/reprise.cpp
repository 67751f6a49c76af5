#include "workloads.hpp"

#include <reprise/events.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reprise::bench::events {
namespace {

struct OurBus {
    EventQueue queue;

    template <class E, auto method, class Object>
    void listen(Object& object) {
        queue.on<method>(object).detach();
    }

    void send_now(const auto& event) { queue.send_now(event); }
    void send(const auto& event) { queue.send(event); }
    void send_after(const auto& event, std::uint32_t ticks) { queue.send(event, {.after = ticks}); }
    void tick() { queue.tick(); }
};

class OurPost {
public:
    OurPost() {
        for (std::uint32_t index = 0; index < fighter_count; ++index) {
            queue_.on<&Fighter::suffer>(fighters_[index], {.to = Address(index)}).detach();
        }
    }

    void send_now(const Hit& hit, std::uint32_t index) { queue_.send_now(hit, {.to = Address(index)}); }
    void send(const Hit& hit, std::uint32_t index) { queue_.send(hit, {.to = Address(index)}); }
    void tick() { queue_.tick(); }
    const Fighter& fighter(std::uint32_t index) const { return fighters_[index]; }

private:
    std::vector<Fighter> fighters_{fighter_count};
    EventQueue queue_;
};

/// The worst tick is the slowest of each tick's best time in three equal runs, which leaves out what other programs
/// did.
std::string describe_ticks(std::uint32_t pending, std::uint32_t longest, std::size_t ticks) {
    std::vector<double> best(ticks, 1e9);
    std::size_t bytes = 0;
    for (int attempt = 0; attempt < 3; ++attempt) {
        Delayed<OurBus> work(pending, longest);
        for (double& time : best) time = std::min(time, seconds_of([&] { work.tick(); }));
        bytes = work.bus().queue.memory();
    }
    return fmt::format("{} pending: median tick {}, worst {}; {} bytes held for each event", pending,
                       show_time(median(best)), show_time(*std::max_element(best.begin(), best.end())),
                       bytes / pending);
}

} // namespace
} // namespace reprise::bench::events

namespace reprise::bench {

void add_rows(Suite& suite) {
    using namespace events;
    add_all_rows<OurBus, OurPost>(suite, ours);
    add_entt(suite);
    add_sigc(suite);
    add_home_made(suite);
    suite.add_figure("events/ticks-10k", [] { return describe_ticks(10'000, 600, 2000); });
    suite.add_figure("events/ticks-100k", [] { return describe_ticks(100'000, 600, 2000); });
    suite.add_figure("events/ticks-1m", [] { return describe_ticks(1'000'000, 600, 1200); });
    suite.add_figure("events/ticks-far", [] { return describe_ticks(10'000, 36'000, 80'000); });
}

} // namespace reprise::bench
