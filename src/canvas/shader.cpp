#include <reprise/canvas/shader.hpp>

#include <reprise/assets/source.hpp>

#include "canvas/glsl_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace reprise {
namespace {

constexpr std::size_t max_shader_size = 256 << 10;

int line_at(std::string_view text, std::size_t at) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool take_line_end(std::string_view& text) {
    return take_prefix(text, "\r\n") || take_prefix(text, "\n") || take_prefix(text, "\r");
}

/// GLSL 3.30 cannot continue a line with a backslash, as GLSL ES can. The lines that follow keep their numbers.
std::string with_lines_joined(std::string_view text) {
    std::string joined;
    for (std::size_t owed_lines = 0; !text.empty();) {
        std::string_view after = text;
        if (take_prefix(after, "\\") && take_line_end(after)) {
            text = after;
            ++owed_lines;
        } else if (take_line_end(text)) {
            joined.append(1 + std::exchange(owed_lines, 0), '\n');
        } else {
            joined += text.front();
            text.remove_prefix(1);
        }
    }
    return joined;
}

/// Some drivers refuse all but ASCII, even in a comment. Web pages indent code with no-break spaces.
std::string without_comments(const AssetSource& source, std::string_view text) {
    std::string code;
    while (!text.empty()) {
        if (text.starts_with("//")) {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
        } else if (take_prefix(text, "/*")) {
            const std::size_t end = text.find("*/");
            if (end == text.npos) source.fail("this comment has no end", line_at(code, code.size()));
            code.append(1, ' ').append(line_at(text, end) - 1, '\n');
            text.remove_prefix(end + 2);
        } else if (take_prefix(text, "\xC2\xA0")) {
            code += ' ';
        } else {
            code += text.front();
            text.remove_prefix(1);
        }
    }
    return code;
}

} // namespace

std::size_t detail::find_name(std::string_view code, std::string_view word, std::size_t from) {
    const auto is_in_name = [&](std::size_t at) {
        return at < code.size() && (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
    };
    std::size_t at = code.find(word, from);
    while (at != code.npos && (is_in_name(at - 1) || is_in_name(at + word.size()))) at = code.find(word, at + 1);
    return at;
}

ShaderSource ShaderSource::load(const AssetSource& source) {
    if (source.bytes().size() > max_shader_size)
        source.fail(fmt::format("the shader is larger than the limit of {} KiB", max_shader_size >> 10));
    if (source.text().find('\0') != std::string_view::npos) source.fail("the shader is not text; save it as UTF-8");

    const std::string code = without_comments(source, with_lines_joined(source.text()));
    const auto refuse = [&](std::size_t at, std::string_view cause) {
        if (at < code.size()) source.fail(cause, line_at(code, at));
    };
    refuse(std::ranges::find_if(code, [](unsigned char byte) { return byte > 127; }) - code.begin(),
           "only a comment may hold a character that is not ASCII");
    refuse(code.find("#version"), "leave out the #version line; a shader is always GLSL ES 3.00");
    refuse(detail::find_name(code, "main"), "a shader defines \"vec4 shade(vec2 uv)\" in the place of \"main\"");
    refuse(detail::find_name(code, "uniform"),
           "nothing can set a shader's own uniform; `time`, `values`, `image` and `image1` to `image3` are given");
    if (detail::find_name(code, "shade") == code.npos)
        source.fail("a shader must define the function \"vec4 shade(vec2 uv)\"");
    return {code};
}

} // namespace reprise
