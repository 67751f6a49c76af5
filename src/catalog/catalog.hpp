#pragma once

#include <reprise/assets/source.hpp>

#include "catalog/plural_rule.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

// The contexts of the engine's own messages.
inline constexpr std::string_view engine_context = "reprise";
inline constexpr std::string_view key_context = "reprise key";
inline constexpr std::string_view key_cap_context = "reprise key cap";
inline constexpr std::string_view page_context = "reprise page";
/// The message, in `engine_context`, by which a catalog names its language.
inline constexpr std::string_view own_name_message = "The name of this language";

/// A text and its translation.
struct CatalogEntry {
    std::string context{};
    std::string source{};
    std::string plural{}; ///< of the source; empty if it has none
    /// One, or a plural's. All are empty if it is not translated.
    std::vector<std::string> forms{};
    bool fuzzy = false;
    int line = 0;

    bool is_blank() const;
};

/// What one file has in one language.
struct Translations {
    std::string tag{};
    PluralRule plural_rule{};
    /// Sorted by context and source, with no two alike.
    std::vector<CatalogEntry> messages{};

    /// Those of a language, with no messages yet. `plural_forms` may be empty; if it is wrong, this fails at `line`.
    static Translations make(const AssetSource& source, std::string tag, std::string_view plural_forms, int line);
    /// Sorts the messages. Of several alike it keeps the first that is translated, and warns if another differs.
    void sort(const AssetSource& source);

    const CatalogEntry* find(std::string_view context, std::string_view source) const;
    /// Whether a message is not fuzzy, and has each form that it needs.
    bool is_complete(const CatalogEntry& message) const;
};

/// What a `.po` or CSV file loads as.
struct Catalog {
    std::vector<Translations> languages{};

    static Catalog load(const AssetSource& source);
};

/// Whether a file's name lets it be a catalog.
bool may_be_catalog(std::string_view path);
/// Whether such a file is meant as one: any `.po` file, or a table whose header names a source and languages.
bool is_catalog(const AssetSource& source);
bool is_po_file(std::string_view path);

/// See assets/optional_formats.hpp.
struct CatalogFormat {
    bool (*recognizes)(const AssetSource& source);
    Catalog (*read)(const AssetSource& source);
};

extern const CatalogFormat po_reader, csv_reader;
extern const CatalogFormat* const linked_po;
extern const CatalogFormat* const linked_csv;

} // namespace reprise::detail
