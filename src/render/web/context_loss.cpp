#include "render/gl_api.hpp"

#include <emscripten.h>

// clang-format off
EM_JS(bool, reprise_context_is_lost, (), { return Module.page.display.lost; });
EM_JS(int, reprise_context_restores, (), { return Module.page.display.restores; });
// clang-format on

namespace reprise::gl {

bool context_is_lost() { return reprise_context_is_lost(); }
int context_restores() { return reprise_context_restores(); }

} // namespace reprise::gl
