#pragma once

#include <string>

// For code that draws into the window whose OpenGL context is current, and has no `Window`.
namespace reprise::current_window {

/// Makes it 1280 by 720, if it is smaller and the desktop has room.
void enlarge();
/// How many real pixels one unit of the desktop or the page has.
float pixel_ratio();

/// Call it on each frame until it gives true; `clipboard` is then up to date. Only a browser takes time, for it may ask
/// the player first.
bool fetch_clipboard();
std::string clipboard();
void set_clipboard(const char* text);

} // namespace reprise::current_window
