#include "render/programs.hpp"

#include <reprise/canvas/shader.hpp>

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "render/internal.hpp"
#include "render/pixel_grid.hpp"
#include "render/program_sources.hpp"
#include "render/shader_stages.hpp"

#include <algorithm>
#include <cstdio>

namespace reprise::detail {
namespace {

/// Whether the code calls `imageN` or names its size.
bool reads_image(std::string_view code, char number) {
    const std::string name = std::string("image") + number;
    if (find_name(code, name + "_size") != code.npos) return true;
    for (std::size_t at = find_name(code, name); at != code.npos; at = find_name(code, name, at + 1)) {
        const std::size_t next = code.find_first_not_of(" \t\n", at + name.size());
        if (next != code.npos && code[next] == '(') return true;
    }
    return false;
}

Program link_code(const gl::Api& gl, const Assets& assets, Shader shader, std::string_view code, ProgramVariant variant,
                  Glsl rules = Glsl::native) {
    std::string header =
        fmt::format("#define RP_SNAP_POINT {}\n#define RP_LAST_LEVEL {}\n", snap_point, gl::last_mipmap);
    if (shader) header += "#define RP_EFFECT\n";
    if (variant.flash) header += "#define RP_FLASH\n";
    if (variant.solid) header += "#define RP_SOLID\n";
    if (variant.mipmaps) header += "#define RP_MIPMAPS\n";
    if (variant.masked) header += "#define RP_MASKED\n";
    if (variant.triangles) header += "#define RP_TRIANGLES\n";
    if (variant.blank) header += "#define RP_BLANK\n";
    if (variant.soft_edges) header += "#define RP_SOFT_EDGES\n";

    constexpr std::array numbers{'1', '2', '3'};
    std::array<bool, numbers.size()> reads{};
    std::string fragment = header + fragment_source;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        reads[i] = reads_image(code, numbers[i]);
        if (!reads[i]) continue;
        std::string declarations = extra_image_source;
        std::ranges::replace(declarations, '@', numbers[i]);
        fragment += declarations;
    }
    fragment.append("#line 1\n").append(code);
    const std::string vertex =
        header + common_vertex_source + (variant.triangles ? triangle_vertex_source : quad_vertex_source);
    const std::string_view file = shader ? assets.path_of(shader.id) : own_shader;
    Program program{.name = link_stages(gl, vertex, fragment, file, rules), .reads_image = reads};

    const auto uniform = [&](const char* name) { return gl.get_uniform_location(program.name, name); };
    program.axes = uniform("rp_axes");
    program.offset = uniform("rp_offset");
    program.target_size = uniform("rp_target_size");
    program.texture_size = uniform("rp_texture_size");
    program.shift = uniform("rp_shift");
    program.snaps = uniform("rp_snaps");
    program.time = uniform("time");
    program.values = uniform("values");
    program.source = uniform("rp_mesh_source");
    program.readable = uniform("rp_readable");
    program.depth = uniform("rp_depth");
    program.inverts = uniform("rp_inverts");
    program.replaces = uniform("rp_replaces");
    gl.use_program(program.name);
    gl.uniform_1i(uniform("rp_mask"), mask_unit);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        program.image_areas[i] = uniform((std::string("rp_area") + numbers[i]).c_str());
        gl.uniform_1i(uniform((std::string("rp_texture") + numbers[i]).c_str()),
                      first_image_unit + static_cast<int>(i));
    }
    return program;
}

} // namespace

Program link_program(const gl::Api& gl, const Assets& assets, Shader shader, ProgramVariant variant, Glsl rules) {
    return link_code(gl, assets, shader, shader ? std::string_view(assets.get(shader).text) : "", variant, rules);
}

const Program& ProgramCache::of(Shader shader, ProgramVariant variant) {
    const std::uint32_t revision = shader ? assets_.revision(shader.id) : 0;
    const std::pair key{shader, variant};
    auto found = programs_.find(key);
    if (found != programs_.end() && found->second.revision == revision) return found->second;
    try {
        found = programs_.insert_or_assign(key, link_program(gl_, assets_, shader, variant)).first;
        if (shader) good_code_[shader] = assets_.get(shader).text;
    } catch (const Error& error) {
        const auto good = good_code_.find(shader);
        if (good == good_code_.end()) throw;
        found = programs_.insert_or_assign(key, link_code(gl_, assets_, shader, good->second, variant)).first;
        fmt::print(stderr, "warning: {}; the last good version stays\n", error.what());
    }
    found->second.revision = revision;
    return found->second;
}

bool driver_enforces_glsl_es() {
    const gl::Api gl;
    const auto accepts = [&](std::string_view fragment) {
        try {
            link_stages(gl, "void main() { gl_Position = vec4(0.0); }", fragment, own_shader, Glsl::es);
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    return accepts("out vec4 color; void main() { color = vec4(1.0) * 2.0; }") &&
           !accepts("out vec4 color; void main() { color = vec4(1.0) * 2; }");
}

void expect_glsl_es(const Assets& assets, Shader shader) {
    const gl::Api gl;
    // A shader that does not compile at all gets the plainer message.
    for (const Glsl rules : {Glsl::native, Glsl::es}) link_program(gl, assets, shader, {.flash = true}, rules);
}

} // namespace reprise::detail
