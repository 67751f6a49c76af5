#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/asset.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

// The built-in pictures of keys and buttons. A picture's id spells out its shape and its label, so a handle means the
// same in every run, save and recording, and nothing has to be loaded or registered first.
namespace reprise::detail {

/// Saves hold these numbers, so a new shape goes last.
enum class ButtonShape : std::uint8_t {
    blank,
    // These widen to hold a label.
    key,
    round,
    round_green,
    round_red,
    round_blue,
    round_yellow,
    shoulder,
    trigger,
    stick,
    // These have none.
    cross,
    circle,
    square,
    triangle,
    menu,
    view,
    home,
    pad_left,
    pad_right,
    pad_up,
    pad_down,
    mouse_left,
    mouse_middle,
    mouse_right,
    mouse_back,
    mouse_forward,
    tap,
};

/// Whether a picture can show all of `label`: it has six bytes at most, and the built-in font has its characters.
bool fits_button(std::string_view label);

/// The handle of a picture. The label is cut where it stops fitting.
Image button_picture(ButtonShape shape, std::string_view label = {});

/// The pixels behind such a handle; nothing for any other id.
std::optional<Pixels> draw_button_picture(AssetId id);

} // namespace reprise::detail
