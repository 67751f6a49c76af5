#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace reprise {

namespace detail {
class UiBuilder;
} // namespace detail

/// A widget's text: a string, or strings and numbers in braces, which are joined without allocating:
/// `ui.label({"Wave ", wave, " of ", 10})`. Fractions show two decimals at most. It is a view, so pass it and do not
/// keep it.
class Caption {
public:
    /// The most things between the braces.
    static constexpr std::size_t max_pieces = 12;

    Caption() = default;
    /// Joins strings and numbers.
    template <class... Part>
        requires((std::is_arithmetic_v<Part> || std::is_convertible_v<const Part&, std::string_view>) && ...)
    Caption(const Part&... parts) : pieces_{piece_of(parts)...}, count_(sizeof...(Part)) {
        static_assert(sizeof...(Part) <= max_pieces, "reprise: a caption has 12 pieces at most");
    }

private:
    friend class detail::UiBuilder;

    /// One of the things between the braces.
    struct Piece {
        enum class Kind : std::uint8_t { text, whole, fraction };
        Kind kind = Kind::text;
        std::string_view text{};
        long long whole = 0;
        double fraction = 0;
    };

    std::span<const Piece> pieces() const { return {pieces_, count_}; }

    template <class Part>
    static Piece piece_of(const Part& part) {
        if constexpr (std::is_same_v<Part, char>) {
            return {.text = {&part, 1}};
        } else if constexpr (std::is_integral_v<Part>) {
            return {.kind = Piece::Kind::whole, .whole = static_cast<long long>(part)};
        } else if constexpr (std::is_floating_point_v<Part>) {
            return {.kind = Piece::Kind::fraction, .fraction = static_cast<double>(part)};
        } else {
            return {.text = part};
        }
    }

    Piece pieces_[max_pieces]{};
    std::size_t count_ = 0;
};

} // namespace reprise
