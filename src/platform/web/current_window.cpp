#include "platform/current_window.hpp"

#include <emscripten.h>

#include <cstdlib>
#include <memory>

// clang-format off
EM_JS_DEPS(clipboard, "$UTF8ToString,$stringToNewUTF8");
EM_JS(bool, reprise_fetch_clipboard, (), { return Module.page.input.clipboard.fetch(); });
EM_JS(char*, reprise_clipboard, (), { return stringToNewUTF8(Module.page.input.clipboard.text); });
EM_JS(void, reprise_set_clipboard, (const char* text), { Module.page.input.clipboard.write(UTF8ToString(text)); });
// clang-format on

namespace reprise::current_window {

void enlarge() {}
float pixel_ratio() { return static_cast<float>(emscripten_get_device_pixel_ratio()); }

bool fetch_clipboard() { return reprise_fetch_clipboard(); }
std::string clipboard() { return std::unique_ptr<char, decltype(&std::free)>{reprise_clipboard(), &std::free}.get(); }
void set_clipboard(const char* text) { reprise_set_clipboard(text); }

} // namespace reprise::current_window
