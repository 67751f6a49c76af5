#pragma once

#include <cstddef>

// The part of OpenGL that the engine calls, all of which is in both OpenGL 3.3 and OpenGL ES 3.0. No system header or
// library is needed: the functions come from the driver at run time. To use another, add its line here, and its name
// to web/gl_symbol.cpp.

#define GL_ARRAY_BUFFER 0x8892
#define GL_BLEND 0x0BE2
#define GL_CLAMP_TO_EDGE 0x812F
#define GL_COLOR_ATTACHMENT0 0x8CE0
#define GL_COLOR_BUFFER_BIT 0x00004000
#define GL_COMPILE_STATUS 0x8B81
#define GL_CULL_FACE 0x0B44
#define GL_DEPTH24_STENCIL8 0x88F0
#define GL_DEPTH_STENCIL 0x84F9
#define GL_DEPTH_STENCIL_ATTACHMENT 0x821A
#define GL_DEPTH_TEST 0x0B71
#define GL_DITHER 0x0BD0
#define GL_DST_COLOR 0x0306
#define GL_ELEMENT_ARRAY_BUFFER 0x8893
#define GL_FALSE 0
#define GL_FLOAT 0x1406
#define GL_FRAGMENT_SHADER 0x8B30
#define GL_FRAMEBUFFER 0x8D40
#define GL_FRAMEBUFFER_COMPLETE 0x8CD5
#define GL_FUNC_ADD 0x8006
#define GL_GEQUAL 0x0206
#define GL_GREATER 0x0204
#define GL_KEEP 0x1E00
#define GL_LINEAR 0x2601
#define GL_LINEAR_MIPMAP_NEAREST 0x2701
#define GL_LINK_STATUS 0x8B82
#define GL_MAX 0x8008
#define GL_MAX_TEXTURE_SIZE 0x0D33
#define GL_NEAREST 0x2600
#define GL_NO_ERROR 0
#define GL_ONE 1
#define GL_ONE_MINUS_SRC_ALPHA 0x0303
#define GL_ONE_MINUS_SRC_COLOR 0x0301
#define GL_PACK_ROW_LENGTH 0x0D02
#define GL_RENDERBUFFER 0x8D41
#define GL_REPEAT 0x2901
#define GL_REPLACE 0x1E01
#define GL_RGBA 0x1908
#define GL_RGBA8 0x8058
#define GL_SAMPLES 0x80A9
#define GL_SCISSOR_TEST 0x0C11
#define GL_SRC_ALPHA 0x0302
#define GL_STENCIL_TEST 0x0B90
#define GL_STREAM_DRAW 0x88E0
#define GL_TEXTURE0 0x84C0
#define GL_TEXTURE_2D 0x0DE1
#define GL_TEXTURE_MAG_FILTER 0x2800
#define GL_TEXTURE_MIN_FILTER 0x2801
#define GL_TEXTURE_WRAP_S 0x2802
#define GL_TEXTURE_WRAP_T 0x2803
#define GL_TRIANGLES 0x0004
#define GL_TRIANGLE_STRIP 0x0005
#define GL_UNSIGNED_BYTE 0x1401
#define GL_UNSIGNED_INT 0x1405
#define GL_VERSION 0x1F02
#define GL_VERTEX_SHADER 0x8B31
#define GL_ZERO 0

namespace reprise {

using GLboolean = unsigned char;
using GLbitfield = unsigned;
using GLenum = unsigned;
using GLint = int;
using GLsizei = int;
using GLsizeiptr = std::ptrdiff_t;
using GLuint = unsigned;

namespace gl {

/// Whether a browser has taken the current context away. Until it is restored, every call fails or does nothing.
bool context_is_lost();
/// How often it was restored. Objects from before the last time are gone, and can only be deleted.
int context_restores();

/// Converts to a pointer to the function of this name, or throws an `Error` if the driver has none.
struct Symbol {
    using AnyFunction = void (*)();

    template <class Function>
    operator Function*() const {
        return reinterpret_cast<Function*>(address());
    }
    AnyFunction address() const;

