#pragma once

#include <reprise/components/rich_text.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string_view>
#include <type_traits>

namespace reprise {

namespace detail {
class UiBuilder;
} // namespace detail

/// A widget's text: a string, a `RichText`, or those and numbers in braces, which are joined without allocating:
/// `ui.label({"Wave ", wave, " of ", 10})`. A string is never markup. Fractions show two decimals at most. It is a
/// view, so pass it and do not keep it.
class Caption {
public:
    /// The most things between the braces.
    static constexpr std::size_t max_pieces = 12;

    Caption() = default;
    /// Joins strings, rich text and numbers.
    template <class... Part>
        requires((std::is_arithmetic_v<Part> || std::is_same_v<Part, RichText> ||
                  std::is_convertible_v<const Part&, std::string_view>) &&
                 ...)
    Caption(const Part&... parts) : pieces_{piece_of(parts)...}, count_(sizeof...(Part)) {
        static_assert(sizeof...(Part) <= max_pieces, "reprise: a caption has 12 pieces at most");
    }

private:
    friend class detail::UiBuilder;

    /// One of the things between the braces.
    struct Piece {
        enum class Kind : std::uint8_t { text, whole, fraction, rich };
        Kind kind = Kind::text;
        std::string_view text{};
        long long whole = 0;
        double fraction = 0;
        const RichText* rich = nullptr;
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
        } else if constexpr (std::is_same_v<Part, RichText>) {
            return {.kind = Piece::Kind::rich, .rich = &part};
        } else {
            return {.text = part};
        }
    }

    Piece pieces_[max_pieces]{};
    std::size_t count_ = 0;
};

/// The texts of tabs or of a drop-down: captions in braces, or an array or a vector of strings, rich texts or numbers.
/// It is a view, so pass it and do not keep it.
class Choices {
public:
    /// `{"Low", "High"}`
    Choices(std::initializer_list<Caption> texts) : Choices(std::data(texts), texts.size(), read<Caption>) {}
    /// The elements of a container.
    template <class Container, class Text = std::remove_cvref_t<decltype(*std::data(std::declval<const Container&>()))>>
    Choices(const Container& texts) : Choices(std::data(texts), std::size(texts), read<Text>) {
        static_assert(std::is_constructible_v<Caption, const Text&> && !std::is_same_v<Text, char>,
                      "reprise: choices are a list of strings, rich texts or numbers");
    }

    /// How many there are.
    int size() const { return size_; }
    /// The text of one, from 0 to `size() - 1`.
    Caption operator[](int index) const { return read_(first_, index); }

private:
    using Read = Caption (*)(const void*, int);

    Choices(const void* first, std::size_t size, Read reader)
        : first_(first), size_(static_cast<int>(size)), read_(reader) {}

    template <class Text>
    static Caption read(const void* first, int index) {
        return static_cast<const Text*>(first)[index];
    }

    const void* first_;
    int size_;
    Read read_;
};

} // namespace reprise
