#include <reprise/components/shader.hpp>

#include <reprise/assets/source.hpp>

namespace reprise {

ShaderSource ShaderSource::load(const AssetSource& source) {
    if (source.text().find("shade") == std::string_view::npos)
        source.fail("a shader must define the function \"vec4 shade(vec2 uv)\"");
    return {std::string(source.text())};
}

} // namespace reprise
