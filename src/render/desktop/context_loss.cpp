#include "render/gl_api.hpp"

namespace reprise::gl {

bool context_is_lost() { return false; }
int context_restores() { return 0; }

} // namespace reprise::gl
