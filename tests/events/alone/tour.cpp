// Uses each part of the queue, so that each is compiled. It writes a trace, and fails if the game ends otherwise.

#include <reprise/events.hpp>
#include <reprise/events/inbox.hpp>
#include <reprise/events/trace.hpp>

#include <iostream>
#include <string>

namespace {

enum class Element : std::uint8_t { fire, ice };

struct Hit {
    short damage = 0;
    Element element{};
};

struct Cried {
    std::string words;
};

struct ArmourOf {
    using Answer = int;
};

class Knight;

struct Died {
    using Publisher = Knight;
};

class Knight {
public:
    explicit Knight(reprise::EventQueue& events) : endpoint(events, *this), events_(events) {}

    reprise::Endpoint<Knight> endpoint;
    int health = 10;

private:
    void suffer(const Hit& hit) {
        const auto add = [](int sum, int part) { return sum + part; };
        health -= hit.damage - events_.ask(ArmourOf{}, 0, add);
        events_.send(Cried{"A \"mere\" scratch, and too long to be a small string"}, {.from = endpoint});
        if (health <= 0) events_.send(reprise::PublisherKey<Knight>{}, Died{}, {.after = 2U, .from = endpoint});
    }

    reprise::EventQueue& events_;
    reprise::Subscription hit_ = events_.on<&Knight::suffer>(*this, {.to = endpoint});
};

bool plays(reprise::EventQueue& events) {
    reprise::EventTrace trace(events, std::cout);
    trace.show_fields<Hit, Cried>();
    reprise::Inbox inbox(events);
    Knight knight(events);
    int faults = 0;
    const Knight* dead = nullptr;
    events.on_error([&](const reprise::QueueFault&) { ++faults; }).detach();
    events.on<ArmourOf>([](const ArmourOf&) { return 1; }).detach();
    reprise::Subscription mourning = events.on<Died>([&](const Died&) { dead = events.sender<Knight>(); });
    mourning.pause();
    mourning.resume();

    events.send_now(Hit{4, Element::fire}, {.to = knight.endpoint});
    inbox.post(Hit{9, Element::ice}, {.after = 3, .to = knight.endpoint});
    const bool cancelled = events.cancel(events.send(Hit{99}, {.after = 1, .to = knight.endpoint}));
    events.send(Hit{}, {.after = -1});
    events.restore(Hit{1}, {.id = 100, .due = 50});
    while (events.now() < 10) events.tick();

    int waiting = 0;
    events.each_pending([&](const reprise::EventView& view) { waiting += view.as<Hit>()->damage; });
    return cancelled && faults == 1 && knight.health == -1 && dead == &knight && waiting == 1 &&
           events.ask(ArmourOf{}) == 1;
}

} // namespace

int main(int argc, char** /*argv*/) {
    std::byte buffer[4096];
    reprise::EventQueue in_buffer(buffer);
    reprise::EventQueue on_heap;
    return plays(argc > 1 ? in_buffer : on_heap) ? 0 : 1;
}
