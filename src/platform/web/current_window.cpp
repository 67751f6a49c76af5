#include "platform/current_window.hpp"

#include <emscripten.h>

namespace reprise::current_window {

void enlarge() {}
float pixel_ratio() { return static_cast<float>(emscripten_get_device_pixel_ratio()); }
std::string clipboard() { return {}; }
void set_clipboard(const char*) {}

} // namespace reprise::current_window
