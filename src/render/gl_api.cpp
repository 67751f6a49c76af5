#include "render/gl_api.hpp"

#include <string_view>

namespace reprise::gl {

bool Api::is_es() const {
    const auto* version = reinterpret_cast<const char*>(get_string(GL_VERSION));
    return version && std::string_view(version).starts_with("OpenGL ES");
}

} // namespace reprise::gl
