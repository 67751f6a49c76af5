#pragma once

#include <cstdint>

namespace reprise {

/// A physical input: a key, a mouse button, or a gamepad's button, trigger or stick direction. A key is a scancode,
/// named as on a US keyboard, so `w`, `a`, `s` and `d` are in the same place on every layout.
// clang-format off
enum class Control : std::uint8_t {
    none,

    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, forward_delete, end, page_down,
    right, left, down, up,
    num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
    keypad_period, iso_backslash,
    left_ctrl, left_shift, left_alt, left_super, right_ctrl, right_shift, right_alt, right_super,

    mouse_left, mouse_middle, mouse_right, mouse_back, mouse_forward,

    // Named as on an Xbox pad.
    pad_a, pad_b, pad_x, pad_y, pad_back, pad_guide, pad_start, pad_left_stick, pad_right_stick,
    pad_left_shoulder, pad_right_shoulder, pad_up, pad_down, pad_left, pad_right,
    left_stick_left, left_stick_right, left_stick_up, left_stick_down,
    right_stick_left, right_stick_right, right_stick_up, right_stick_down,
    left_trigger, right_trigger,
};
// clang-format on

namespace detail {
inline constexpr int control_count = static_cast<int>(Control::right_trigger) + 1;
} // namespace detail

/// Whether it is on a gamepad, rather than on the keyboard or the mouse.
constexpr bool on_gamepad(Control control) { return control >= Control::pad_a; }

/// Four controls that together give a direction.
struct Directions {
    Control left{}, right{}, up{}, down{};
};

/// For `Game::bind_vector`, as are those that follow.
inline constexpr Directions arrow_keys{Control::left, Control::right, Control::up, Control::down};
inline constexpr Directions wasd_keys{Control::a, Control::d, Control::w, Control::s};
inline constexpr Directions direction_pad{Control::pad_left, Control::pad_right, Control::pad_up, Control::pad_down};
inline constexpr Directions left_stick{Control::left_stick_left, Control::left_stick_right, Control::left_stick_up,
                                       Control::left_stick_down};
inline constexpr Directions right_stick{Control::right_stick_left, Control::right_stick_right, Control::right_stick_up,
                                        Control::right_stick_down};

} // namespace reprise
