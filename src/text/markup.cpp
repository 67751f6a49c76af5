#include "text/markup.hpp"

#include "core/internal.hpp"
#include "text/markup_assets.hpp"
#include "text/markup_reader.hpp"
#include "text/unicode.hpp"

namespace reprise::detail {
namespace {

constexpr std::size_t max_markup_errors = 10;

/// Calls `visit` with each character of UTF-8 text, and with its bytes.
void for_each_spelling(std::string_view text, FunctionRef<void(char32_t, std::string_view)> visit) {
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = utf8::take_code_point(text).value_or(utf8::replacement_character);
        visit(character, before.substr(0, before.size() - text.size()));
    }
}

} // namespace

void append_text_value(std::string& markup, std::string_view value) {
    markup += "\u2068";
    for_each_spelling(value, [&](char32_t character, std::string_view bytes) {
        const bool is_embedding = character >= 0x202a && character <= 0x202e;
        if (!is_embedding && !is_isolate_control(character)) markup += character == U'[' ? "[[" : bytes;
    });
    markup += "\u2069";
}

void append_picture(std::string& markup, Image image) {
    if (!image) return;
    // The isolates keep a bracket before the tag from escaping it, as in "[{key}]".
    markup += "\u2068[img=#";
    for (int shift = 60; shift >= 0; shift -= 4)
        markup += "0123456789abcdef"[static_cast<std::uint64_t>(image.id) >> shift & 0xf];
    markup += "]\u2069";
}

void strip_markup(std::string_view markup, std::string& text) {
    for (MarkupReader reader(markup); !reader.is_done();) {
        const MarkupPiece piece = reader.next();
        if (piece.tag) continue;
        for_each_spelling(piece.text, [&](char32_t character, std::string_view bytes) {
            if (!is_isolate_control(character)) text += bytes;
        });
    }
}

std::string strip_markup(std::string_view markup) {
    std::string text;
    strip_markup(markup, text);
    return text;
}

std::vector<std::string> markup_errors(const Assets& assets, std::string_view markup) {
    std::vector<std::string> errors;
    MarkupAssets names;
    MarkupReader reader(markup);
    while (!reader.is_done() && errors.size() < max_markup_errors) {
        const MarkupPiece piece = reader.next();
        if (piece.problem) errors.push_back(fmt::format("{} {}", piece.text, piece.problem));
        if (!piece.tag || piece.tag->closes) continue;
        try {
            if (piece.tag->kind == TagKind::font) names.font(assets, *piece.tag);
            if (piece.tag->kind == TagKind::img) names.picture(assets, *piece.tag);
        } catch (const Error& error) {
            errors.push_back(fmt::format("{}: {}", piece.text, error.what()));
        }
    }
    for (std::size_t index = 0; index < paired_tag_kinds && errors.size() < max_markup_errors; ++index) {
        const auto kind = static_cast<TagKind>(index);
        if (reader.is_open(kind)) errors.push_back(fmt::format("[{0}] has no [/{0}]", name_of(kind)));
    }
    return errors;
}

} // namespace reprise::detail
