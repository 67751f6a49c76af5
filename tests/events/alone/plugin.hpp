#pragma once

#include <reprise/events.hpp>

#include <string>

struct Asked {
    std::string text;
};

struct Replied {
    std::string text;
};

struct Host {
    std::string name;
};

/// Replies to each `Asked`, two ticks later, with its sender's name added.
extern "C" [[gnu::visibility("default")]] void plug_in(reprise::EventQueue& events, reprise::Subscription& listening);
