#include "core/internal.hpp"
#include "render/gl_api.hpp"

#include <GLES3/gl3.h>

namespace reprise::gl {

// Emscripten's own look-up by name would put all of OpenGL ES into each game's download.
Symbol::AnyFunction Symbol::address() const {
    struct Function {
        std::string_view name;
        AnyFunction address;
    };
#define REPRISE_GL(function) {#function, reinterpret_cast<AnyFunction>(&(function))}
    static const Function functions[] = {
        REPRISE_GL(glActiveTexture),
        REPRISE_GL(glAttachShader),
        REPRISE_GL(glBindBuffer),
        REPRISE_GL(glBindFramebuffer),
        REPRISE_GL(glBindRenderbuffer),
        REPRISE_GL(glBindSampler),
        REPRISE_GL(glBindTexture),
        REPRISE_GL(glBindVertexArray),
        REPRISE_GL(glBlendEquation),
        REPRISE_GL(glBlendFunc),
        REPRISE_GL(glBlendFuncSeparate),
        REPRISE_GL(glBufferData),
        REPRISE_GL(glCheckFramebufferStatus),
        REPRISE_GL(glClear),
        REPRISE_GL(glClearBufferfi),
        REPRISE_GL(glClearColor),
        REPRISE_GL(glColorMask),
        REPRISE_GL(glCompileShader),
        REPRISE_GL(glCopyTexSubImage2D),
        REPRISE_GL(glCreateProgram),
        REPRISE_GL(glCreateShader),
        REPRISE_GL(glDeleteBuffers),
        REPRISE_GL(glDeleteFramebuffers),
        REPRISE_GL(glDeleteProgram),
        REPRISE_GL(glDeleteRenderbuffers),
        REPRISE_GL(glDeleteShader),
        REPRISE_GL(glDeleteTextures),
        REPRISE_GL(glDeleteVertexArrays),
        REPRISE_GL(glDepthFunc),
        REPRISE_GL(glDisable),
        REPRISE_GL(glDrawArrays),
        REPRISE_GL(glDrawArraysInstanced),
        REPRISE_GL(glDrawElements),
        REPRISE_GL(glEnable),
        REPRISE_GL(glEnableVertexAttribArray),
        REPRISE_GL(glFinish),
        REPRISE_GL(glFlush),
        REPRISE_GL(glFramebufferRenderbuffer),
        REPRISE_GL(glFramebufferTexture2D),
        REPRISE_GL(glGenBuffers),
        REPRISE_GL(glGenFramebuffers),
        REPRISE_GL(glGenRenderbuffers),
        REPRISE_GL(glGenTextures),
        REPRISE_GL(glGenVertexArrays),
        REPRISE_GL(glGenerateMipmap),
        REPRISE_GL(glGetError),
        REPRISE_GL(glGetIntegerv),
        REPRISE_GL(glGetProgramInfoLog),
        REPRISE_GL(glGetProgramiv),
        REPRISE_GL(glGetShaderInfoLog),
        REPRISE_GL(glGetShaderiv),
        REPRISE_GL(glGetString),
        REPRISE_GL(glGetUniformLocation),
        REPRISE_GL(glLinkProgram),
        REPRISE_GL(glPixelStorei),
        REPRISE_GL(glReadPixels),
        REPRISE_GL(glRenderbufferStorage),
        REPRISE_GL(glScissor),
        REPRISE_GL(glShaderSource),
        REPRISE_GL(glStencilFunc),
        REPRISE_GL(glStencilMask),
        REPRISE_GL(glStencilOp),
        REPRISE_GL(glTexImage2D),
        REPRISE_GL(glTexParameteri),
        REPRISE_GL(glTexSubImage2D),
        REPRISE_GL(glUniform1f),
        REPRISE_GL(glUniform1i),
        REPRISE_GL(glUniform2f),
        REPRISE_GL(glUniform4fv),
        REPRISE_GL(glUniformMatrix2fv),
        REPRISE_GL(glUseProgram),
        REPRISE_GL(glVertexAttribDivisor),
        REPRISE_GL(glVertexAttribPointer),
        REPRISE_GL(glViewport),
    };
#undef REPRISE_GL
    for (const Function& function : functions)
        if (function.name == name) return function.address;
    fail("{} is not in the list of render/web/gl_symbol.cpp", name);
}

} // namespace reprise::gl
