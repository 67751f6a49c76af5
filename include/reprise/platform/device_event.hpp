#pragma once

#include <reprise/core/math.hpp>
#include <reprise/core/name.hpp>
#include <reprise/platform/control.hpp>

namespace reprise {

/// Something that a player did, before any binding.
struct DeviceEvent {
    /// Says which fields count.
    enum class Kind : std::uint8_t {
        control,    ///< `control` is now `level` of the way down; on the gamepad `pad`, if it is a gamepad's
        pointer,    ///< it moved to `position`
        scroll,     ///< by `position` notches; y is down
        text,       ///< `text` was typed, in UTF-8; backspace is '\b'
        pad_joined, ///< the gamepad `pad`
        pad_left,
    };

    Kind kind = Kind::control;
    Control control{};
    float level = 0;
    /// A number that stands for one gamepad while it is plugged in.
    int pad = 0;
    Vec2 position{};
    Name text{};
};

} // namespace reprise
