// Which built-in picture stands for a control or an action.
#include <reprise/app/prompts.hpp>

#include <reprise/app/settings.hpp>
#include <reprise/components/touch_controls.hpp>
#include <reprise/text/language.hpp>

#include "app/control_labels.hpp"
#include "catalog/internal.hpp"
#include "components/internal.hpp"
#include "text/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

using detail::button_picture;
using detail::ButtonShape;

/// The keys whose name is too long for a cap, or is not what is printed on it.
constexpr std::pair<Control, std::string_view> key_captions[] = {
    {Control::escape, "Esc"},
    {Control::backspace, "Bksp"},
    {Control::minus, "-"},
    {Control::equals, "="},
    {Control::left_bracket, "["},
    {Control::right_bracket, "]"},
    {Control::backslash, "\\"},
    {Control::iso_backslash, "<"},
    {Control::semicolon, ";"},
    {Control::apostrophe, "'"},
    {Control::grave, "`"},
    {Control::comma, ","},
    {Control::period, "."},
    {Control::slash, "/"},
    {Control::caps_lock, "Caps"},
    {Control::print_screen, "PrtSc"},
    {Control::scroll_lock, "ScrLk"},
    {Control::insert, "Ins"},
    {Control::page_up, "PgUp"},
    {Control::page_down, "PgDn"},
    {Control::forward_delete, "Del"},
    {Control::num_lock, "NumLk"},
    {Control::left, "←"},
    {Control::right, "→"},
    {Control::up, "↑"},
    {Control::down, "↓"},
    {Control::keypad_divide, "Num /"},
    {Control::keypad_multiply, "Num *"},
    {Control::keypad_minus, "Num -"},
    {Control::keypad_plus, "Num +"},
    {Control::keypad_period, "Num ."},
    {Control::keypad_enter, "NumEnt"},
    {Control::left_ctrl, "LCtrl"},
    {Control::right_ctrl, "RCtrl"},
    {Control::left_shift, "LShift"},
    {Control::right_shift, "RShift"},
    {Control::left_alt, "LAlt"},
    {Control::right_alt, "RAlt"},
    {Control::left_super, "LSuper"},
    {Control::right_super, "RSuper"},
};

/// The controls that look the same on every device.
constexpr std::pair<Control, ButtonShape> plain_shapes[] = {
    {Control::mouse_left, ButtonShape::mouse_left},       {Control::mouse_middle, ButtonShape::mouse_middle},
    {Control::mouse_right, ButtonShape::mouse_right},     {Control::mouse_back, ButtonShape::mouse_back},
    {Control::mouse_forward, ButtonShape::mouse_forward}, {Control::pad_left, ButtonShape::pad_left},
    {Control::pad_right, ButtonShape::pad_right},         {Control::pad_up, ButtonShape::pad_up},
    {Control::pad_down, ButtonShape::pad_down},           {Control::pad_guide, ButtonShape::home},
};

/// Both in the order of a stick's controls.
constexpr std::string_view tilt_arrows[] = {"←", "→", "↑", "↓"};
constexpr Action tilt_actions[] = {actions::left, actions::right, actions::up, actions::down};

bool is_stick_tilt(Control control) {
    return control >= Control::left_stick_left && control <= Control::right_stick_down;
}

std::string stick_letter(Control tilt) { return tilt < Control::right_stick_left ? "L" : "R"; }

int steps_from(Control first, Control control) { return static_cast<int>(control) - static_cast<int>(first); }

std::string english_caption_of(Control key) {
    std::string name = label_of(key);
    if (key >= Control::keypad_1 && key <= Control::keypad_0) return std::string{"Num "} + name.back();
    for (const auto& [known, caption] : key_captions) {
        if (known == key) return std::string{caption};
    }
    return name;
}

std::string caption_of_key(const World& world, Control key, int player) {
    std::string label = untranslated_label_of(world, key, player);
    // A keyboard for a script that the font lacks has the Latin letters too.
    if (label != label_of(key) && detail::fits_button(label)) return label;
    std::string caption = english_caption_of(key);
    if (!is_translatable_label(caption)) return caption;
    std::string translated = translate(world, tr(caption, detail::key_cap_context));
    return detail::fits_button(translated) ? translated : caption;
}

ButtonShape face_button_shape(Control button, InputDevice family) {
    using enum ButtonShape;
    constexpr ButtonShape xbox[] = {round_green, round_red, round_blue, round_yellow};
    constexpr ButtonShape playstation[] = {cross, circle, square, triangle};
    if (family == InputDevice::nintendo) return round;
    return (family == InputDevice::playstation ? playstation : xbox)[steps_from(Control::pad_a, button)];
}

Image gamepad_prompt(const World& world, Control control, int player) {
    if (is_stick_tilt(control)) {
        const std::string_view arrow = tilt_arrows[steps_from(Control::left_stick_left, control) % 4];
        return button_picture(ButtonShape::stick, stick_letter(control).append(arrow));
    }
    const InputDevice family = world.input(player).gamepad_family();
    const bool is_nintendo = family == InputDevice::nintendo;
    const std::string label = untranslated_label_of(world, control, player);
    switch (control) {
    case Control::pad_back: return button_picture(is_nintendo ? ButtonShape::round : ButtonShape::view, label);
    case Control::pad_start: return button_picture(is_nintendo ? ButtonShape::round : ButtonShape::menu, label);
    case Control::pad_left_stick: return button_picture(ButtonShape::stick, is_nintendo ? "LS" : label);
    case Control::pad_right_stick: return button_picture(ButtonShape::stick, is_nintendo ? "RS" : label);
    case Control::pad_left_shoulder:
    case Control::pad_right_shoulder: return button_picture(ButtonShape::shoulder, label);
    case Control::left_trigger:
    case Control::right_trigger: return button_picture(ButtonShape::trigger, label);
    default: return button_picture(face_button_shape(control, family), label);
    }
}

