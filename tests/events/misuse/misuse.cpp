// Each case is one mistake, which must fail to compile with one readable line.

#include <reprise/events.hpp>

namespace {

struct Ping {};

struct Huge {
    char bytes[2000] = {};
};

struct Asked {
    using Answer = int;
};

struct Clock;
struct Struck {
    using Publisher = Clock;
};

struct MoveOnly {
    reprise::Subscription subscription;
};

struct Hero {
    void run() {}
};

} // namespace

void misuse_queue([[maybe_unused]] reprise::EventQueue& events) {
#if defined(wrong_handler)
    auto listening = events.on<Ping>([](const Struck&) {});
#elif defined(changing_handler)
    auto listening = events.on<Ping>([](Ping&) {});
#elif defined(wrong_method)
    Hero hero;
    auto listening = events.on<&Hero::run>(hero);
#elif defined(reference_event)
    auto listening = events.on<const Ping&>([](const Ping&) {});
#elif defined(oversized)
    events.send(Huge{});
#elif defined(uncopyable)
    const MoveOnly event;
    events.send(event);
#elif defined(no_key)
    events.send(Struck{});
#elif defined(no_key_now)
    events.send_now(Struck{});
#elif defined(forged_key)
    events.send(reprise::PublisherKey<Clock>{}, Struck{});
#elif defined(no_answer)
    auto listening = events.on<Asked>([](const Asked&) {});
#elif defined(sent_question)
    events.send(Asked{});
#elif defined(no_question)
    events.ask(Ping{});
#endif
}
