#include "text/styled_text.hpp"

#include "core/internal.hpp"
#include "text/button_pictures.hpp"
#include "text/graphemes.hpp"
#include "text/line_break.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Text of this length, or less, allocates nothing.
constexpr std::size_t usual_text_length = 512;
constexpr char32_t object_replacement = 0xfffc;

/// Copies the part of a style that tags of this kind set.
void copy_part(TagKind kind, const SpanStyle& from, SpanStyle& to) {
    switch (kind) {
    case TagKind::b: to.bold = from.bold; break;
    case TagKind::i: to.italic = from.italic; break;
    case TagKind::color: to.color = from.color; break;
    case TagKind::font: to.font = from.font; break;
    case TagKind::size: to.size = from.size; break;
    case TagKind::wave: to.effects.wave = from.effects.wave; break;
    case TagKind::shake: to.effects.shake = from.effects.shake; break;
    case TagKind::pulse: to.effects.pulse = from.effects.pulse; break;
    case TagKind::rainbow: to.effects.rainbow = from.effects.rainbow; break;
    case TagKind::speed: to.speed = from.speed; break;
    case TagKind::pause:
    case TagKind::img: break;
    }
}

/// Korean has spaces between its words, so its lines break at those, as UAX #14 lets an implementation choose.
bool is_within_korean_word(LineClass last, LineClass next) {
    using enum LineClass;
    const auto is_letter = [](LineClass kind) { return is_any_of(kind, {h2, h3, jl, jv, jt, al, nu}); };
    return is_letter(last) && is_letter(next);
}

/// For a word that is too long for any line.
BreakRank rank_within_word(LineClass last, LineClass next, char32_t last_character, char32_t character) {
    using enum LineClass;
    // Thai writes some vowels before their consonant and some after it, each as a grapheme of its own.
    const bool parts_thai_syllable = (last_character >= 0xe40 && last_character <= 0xe44) || character == 0xe30 ||
                                     character == 0xe32 || character == 0xe45 || character == 0xe46;
    const bool clings = is_any_of(last, {gl, wj, op, op_wide, pr, hy}) ||
                        is_any_of(next, {gl, wj, cl, cp, ex, is, ns, po, in, qu, hy, ba}) || parts_thai_syllable;
    return clings ? BreakRank::last_resort : BreakRank::within_word;
}

} // namespace

StyledText::StyledText() {
    characters.reserve(usual_text_length);
    info.reserve(usual_text_length + 1);
    starts_grapheme.reserve(usual_text_length + 1);
}

bool StyledText::read(const Assets& assets, std::string_view text, bool is_markup, const SpanStyle& base) {
    characters.clear();
    info.clear();
    spans.clear();
    spans.push_back({base});
    if (!is_markup) append(text, 0);
    const bool found_all = !is_markup || read_markup(assets, text);
    info.push_back({static_cast<std::uint32_t>(text.size()), static_cast<std::uint32_t>(spans.size() - 1)});
    find_graphemes();
    return found_all;
}

void StyledText::append(std::string_view text, std::size_t first_byte) {
    const auto span = static_cast<std::uint32_t>(spans.size() - 1);
    for (std::string_view rest = text; !rest.empty();) {
        info.push_back({static_cast<std::uint32_t>(first_byte + text.size() - rest.size()), span});
        characters += utf8::take_code_point(rest).value_or(utf8::replacement_character);
    }
}

bool StyledText::read_markup(const Assets& assets, std::string_view markup) {
    for (std::vector<std::uint32_t>& open : before_open_) open.clear();
    bool found_all = true;
    for (MarkupReader reader(markup); !reader.is_done();) {
        const MarkupPiece piece = reader.next();
        const auto byte = static_cast<std::size_t>(piece.text.data() - markup.data());
        if (!piece.tag) {
            append(piece.text, byte);
            continue;
        }
        try {
            apply(assets, *piece.tag, byte);
        } catch (const Error&) {
            // `reprise check` says why. A translator's slip must not stop the game.
            append(piece.text, byte);
            found_all = false;
        }
    }
    return found_all;
}

void StyledText::apply(const Assets& assets, const MarkupTag& tag, std::size_t byte) {
    StyledSpan next{spans.back().style};
    if (tag.kind == TagKind::pause) {
        next.pause = tag.number;
    } else if (tag.kind == TagKind::img) {
        const InlinePicture picture = names_.picture(assets, tag);
        // The prompt of an action that the device lacks takes no room.
        if (picture.image == button_picture(ButtonShape::blank) || !(picture.size.y > 0)) return;
        spans.push_back({next.style, 0, picture});
        info.push_back({static_cast<std::uint32_t>(byte), static_cast<std::uint32_t>(spans.size() - 1)});
        characters += object_replacement;
    } else if (std::vector<std::uint32_t>& open = before_open_[static_cast<std::size_t>(tag.kind)]; tag.closes) {
        copy_part(tag.kind, spans[open.back()].style, next.style);
        open.pop_back();
    } else {
        open.push_back(static_cast<std::uint32_t>(spans.size() - 1));
        const float size = tag.is_percent ? next.style.size * tag.number / 100 : tag.number;
        const SpanStyle given{.font = tag.kind == TagKind::font ? names_.font(assets, tag) : Font{},
                              .size = std::clamp(size, 1.0f, max_text_size),
                              .bold = true,
                              .italic = true,
                              .color = tag.color,
                              .effects = {tag.number, tag.number, tag.number, tag.number},
                              .speed = tag.number};
        copy_part(tag.kind, given, next.style);
    }
    spans.push_back(next);
}

void StyledText::find_graphemes() {
    starts_grapheme.assign(info.size(), 1);
    GraphemeBreaker graphemes;
    int count = 0;
    for (std::size_t index = 0; index < characters.size(); ++index) {
        CharacterInfo& own = info[index];
        const BreakProperties kind = break_properties_of(characters[index]);
        const bool starts =
            graphemes.starts_with(spans[own.span].picture.image ? GraphemeClass::control : kind.grapheme);
        starts_grapheme[index] = starts;
        own.grapheme = starts ? count : count - 1;
        own.ends_line = ends_line(kind.line);
        count += starts && !is_isolate_control(characters[index]);
    }
    info.back().grapheme = count;
}

void StyledText::find_breaks() {
    LineBreaker lines;
    for (std::size_t index = 0; index < characters.size(); ++index) {
        const char32_t character = characters[index];
        // The isolates around a value must not change where lines break.
        if (is_isolate_control(character)) continue;
        const LineClass last = lines.last(), next = break_properties_of(character).line;
        const bool breaks = lines.breaks_before(next, std::u32string_view(characters).substr(index + 1));
        if (breaks && !is_within_korean_word(last, next))
            info[index].break_before = BreakRank::allowed;
        else if (index > 0)
            info[index].break_before = rank_within_word(last, next, characters[index - 1], character);
    }
}

} // namespace reprise::detail
