#include "render/es_check.hpp"

#include <reprise/assets/assets.hpp>

#include "render/programs.hpp"
#include "render/shader_stages.hpp"

#include <reprise/core/error.hpp>

namespace reprise::detail {

bool driver_enforces_glsl_es() {
    const auto accepts = [](std::string_view fragment) {
        try {
            link_stages("void main() { gl_Position = vec4(0.0); }", fragment, own_shader, Glsl::es);
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    return accepts("out vec4 color; void main() { color = vec4(1.0) * 2.0; }") &&
           !accepts("out vec4 color; void main() { color = vec4(1.0) * 2; }");
}

void expect_glsl_es(const Assets& assets, Shader shader) {
    Programs programs(assets);
    link_again_as_es(programs.of(shader, true).name, assets.path_of(shader.id));
}

} // namespace reprise::detail
