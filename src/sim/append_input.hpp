#pragma once

#include <reprise/world/input_frame.hpp>

namespace reprise {

template <class Item>
void append_all(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// Adds `more` to a tick's input, as if it came later in that tick.
inline void append_input(InputFrame& frame, const InputFrame& more) {
    append_all(frame.actions, more.actions);
    if (more.pointer) frame.pointer = more.pointer;
    frame.scroll += more.scroll;
    frame.text += more.text;
    append_all(frame.devices, more.devices);
    append_all(frame.injections, more.injections);
}

} // namespace reprise
