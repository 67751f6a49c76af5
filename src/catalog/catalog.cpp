#include "catalog/catalog.hpp"

#include "assets/internal.hpp"
#include "catalog/known_languages.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

std::pair<std::string_view, std::string_view> key_of_message(const CatalogEntry& message) {
    return {message.context, message.source};
}

} // namespace

bool CatalogEntry::is_blank() const { return std::ranges::all_of(forms, &std::string::empty); }

Translations Translations::make(const AssetSource& source, std::string tag, std::string_view plural_forms, int line) {
    Translations made{std::move(tag)};
    const KnownLanguage* known = known_language(made.tag);
    if (known && plural_forms.empty()) plural_forms = known->plural_forms;
    try {
        if (!plural_forms.empty()) made.plural_rule = PluralRule::parse(plural_forms);
    } catch (const Error& error) {
        source.fail(error.what(), line);
    }
    return made;
}

void Translations::sort(const AssetSource& source) {
    // A heap sort takes the least code. The order has no ties that matter.
    const auto comes_first = [](const CatalogEntry& a, const CatalogEntry& b) {
        if (key_of_message(a) != key_of_message(b)) return key_of_message(a) < key_of_message(b);
        if (a.is_blank() != b.is_blank()) return b.is_blank();
        return a.line != b.line ? a.line < b.line : a.forms < b.forms;
    };
    std::make_heap(messages.begin(), messages.end(), comes_first);
    std::sort_heap(messages.begin(), messages.end(), comes_first);

    constexpr int most_warnings = 20;
    int warnings = 0;
    std::vector<CatalogEntry> distinct;
    for (CatalogEntry& message : messages) {
        if (distinct.empty() || key_of_message(distinct.back()) != key_of_message(message)) {
            distinct.push_back(std::move(message));
        } else if (!message.is_blank() && message.forms != distinct.back().forms && ++warnings <= most_warnings) {
            source.warn(
                fmt::format("\"{:.60}\" has another translation to {} on line {}, which counts; give one a context",
                            message.source, tag, distinct.back().line),
                message.line);
        }
    }
    messages = std::move(distinct);
}

const CatalogEntry* Translations::find(std::string_view context, std::string_view source) const {
    const std::pair key{context, source};
    const auto found = std::ranges::lower_bound(messages, key, {}, key_of_message);
    return found != messages.end() && key_of_message(*found) == key ? &*found : nullptr;
}

bool Translations::is_complete(const CatalogEntry& message) const {
    const std::size_t needed = message.plural.empty() ? 1 : plural_rule.forms();
    return !message.fuzzy && message.forms.size() == needed && std::ranges::none_of(message.forms, &std::string::empty);
}

Catalog Catalog::load(const AssetSource& source) {
    if (is_po_file(source.path())) return require_reader(linked_po, OptionalFormat::po, source).read(source);
    return require_reader(linked_csv, OptionalFormat::csv, source).read(source);
}

bool is_po_file(std::string_view path) { return lower_case_extension(path) == ".po"; }

bool may_be_catalog(std::string_view path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".po" || extension == ".csv" || extension == ".tsv";
}

bool is_catalog(const AssetSource& source) {
    // A program lacks a reader only if none of its assets is such a catalog.
    const CatalogFormat* format = is_po_file(source.path()) ? linked_po : linked_csv;
    return format && may_be_catalog(source.path()) && format->recognizes(source);
}

} // namespace reprise::detail
