#include "platform/desktop/keyboard.hpp"

#include "core/internal.hpp"
#include "platform/desktop/devices.hpp"

#include <algorithm>
#include <memory>

namespace reprise::detail {
namespace {

constexpr ButtonRange key_ranges[] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_BACKSLASH, Control::a, Control::backslash},
    {SDL_SCANCODE_SEMICOLON, SDL_SCANCODE_NONUSBACKSLASH, Control::semicolon, Control::iso_backslash},
    {SDL_SCANCODE_LCTRL, SDL_SCANCODE_RGUI, Control::left_ctrl, Control::right_super},
};
static_assert(std::ranges::all_of(key_ranges, &ButtonRange::lines_up));

/// What a US keyboard types, from `SDL_SCANCODE_A` on; a space for a key that has a name rather than a character.
constexpr std::string_view us_characters = R"(abcdefghijklmnopqrstuvwxyz1234567890     -=[]\ ;'`,./)";
static_assert(SDL_SCANCODE_A + us_characters.size() == SDL_SCANCODE_SLASH + 1);

using SdlText = std::unique_ptr<char, decltype(&SDL_free)>;

Control key_of(int scancode) {
    for (const ButtonRange& range : key_ranges) {
        if (range.control_of(scancode) != Control::none) return range.control_of(scancode);
    }
    return Control::none;
}

/// The letter of a shortcut such as Ctrl+V, or 0. In a layout with no Latin letters, the key's position counts.
int shortcut_letter(const SDL_Keysym& key) {
    // Windows reports AltGr as Ctrl and Alt.
    if ((key.mod & KMOD_CTRL) == 0 || (key.mod & KMOD_ALT) != 0) return 0;
    return key.sym < 0x80 ? key.sym : 'a' + key.scancode - SDL_SCANCODE_A;
}

std::optional<TextEdit> edit_of(const SDL_Keysym& key) {
    const bool shift = (key.mod & KMOD_SHIFT) != 0;
    if (key.sym == SDLK_HOME) return shift ? TextEdit::select_home : TextEdit::home;
    if (key.sym == SDLK_END) return shift ? TextEdit::select_end : TextEdit::end;
    if (key.sym == SDLK_DELETE) return shift ? TextEdit::cut : TextEdit::delete_forward;
    if (key.sym == SDLK_LEFT && shift) return TextEdit::select_left;
    if (key.sym == SDLK_RIGHT && shift) return TextEdit::select_right;
    switch (shortcut_letter(key)) {
    case 'a': return TextEdit::select_all;
    case 'c': return TextEdit::copy;
    case 'x': return TextEdit::cut;
    default: return std::nullopt;
    }
}

void add_typing(const SDL_Keysym& key, std::vector<DeviceEvent>& out) {
    if (key.sym == SDLK_BACKSPACE) {
        out.push_back({.kind = DeviceEvent::Kind::text, .text = "\b"});
    } else if (shortcut_letter(key) == 'v' || (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT) != 0)) {
        out.push_back({.kind = DeviceEvent::Kind::paste, .text = clipboard_text()});
    } else if (const auto edit = edit_of(key)) {
        out.push_back({.kind = DeviceEvent::Kind::edit, .edit = *edit});
    }
}

/// Empty where the layout has the US character, or none.
std::string layout_label(int scancode, char us_character) {
    const SDL_Keycode character = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(scancode));
    if (character == us_character || character <= ' ' || character >= SDLK_SCANCODE_MASK) return {};
    return utf8::upper_case(static_cast<char32_t>(character));
}

} // namespace

void Keyboard::translate(const SDL_Event& event, std::vector<DeviceEvent>& out) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (const Control key = key_of(event.key.keysym.scancode); key != Control::none && !event.key.repeat)
            out.push_back({.control = key, .level = event.type == SDL_KEYDOWN ? 1.f : 0.f});
        if (event.type == SDL_KEYDOWN && mode_ != TextMode::off) add_typing(event.key.keysym, out);
        break;
    case SDL_TEXTINPUT: out.push_back({.kind = DeviceEvent::Kind::text, .text = event.text.text}); break;
    case SDL_TEXTEDITING: out.push_back({.kind = DeviceEvent::Kind::composition, .text = event.edit.text}); break;
    case SDL_TEXTEDITING_EXT:
        out.push_back({.kind = DeviceEvent::Kind::composition, .text = SdlText{event.editExt.text, &SDL_free}.get()});
        break;
    case SDL_WINDOWEVENT:
        // SDL shows an on-screen keyboard only for a window that has the focus.
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED && mode_ == TextMode::field) SDL_StartTextInput();
        break;
    case SDL_KEYMAPCHANGED: update_labels(out); break;
    default: break;
    }
}

void Keyboard::update_labels(std::vector<DeviceEvent>& out) {
    const auto update = [&](int scancode, char us_character) {
        const std::string label = layout_label(scancode, us_character);
        if (std::exchange(labels_[key_of(scancode)], label) != label)
            out.push_back({.kind = DeviceEvent::Kind::key_label, .control = key_of(scancode), .text = label});
    };
    for (int scancode = SDL_SCANCODE_A; const char character : us_characters) {
        if (character != ' ') update(scancode, character);
        ++scancode;
    }
    // A US keyboard lacks this key, and its layouts give it this character.
    update(SDL_SCANCODE_NONUSBACKSLASH, '<');
}

void Keyboard::set_mode(TextMode mode, SDL_Rect field) {
    if (mode == TextMode::field && (mode != mode_ || !SDL_RectEquals(&field, &field_))) SDL_SetTextInputRect(&field);
    field_ = field;
    if (std::exchange(mode_, mode) == mode) return;
    if (mode == TextMode::field) return SDL_StartTextInput();
    SDL_StopTextInput();
    if (mode == TextMode::keys) SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
}

std::string clipboard_text() {
    constexpr std::size_t max_size = std::size_t{64} << 10;
    const SdlText whole{SDL_GetClipboardText(), &SDL_free};
    std::string text;
    for (std::string_view rest = whole ? whole.get() : ""; !rest.empty();) {
        const std::string_view before = rest;
        const auto code = utf8::take_code_point(rest);
        const std::string_view character = before.substr(0, before.size() - rest.size());
        if (text.size() + character.size() > max_size) break;
        // In typed text, this would erase.
        if (code && code != U'\b') text += character;
    }
    return text;
}

} // namespace reprise::detail
