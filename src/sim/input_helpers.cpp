#include "sim/input_helpers.hpp"

namespace reprise {

void append_input(InputFrame& frame, const InputFrame& more) {
    append_all(frame.actions, more.actions);
    append_input(frame, PlayerInput{.pointer = more.pointer, .scroll = more.scroll, .text = more.text});
    append_all(frame.devices, more.devices);
    append_all(frame.injections, more.injections);
    append_all(frame.slot_files, more.slot_files);
    for (const PlayerInput& input : more.players) append_input(frame, input);
    append_all(frame.touches, more.touches);
    frame.motion += more.motion;
    append_all(frame.window, more.window);
}

void append_input(InputFrame& frame, const PlayerInput& more) {
    const auto append_pointing = [&](auto& to) {
        if (more.pointer) to.pointer = more.pointer;
        to.scroll += more.scroll;
        to.text += more.text;
    };
    if (more.player == 0) {
        append_pointing(frame);
    } else if (more.pointer || more.scroll != Vec2{} || !more.text.empty()) {
        append_pointing(frame.of(more.player));
    }
    if (!more.edits.empty()) append_all(frame.of(more.player).edits, more.edits);
    if (more.composition) frame.of(more.player).composition = more.composition;
    if (more.device) frame.of(more.player).device = more.device;
}

std::vector<InputFrame> split_input(const InputFrame& frame) {
    std::vector<InputFrame> parts;
    parts.reserve(frame.devices.size() + frame.actions.size());
    for (const DeviceChange& change : frame.devices) parts.push_back({.devices = {change}});
    if (frame.pointer) parts.push_back({.pointer = frame.pointer});
    if (frame.scroll != Vec2{}) parts.push_back({.scroll = frame.scroll});
    for (const ActionChange& change : frame.actions) parts.push_back({.actions = {change}});
    if (!frame.text.empty()) parts.push_back({.text = frame.text});
    for (const PlayerInput& input : frame.players) {
        const auto add = [&]() -> PlayerInput& { return parts.emplace_back().of(input.player); };
        if (input.device) add().device = input.device;
        if (input.pointer) add().pointer = input.pointer;
        if (input.scroll != Vec2{}) add().scroll = input.scroll;
        if (!input.text.empty()) add().text = input.text;
        for (const TextEdit edit : input.edits) add().edits = {edit};
        if (input.composition) add().composition = input.composition;
    }
    for (const TouchChange& change : frame.touches) parts.push_back({.touches = {change}});
    if (frame.motion != Vec2{}) parts.push_back({.motion = frame.motion});
    for (const WindowChange change : frame.window) parts.push_back({.window = {change}});
    for (const Injection& injection : frame.injections) parts.push_back({.injections = {injection}});
    for (const detail::SlotFile& file : frame.slot_files) parts.push_back({.slot_files = {file}});
    return parts;
}

} // namespace reprise
