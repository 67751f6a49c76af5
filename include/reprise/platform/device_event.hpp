#pragma once

#include <reprise/core/math.hpp>
#include <reprise/platform/control.hpp>
#include <reprise/world/input_kinds.hpp>

#include <optional>
#include <string>

namespace reprise {

/// Something that a player did, before any binding.
struct DeviceEvent {
    /// Says which fields count.
    enum class Kind : std::uint8_t {
        control,    ///< `control` is now `level` of the way down; on the gamepad `pad`, if it is a gamepad's
        pointer,    ///< the mouse moved to `position`; or `finger` is there, and is down if `level` is 1
        scroll,     ///< by `position` notches; y is down
        text,       ///< `text` was typed, in UTF-8; backspace is '\b'
        pad_joined, ///< the gamepad `pad`, of `family`
        pad_left,
        motion,      ///< in relative mode, the mouse moved by `position`
        paste,       ///< `text` was pasted
        composition, ///< an input method's unfinished text is now `text`
        edit,        ///< the keys of `edit` were pressed
        window,      ///< `window` happened
        key_label,   ///< the key `control` is now labelled `text`, or as on a US keyboard if that is empty
    };

    Kind kind = Kind::control;
    Control control{};
    float level = 0;
    /// A number that stands for one gamepad while it is plugged in.
    int pad = 0;
    Vec2 position{};
    std::string text{};
    /// From 0 to `max_fingers` - 1; nothing for the mouse.
    std::optional<int> finger{};
    InputDevice family = InputDevice::xbox;
    TextEdit edit{};
    WindowChange window{};
};

} // namespace reprise
