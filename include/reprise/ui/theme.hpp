#pragma once

#include <reprise/canvas/canvas.hpp>
#include <reprise/components/text.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/world/action.hpp>

#include <array>

namespace reprise {

/// The box behind a widget, and the colour of the text on it.
struct Look {
    Color fill{};
    Color border{};
    Color text{};
    NineSlice image{}; ///< If it has an image, that is drawn in place of the fill and the border.
};

/// How widgets look and sound. It is state: `game.state(rp::Theme{...})` for all scenes, `scene.state(...)` for one
/// and those pushed over it. The default suits a screen of about 320 by 180, and
/// `rp::Theme{.corner_radius = 3}.scaled(4)` one of 1920 by 1080.
struct Theme {
    static constexpr bool is_configuration = true;

    /// Of all text. Its colour is that of labels; widgets place and wrap text themselves.
    TextStyle text{.color = Color::rgb(0xe6e2d8), .shadow = {10, 8, 20, 200}};
    TextStyle title{.size = 16, .color = Color::rgb(0xffd479), .shadow = {10, 8, 20, 200}};
    /// Of bars, check marks, the filled part of sliders, the caret and selected text.
    Color accent = Color::rgb(0xf2b84b);

    Look panel{.fill = {26, 24, 42, 240}, .border = Color::rgb(0x4d4870)};
    /// Buttons, cards, checkboxes, sliders and text fields, at rest and in the three states that follow.
    Look control{Color::rgb(0x322e4f), Color::rgb(0x4d4870), Color::rgb(0xd2cee0)};
    Look focused{Color::rgb(0x4a4478), Color::rgb(0xf2b84b), Color::rgb(0xffffff)};
    Look pressed{Color::rgb(0x7a6238), Color::rgb(0xffe9b0), Color::rgb(0xffffff)};
    Look disabled{Color::rgb(0x232136), Color::rgb(0x332f4c), Color::rgb(0x7a7694)};
    /// What is sunk in: the track of a bar, a slider or a list, and the box of a checkbox or a text field.
    Look well{Color::rgb(0x12101e), Color::rgb(0x5d5886), Color::rgb(0xffffff)};
    Look tooltip{Color::rgb(0x0c0b16), Color::rgb(0x9c96c4), Color::rgb(0xe6e2d8)};

    float margin = 4;           ///< Between anchored groups and the screen's edge.
    float gap = 3;              ///< Between the widgets of a group.
    float panel_padding = 7;    ///< Inside a panel.
    Vec2 control_padding{6, 2}; ///< Inside a control or a tooltip.
    float field_width = 72;     ///< Of a slider's track, a text field's box and a bar.
    float tooltip_width = 140;  ///< Longer tooltips wrap.

    Sound move_sound{};   ///< The focus moved, or a key moved a slider.
    Sound press_sound{};  ///< A control was pressed.
    Sound refuse_sound{}; ///< A disabled control was pressed.

    // In ticks of the run, whatever the scene's clock does.
    int repeat_delay = 20;   ///< Until a held direction repeats.
    int repeat_interval = 5; ///< Between repeats.
    int tooltip_delay = 24;

    /// Of each player's pointer, and of the border of the focus in that player's own groups.
    std::array<Color, max_players> player_colors{Color::rgb(0xf28e3c), Color::rgb(0x4fa6d6), Color::rgb(0x6fcf62),
                                                 Color::rgb(0xe86aa8), Color::rgb(0xf0e05a), Color::rgb(0xa585f0),
                                                 Color::rgb(0x52d9c4), Color::rgb(0xe5484d)};

    /// Above zero, boxes are rounded and knobs are round. Zero is the look of pixel art.
    float corner_radius = 0;
    /// Multiplies what has no size above: borders, the focus ring, scroll bars, the caret and the height of a bar.
    float scale = 1;

    /// This theme with its text, its spacing and all else `factor` times as large. Throws an `Error` unless that is
    /// from 0.1 to 100.
    [[nodiscard]] Theme scaled(float factor) const;
};

} // namespace reprise