    const char* name;
};

/// The functions of the context that is current when this is made. On Windows they may serve no other, so each renderer
/// has its own.
struct Api {
    /// Whether the context is OpenGL ES or WebGL.
    bool is_es() const;

    void (*active_texture)(GLenum) = Symbol{"glActiveTexture"};
    void (*attach_shader)(GLuint, GLuint) = Symbol{"glAttachShader"};
    void (*bind_buffer)(GLenum, GLuint) = Symbol{"glBindBuffer"};
    void (*bind_framebuffer)(GLenum, GLuint) = Symbol{"glBindFramebuffer"};
    void (*bind_renderbuffer)(GLenum, GLuint) = Symbol{"glBindRenderbuffer"};
    void (*bind_sampler)(GLuint, GLuint) = Symbol{"glBindSampler"};
    void (*bind_texture)(GLenum, GLuint) = Symbol{"glBindTexture"};
    void (*bind_vertex_array)(GLuint) = Symbol{"glBindVertexArray"};
    void (*blend_equation)(GLenum) = Symbol{"glBlendEquation"};
    void (*blend_func)(GLenum, GLenum) = Symbol{"glBlendFunc"};
    void (*blend_func_separate)(GLenum, GLenum, GLenum, GLenum) = Symbol{"glBlendFuncSeparate"};
    void (*buffer_data)(GLenum, GLsizeiptr, const void*, GLenum) = Symbol{"glBufferData"};
    GLenum (*check_framebuffer_status)(GLenum) = Symbol{"glCheckFramebufferStatus"};
    void (*clear)(GLbitfield) = Symbol{"glClear"};
    void (*clear_bufferfi)(GLenum, GLint, float, GLint) = Symbol{"glClearBufferfi"};
    void (*clear_color)(float, float, float, float) = Symbol{"glClearColor"};
    void (*color_mask)(GLboolean, GLboolean, GLboolean, GLboolean) = Symbol{"glColorMask"};
    void (*compile_shader)(GLuint) = Symbol{"glCompileShader"};
    void (*copy_tex_sub_image_2d)(GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei,
                                  GLsizei) = Symbol{"glCopyTexSubImage2D"};
    GLuint (*create_program)() = Symbol{"glCreateProgram"};
    GLuint (*create_shader)(GLenum) = Symbol{"glCreateShader"};
    void (*delete_buffers)(GLsizei, const GLuint*) = Symbol{"glDeleteBuffers"};
    void (*delete_framebuffers)(GLsizei, const GLuint*) = Symbol{"glDeleteFramebuffers"};
    void (*delete_program)(GLuint) = Symbol{"glDeleteProgram"};
    void (*delete_renderbuffers)(GLsizei, const GLuint*) = Symbol{"glDeleteRenderbuffers"};
    void (*delete_shader)(GLuint) = Symbol{"glDeleteShader"};
    void (*delete_textures)(GLsizei, const GLuint*) = Symbol{"glDeleteTextures"};
    void (*delete_vertex_arrays)(GLsizei, const GLuint*) = Symbol{"glDeleteVertexArrays"};
    void (*depth_func)(GLenum) = Symbol{"glDepthFunc"};
    void (*disable)(GLenum) = Symbol{"glDisable"};
    void (*draw_arrays)(GLenum, GLint, GLsizei) = Symbol{"glDrawArrays"};
    void (*draw_arrays_instanced)(GLenum, GLint, GLsizei, GLsizei) = Symbol{"glDrawArraysInstanced"};
    void (*draw_elements)(GLenum, GLsizei, GLenum, const void*) = Symbol{"glDrawElements"};
    void (*enable)(GLenum) = Symbol{"glEnable"};
    void (*enable_vertex_attrib_array)(GLuint) = Symbol{"glEnableVertexAttribArray"};
    void (*finish)() = Symbol{"glFinish"};
    void (*flush)() = Symbol{"glFlush"};
    void (*framebuffer_renderbuffer)(GLenum, GLenum, GLenum, GLuint) = Symbol{"glFramebufferRenderbuffer"};
    void (*framebuffer_texture_2d)(GLenum, GLenum, GLenum, GLuint, GLint) = Symbol{"glFramebufferTexture2D"};
    void (*gen_buffers)(GLsizei, GLuint*) = Symbol{"glGenBuffers"};
    void (*gen_framebuffers)(GLsizei, GLuint*) = Symbol{"glGenFramebuffers"};
    void (*gen_renderbuffers)(GLsizei, GLuint*) = Symbol{"glGenRenderbuffers"};
    void (*gen_textures)(GLsizei, GLuint*) = Symbol{"glGenTextures"};
    void (*gen_vertex_arrays)(GLsizei, GLuint*) = Symbol{"glGenVertexArrays"};
    void (*generate_mipmap)(GLenum) = Symbol{"glGenerateMipmap"};
    GLenum (*get_error)() = Symbol{"glGetError"};
    void (*get_integerv)(GLenum, GLint*) = Symbol{"glGetIntegerv"};
    void (*get_program_info_log)(GLuint, GLsizei, GLsizei*, char*) = Symbol{"glGetProgramInfoLog"};
    void (*get_programiv)(GLuint, GLenum, GLint*) = Symbol{"glGetProgramiv"};
    void (*get_shader_info_log)(GLuint, GLsizei, GLsizei*, char*) = Symbol{"glGetShaderInfoLog"};
    void (*get_shaderiv)(GLuint, GLenum, GLint*) = Symbol{"glGetShaderiv"};
    const unsigned char* (*get_string)(GLenum) = Symbol{"glGetString"};
    GLint (*get_uniform_location)(GLuint, const char*) = Symbol{"glGetUniformLocation"};
    void (*link_program)(GLuint) = Symbol{"glLinkProgram"};
    void (*pixel_storei)(GLenum, GLint) = Symbol{"glPixelStorei"};
    void (*read_pixels)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void*) = Symbol{"glReadPixels"};
    void (*renderbuffer_storage)(GLenum, GLenum, GLsizei, GLsizei) = Symbol{"glRenderbufferStorage"};
    void (*scissor)(GLint, GLint, GLsizei, GLsizei) = Symbol{"glScissor"};
    void (*shader_source)(GLuint, GLsizei, const char* const*, const GLint*) = Symbol{"glShaderSource"};
    void (*stencil_func)(GLenum, GLint, GLuint) = Symbol{"glStencilFunc"};
    void (*stencil_mask)(GLuint) = Symbol{"glStencilMask"};
    void (*stencil_op)(GLenum, GLenum, GLenum) = Symbol{"glStencilOp"};
    void (*tex_image_2d)(GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum,
                         const void*) = Symbol{"glTexImage2D"};
    void (*tex_parameteri)(GLenum, GLenum, GLint) = Symbol{"glTexParameteri"};
    void (*tex_sub_image_2d)(GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum,
                             const void*) = Symbol{"glTexSubImage2D"};
    void (*uniform_1f)(GLint, float) = Symbol{"glUniform1f"};
    void (*uniform_1i)(GLint, GLint) = Symbol{"glUniform1i"};
    void (*uniform_2f)(GLint, float, float) = Symbol{"glUniform2f"};
    void (*uniform_4fv)(GLint, GLsizei, const float*) = Symbol{"glUniform4fv"};
    void (*uniform_matrix_2fv)(GLint, GLsizei, GLboolean, const float*) = Symbol{"glUniformMatrix2fv"};
    void (*use_program)(GLuint) = Symbol{"glUseProgram"};
    void (*vertex_attrib_divisor)(GLuint, GLuint) = Symbol{"glVertexAttribDivisor"};
    void (*vertex_attrib_pointer)(GLuint, GLint, GLenum, GLboolean, GLsizei,
                                  const void*) = Symbol{"glVertexAttribPointer"};
    void (*viewport)(GLint, GLint, GLsizei, GLsizei) = Symbol{"glViewport"};
};

} // namespace gl
} // namespace reprise
