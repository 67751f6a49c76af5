#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/text/language.hpp>

#include <map>
#include <optional>
#include <set>
#include <span>

namespace reprise::detail {

struct CatalogEntry;
struct Translations;

/// The catalogs among a game's assets. It is a cache that lives with them, and follows their reloads.
class CatalogIndex final : public AnyContent {
public:
    /// Loads the catalogs if need be. A broken one gives a warning, and counts again once it is fixed.
    static const CatalogIndex& of(const Assets& assets);
    /// Sets the language that the game's texts are written in. It loads nothing.
    static void set_source_language(const Assets& assets, std::string_view tag);

    /// The source language, and then the others in order. The strings last as long as the assets.
    std::span<const std::string_view> tags() const { return tags_; }
    /// The one of those that serves a reader of this language best; empty if none does.
    std::string_view best_language_for(std::string_view wanted) const;
    /// The catalogs in which a text is looked up, in order. Valid until the next call for another language.
    std::span<const Translations* const> fallbacks_of(std::string_view language) const;
    /// Whether a translation's tags are wrong where its source's are not.
    bool has_broken_markup(const Assets& assets, const CatalogEntry& message) const;
    const std::vector<LanguageInfo>& languages() const;

    std::size_t memory() const override { return 0; }

private:
    struct File {
        AssetId id{};
        std::optional<std::uint32_t> broken_at{}; ///< the revision that did not load
    };

    static CatalogIndex& stored_in(const Assets& assets);
    void find_files(const Assets& assets);
    void load(const Assets& assets);
    void load(const Assets& assets, File& file);

    std::string source_ = "en";
    std::optional<std::vector<File>> files_;
    std::optional<std::uint32_t> revision_; ///< of the assets, when `catalogs_` was filled
    std::vector<const Translations*> catalogs_;
    std::set<std::string, std::less<>> spellings_; ///< it only grows, so that no view of a tag dangles
    std::vector<std::string_view> tags_;

    mutable std::optional<std::string> fallback_language_;
    mutable std::vector<const Translations*> fallbacks_;
    mutable std::map<const CatalogEntry*, bool> broken_markup_;
    mutable std::vector<LanguageInfo> languages_;
    mutable bool languages_are_stale_ = true;
};

/// Has the file of a catalog that does not load count as read, so that it is watched and recordings note it.
void watch_broken_catalog(const Assets& assets, AssetId file);

/// What is wrong with a pattern's markup, whatever values it gets.
std::vector<std::string> markup_errors_in_pattern(const Assets& assets, std::string_view pattern);

} // namespace reprise::detail
