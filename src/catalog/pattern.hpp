#pragma once

#include <reprise/core/function_ref.hpp>

#include <optional>
#include <string_view>

namespace reprise::detail {

struct PatternPiece {
    enum class Kind {
        markup,
        place, ///< `text` is its name
        stray, ///< a brace or a bracket that belongs to no place or tag; `text` is the markup that shows it
    };

    Kind kind = Kind::markup;
    std::string_view text{};
};

/// Takes the first piece off a pattern, which must not be empty. A bracket with a place inside becomes text, so that no
/// value can complete a tag.
PatternPiece take_piece(std::string_view& pattern);

/// How a translation's places differ from its source's.
struct PlaceMistake {
    enum class Kind { unknown, left_out, stray, too_many };

    Kind kind = Kind::unknown;
    std::string_view name{}; ///< of the place; or the stray character
};

inline constexpr std::size_t max_different_places = 64;

/// The first mistake, if there is one. It allocates nothing. `is_given` says whether a place that the source lacks has
/// a value all the same, as it does where the source is only a key. A plural may leave out `{n}`.
std::optional<PlaceMistake> find_place_mistake(std::string_view source, std::string_view translation, bool is_plural,
                                               FunctionRef<bool(std::string_view name)> is_given);

/// Whether a pattern has a place of this name.
bool has_place(std::string_view pattern, std::string_view name);

} // namespace reprise::detail