std::optional<Image> on_screen_prompt(const TouchControls& controls, Action action, int player) {
    for (const TouchButton& button : controls.buttons) {
        if (button.action != action || button.player != player) continue;
        return button.icon ? button.icon : button_picture(ButtonShape::round, button.label);
    }
    const Action* tilt = std::ranges::find(tilt_actions, action);
    for (const TouchStick& stick : controls.sticks) {
        if (stick.player != player) continue;
        if (stick.action == action) return button_picture(ButtonShape::stick, "•");
        if (stick.action.name.empty() && tilt != std::end(tilt_actions))
            return button_picture(ButtonShape::stick, tilt_arrows[tilt - tilt_actions]);
    }
    return std::nullopt;
}

Image touch_prompt(const World& world, Action action, int player) {
    // A pause screen has no controls of its own, and tells of those of the scene below.
    for (const TouchControls* controls :
         {detail::state_with_input<TouchControls>(world), world.try_get<TouchControls>()}) {
        if (const auto picture = controls ? on_screen_prompt(*controls, action, player) : std::nullopt) return *picture;
    }
    const bool taps =
        action == actions::click || std::ranges::count(controls_of(world, action, player), Control::mouse_left) > 0;
    return button_picture(taps ? ButtonShape::tap : ButtonShape::blank);
}

/// What a key such as "hint.jump" stands for in the source language; null if no catalog says.
const detail::CatalogEntry* meaning_of(const World& world, const RichText& text) {
    std::string_view context;
    for (detail::RichTextParts parts{text}; const auto part = parts.next();) {
        if (part->kind == detail::RichTextPart::Kind::untranslated) return nullptr;
        if (part->kind == detail::RichTextPart::Kind::context) context = part->payload;
    }
    const detail::CatalogIndex& index = detail::CatalogIndex::of(world.assets());
    // Every language's fallbacks end with the source's, and those of the current one are cached.
    for (const detail::Translations* catalog : index.fallbacks_of(language(world))) {
        const detail::CatalogEntry* message = catalog->find(context, text.pattern());
        if (!message || !catalog->is_complete(*message)) continue;
        if (detail::language_fit(index.tags().front(), catalog->tag) == detail::LanguageFit::same) return message;
    }
    return nullptr;
}

} // namespace

std::vector<std::string> translatable_key_captions() {
    std::vector<std::string> captions;
    for (int number = 0; number < detail::control_count; ++number) {
        const auto key = static_cast<Control>(number);
        if (on_gamepad(key) || std::ranges::count(plain_shapes, key, &std::pair<Control, ButtonShape>::first) > 0)
            continue;
        if (std::string caption = english_caption_of(key); is_translatable_label(caption))
            captions.push_back(std::move(caption));
    }
    return captions;
}

RichText with_prompts(const World& world, RichText text, int player) {
    // Not the current translation's places, for the result may be state, which is alike in every language.
    const detail::CatalogEntry* meaning = meaning_of(world, text);
    for (const ActionInfo& info : detail::actions_of(world)) {
        const std::string_view name = info.action.name.view();
        const auto names_it = [&](std::string_view pattern) { return detail::has_place(pattern, name); };
        detail::RichTextParts parts{text};
        bool is_named = names_it(parts.pattern()) || (meaning && std::ranges::any_of(meaning->forms, names_it));
        bool has_value = false;
        while (const auto part = parts.next()) {
            if (part->kind == detail::RichTextPart::Kind::plural) is_named = is_named || names_it(part->payload);
            has_value = has_value || (part->is_value() && part->name == name);
        }
        if (is_named && !has_value) text.with(name, prompt_of(world, info.action, player));
    }
    return text;
}

Image prompt_of(const World& world, Control control, int player) {
    if (control == Control::none || static_cast<int>(control) >= detail::control_count)
        return button_picture(ButtonShape::blank);
    for (const auto& [known, shape] : plain_shapes) {
        if (known == control) return button_picture(shape);
    }
    if (on_gamepad(control)) return gamepad_prompt(world, control, player);
    return button_picture(ButtonShape::key, caption_of_key(world, control, player));
}

Image prompt_of(const World& world, Action action, int player) {
    const Input input = world.input(player);
    // This throws for an action that does not exist.
    input.held(action);
    if (input.device() == InputDevice::touch) return touch_prompt(world, action, player);

    const Control control = control_for(world, action, player);
    const auto declared = detail::actions_of(world);
    const bool is_vector = std::ranges::find(declared, action, &ActionInfo::action)->kind == ActionKind::vector;
    if (is_vector && is_stick_tilt(control)) return button_picture(ButtonShape::stick, stick_letter(control));
    return prompt_of(world, control, player);
}

} // namespace reprise
