// Threads post to a small inbox, and so do handlers, while the queue's thread drains it.

#include <reprise/events/inbox.hpp>

#include <string>
#include <thread>

namespace {

struct Counted {
    std::size_t thread = 0;
    std::string number;
};

struct Echoed {};

} // namespace

int main() {
    constexpr int count = 3000;
    reprise::EventQueue events;
    reprise::Inbox inbox(events, 8192);
    int next[3] = {};
    int heard = 0;
    bool in_order = true;
    const auto counting = events.on<Counted>([&](const Counted& event) {
        in_order &= event.number == std::to_string(next[event.thread]++);
        ++heard;
        inbox.post(Echoed{});
    });
    const auto post_all = [&](std::size_t thread) {
        for (int i = 0; i < count; ++i) {
            while (!inbox.post(Counted{thread, std::to_string(i)})) std::this_thread::yield();
        }
    };
    const std::jthread threads[] = {std::jthread(post_all, 0U), std::jthread(post_all, 1U), std::jthread(post_all, 2U)};
    for (; heard < 3 * count; std::this_thread::yield()) events.tick();
    return in_order ? 0 : 1;
}
