#pragma once

#include <reprise/components/rich_text.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class Assets;
class World;

/// The language that the game is shown in, as a tag such as "de" or "pt-BR": the one in `Settings::language`, or else
/// the system's. It is always one of `languages`. It follows from recorded input, so rules may use it. The view is
/// valid until the tick or the frame ends.
std::string_view language(const World& world);

/// Whether a language is written from right to left, as Arabic and Hebrew are.
bool is_right_to_left(std::string_view tag);

/// One of the languages that a game has.
struct LanguageInfo {
    std::string tag{};  ///< for `Settings::language`
    std::string name{}; ///< in that language itself: "Deutsch"
};

/// The game's languages, for a menu: the one that its code is written in, and then those of its catalogs, by tag. The
/// list is valid until the tick or the frame ends.
const std::vector<LanguageInfo>& languages(const World& world);

/// A text as it reads in the current language, with its values and without its markup: for a window's title, the
/// clipboard or a test. Keep the `RichText` in state, and not this.
std::string translate(const World& world, const RichText& text);

namespace detail {

/// The markup of `text` in `language`: translated, and with its values in their places. A string is escaped, and a
/// picture is `[img=#ID]`, with the id in 16 hexadecimal digits. An empty `language` is the source's.
std::string resolve(const Assets& assets, std::string_view language, const RichText& text);
/// The same, appended to `markup`. It allocates nothing once that is large enough.
void resolve(const Assets& assets, std::string_view language, const RichText& text, std::string& markup);

/// Appends `text` as it is written, with its values and without its markup. It is the same in every language.
void append_untranslated(std::string& plain, const RichText& text);

} // namespace detail
} // namespace reprise
