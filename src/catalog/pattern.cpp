#include "catalog/pattern.hpp"

#include "components/internal.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace reprise::detail {

PatternPiece take_piece(std::string_view& pattern) {
    using enum PatternPiece::Kind;
    const auto take = [&](std::size_t size, PatternPiece::Kind kind, std::string_view text) {
        pattern.remove_prefix(size);
        return PatternPiece{kind, text};
    };
    if (pattern.starts_with("{{") || pattern.starts_with("}}")) return take(2, markup, pattern.substr(0, 1));
    if (pattern.starts_with("[[")) return take(2, markup, "[[");
    if (pattern.starts_with('}')) return take(1, stray, "}");
    if (pattern.starts_with('{')) {
        std::size_t end = 1;
        while (end < pattern.size() && is_name_character(pattern[end])) ++end;
        if (end == 1 || !pattern.substr(end).starts_with('}')) return take(1, stray, "{");
        return take(end + 1, place, pattern.substr(1, end - 1));
    }
    if (pattern.starts_with('[')) {
        const std::size_t end = pattern.find_first_of("[]{", 1);
        if (end == std::string_view::npos || pattern[end] == '[') return take(1, stray, "[[");
        if (pattern[end] == '{') return take(1, markup, "[[");
        return take(end + 1, markup, pattern.substr(0, end + 1));
    }
    const std::string_view text = pattern.substr(0, pattern.find_first_of("{}["));
    return take(text.size(), markup, text);
}

bool has_place(std::string_view pattern, std::string_view name) {
    while (!pattern.empty()) {
        const PatternPiece piece = take_piece(pattern);
        if (piece.kind == PatternPiece::Kind::place && piece.text == name) return true;
    }
    return false;
}

std::optional<PlaceMistake> find_place_mistake(std::string_view source, std::string_view translation, bool is_plural,
                                               FunctionRef<bool(std::string_view name)> is_given) {
    using enum PlaceMistake::Kind;
    std::array<std::string_view, max_different_places> names;
    std::size_t count = 0;
    const auto is_used = [&](std::string_view name) {
        return std::ranges::count(std::span{names}.first(count), name) > 0;
    };
    const auto is_count = [&](std::string_view name) { return is_plural && name == "n"; };

    std::string_view stray_character;
    while (!translation.empty()) {
        const PatternPiece piece = take_piece(translation);
        if (piece.kind == PatternPiece::Kind::stray) stray_character = piece.text.substr(0, 1);
        if (piece.kind != PatternPiece::Kind::place || is_used(piece.text)) continue;
        if (count == names.size()) return PlaceMistake{too_many};
        if (!is_count(piece.text) && !has_place(source, piece.text) && !is_given(piece.text))
            return PlaceMistake{unknown, piece.text};
        names[count++] = piece.text;
    }
    while (!source.empty()) {
        const PatternPiece piece = take_piece(source);
        if (piece.kind == PatternPiece::Kind::stray) stray_character = {};
        if (piece.kind == PatternPiece::Kind::place && !is_used(piece.text) && !is_count(piece.text))
            return PlaceMistake{left_out, piece.text};
    }
    if (!stray_character.empty()) return PlaceMistake{stray, stray_character};
    return std::nullopt;
}

} // namespace reprise::detail
