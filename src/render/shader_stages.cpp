#include "render/shader_stages.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace reprise::detail {
namespace {

/// What the driver wrote about a shader or a program.
template <class GetLog>
std::string log_of(GLuint object, GetLog get_log) {
    std::array<char, 2048> log{};
    get_log(object, log.size(), nullptr, log.data());
    const std::string_view text(log.data());
    return std::string(text.substr(0, text.find_last_not_of('\n') + 1));
}

void attach_stage(const gl::Api& gl, GLuint program, GLenum stage, std::string_view source, std::string_view file,
                  Glsl rules) {
    // `noperspective` changes no pixel of a flat picture, and saves a software driver a division for each.
    std::string whole = rules == Glsl::native && !gl.is_es() ? "#version 330 core\n#define RP_NO_DEPTH noperspective\n"
                                                             : "#version 300 es\n#define RP_NO_DEPTH\n";
    whole.append("precision highp float;\nprecision highp int;\n").append(source);
    // Once attached, it lasts as long as the program.
    const gl::Object shader{gl.create_shader(stage), gl.delete_shader};
    const char* text = whole.c_str();
    gl.shader_source(shader, 1, &text, nullptr);
    gl.compile_shader(shader);
    gl.attach_shader(program, shader);
    GLint compiled = GL_FALSE;
    gl.get_shaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return;
    const std::string log = log_of(shader, gl.get_shader_info_log);
    const int line = first_error_line(log);
    const std::string_view cause =
        rules == Glsl::es ? "is not valid GLSL ES 3.00, so a browser would refuse it" : "does not compile";
    fail("{}{}: the shader {}: {}", file, line > 0 ? fmt::format(":{}", line) : "", cause, log);
}

} // namespace

gl::Object link_stages(const gl::Api& gl, std::string_view vertex, std::string_view fragment, std::string_view file,
                       Glsl rules) {
    // A lost context may give no program, which Emscripten does not expect.
    gl::expect_context();
    gl::Object program{gl.create_program(), gl.delete_program};
    attach_stage(gl, program, GL_VERTEX_SHADER, vertex, file, rules);
    attach_stage(gl, program, GL_FRAGMENT_SHADER, fragment, file, rules);
    gl.link_program(program);
    GLint linked = GL_FALSE;
    gl.get_programiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        fail("{}: the shader does not link{}: {}", file, rules == Glsl::es ? " as GLSL ES 3.00" : "",
             log_of(program, gl.get_program_info_log));
    return program;
}

int first_error_line(std::string_view log) {
    const std::size_t error = std::min(log.find("error"), log.find("ERROR"));
    if (error == log.npos) return 0;
    std::string_view entry = log.substr(log.rfind('\n', error) + 1);
    if (entry.starts_with("ERROR: ")) entry.remove_prefix(std::string_view("ERROR: ").size());
    // The number of the source string comes first.
    int line = 0;
    if (entry.starts_with("0:") || entry.starts_with("0("))
        std::from_chars(entry.data() + 2, entry.data() + entry.size(), line);
    return line;
}

} // namespace reprise::detail
