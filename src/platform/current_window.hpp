#pragma once

#include <string>

// For code that draws into the window whose OpenGL context is current, and has no `Window`.
namespace reprise::current_window {

/// Makes it 1280 by 720, if it is smaller and the desktop has room.
void enlarge();
/// How many real pixels one unit of the desktop or the page has.
float pixel_ratio();

std::string clipboard();
void set_clipboard(const char* text);

} // namespace reprise::current_window
