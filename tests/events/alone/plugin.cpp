#include "plugin.hpp"

namespace {

/// The host has another type of this name.
struct Private {
    int value = 0;
};

} // namespace

void plug_in(reprise::EventQueue& events, reprise::Subscription& listening) {
    listening = events.on<Asked>([&events](const Asked& asked) {
        events.send(Replied{asked.text + events.sender<Host>()->name}, {.after = 2});
        events.send(Private{});
    });
}
