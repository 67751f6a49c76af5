#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reprise::detail {

/// The parts of a BCP 47 tag or a POSIX locale's name, in the letter case that it has. A part that it lacks is empty.
struct LanguageTag {
    std::string_view language{}, script{}, region{}, variant{};

    /// Nothing for text that is not such a tag. It allocates nothing.
    static std::optional<LanguageTag> parse(std::string_view text);
    /// As BCP 47 spells it: "pt_br.UTF-8" is "pt-BR".
    std::string spelling() const;
};

/// How well a language that a game has serves a reader of another, the worst first.
enum class LanguageFit {
    none,
    sibling, ///< "pt-BR" for "pt-PT" or "pt"
    parent,  ///< "pt" for "pt-BR"
    same,
};

LanguageFit language_fit(std::string_view wanted, std::string_view offered);

/// Whether a list of words with spaces between them has this one, in any letter case.
bool is_listed(std::string_view word, std::string_view list);

/// What parts a number's whole from its fraction, with Latin digits.
char decimal_point_of(std::string_view tag);

} // namespace reprise::detail
