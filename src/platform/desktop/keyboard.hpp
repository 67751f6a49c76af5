#pragma once

#include <reprise/platform/window.hpp>

#include <SDL.h>

#include <map>
#include <vector>

namespace reprise::detail {

/// Turns SDL's events of the keyboard into keys, text and editing commands, and follows the layout.
class Keyboard {
public:
    /// Appends what an event means, if anything. What a key types or edits comes right after the key.
    void translate(const SDL_Event& event, std::vector<DeviceEvent>& out);
    /// Appends the labels that have changed.
    void update_labels(std::vector<DeviceEvent>& out);
    /// `field` is in the window's units.
    void set_mode(TextMode mode, SDL_Rect field);

private:
    std::optional<TextMode> mode_;
    SDL_Rect field_{};
    std::map<Control, std::string> labels_;
};

/// As `Window::clipboard`.
std::string clipboard_text();

} // namespace reprise::detail
