#include "text/catalog_index.hpp"

#include "assets/internal.hpp"
#include "catalog/internal.hpp"
#include "text/markup.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

struct BrokenCatalog {
    static BrokenCatalog load(const AssetSource&) { return {}; }
};

} // namespace

CatalogIndex& CatalogIndex::stored_in(const Assets& assets) {
    std::unique_ptr<AnyContent>& stored = internals(assets).catalog_index();
    if (!stored) stored = std::make_unique<CatalogIndex>();
    return static_cast<CatalogIndex&>(*stored);
}

const CatalogIndex& CatalogIndex::of(const Assets& assets) {
    CatalogIndex& index = stored_in(assets);
    if (index.revision_ != assets.revision()) index.load(assets);
    return index;
}

void CatalogIndex::set_source_language(const Assets& assets, std::string_view tag) {
    CatalogIndex& index = stored_in(assets);
    std::string spelling = LanguageTag::parse(tag).value_or(LanguageTag{"en"}).spelling();
    if (spelling == index.source_) return;
    index.source_ = std::move(spelling);
    index.revision_.reset();
}

void CatalogIndex::find_files(const Assets& assets) {
    files_.emplace();
    for (const AssetInfo& file : internals(assets).unclassified_files()) {
        if (!may_be_catalog(file.path)) continue;
        try {
            internals(assets).with_source(file.path, [&](const AssetSource& source) {
                if (is_catalog(source)) files_->push_back({file.id});
            });
        } catch (const Error& error) {
            // An unreadable table may be none of the engine's business.
            if (is_po_file(file.path)) internals(assets).warn(error.what());
        }
    }
}

void CatalogIndex::load(const Assets& assets) {
    if (!files_) find_files(assets);
    catalogs_.clear();
    for (File& file : *files_) load(assets, file);

    tags_ = {*spellings_.insert(source_).first};
    for (const Translations* catalog : catalogs_) {
        const auto is_alike = [&](std::string_view tag) {
            return language_fit(tag, catalog->tag) == LanguageFit::same;
        };
        if (std::ranges::any_of(tags_, is_alike)) continue;
        const std::string_view tag = *spellings_.insert(catalog->tag).first;
        tags_.insert(std::upper_bound(tags_.begin() + 1, tags_.end(), tag), tag);
    }
    fallback_language_.reset();
    broken_markup_.clear();
    languages_are_stale_ = true;
    revision_ = assets.revision();
}

void CatalogIndex::load(const Assets& assets, File& file) {
    if (file.broken_at == assets.revision(file.id)) return;
    try {
        for (const Translations& one : assets.get(Asset<Catalog>{file.id}).languages) catalogs_.push_back(&one);
    } catch (const Error& error) {
        internals(assets).warn(error.what());
        file.broken_at = assets.revision(file.id);
        watch_broken_catalog(assets, file.id);
    }
}

std::string_view CatalogIndex::best_language_for(std::string_view wanted) const {
    if (const auto exact = std::ranges::find(tags_, wanted); exact != tags_.end()) return *exact;
    std::string_view best;
    LanguageFit best_fit = LanguageFit::none;
    for (const std::string_view tag : tags_) {
        const LanguageFit fit = language_fit(wanted, tag);
        const bool is_nearer_parent = fit == LanguageFit::parent && fit == best_fit && tag.size() > best.size();
        if (fit <= best_fit && !is_nearer_parent) continue;
        best = tag;
        best_fit = fit;
    }
    return best;
}

std::span<const Translations* const> CatalogIndex::fallbacks_of(std::string_view language) const {
    if (language.empty()) language = source_;
    if (fallback_language_ == language) return fallbacks_;
    fallback_language_ = language;
    fallbacks_.clear();
    const auto add = [&](std::string_view tag, LanguageFit fit) {
        for (const Translations* catalog : catalogs_) {
            if (language_fit(tag, catalog->tag) == fit) fallbacks_.push_back(catalog);
        }
    };
    // A text that is written in "pt-BR" is nearer to that than its translation to "pt".
    if (language_fit(language, source_) != LanguageFit::same) {
        add(language, LanguageFit::same);
        add(language, LanguageFit::parent);
    }
    add(source_, LanguageFit::same);
    return fallbacks_;
}

bool CatalogIndex::has_broken_markup(const Assets& assets, const CatalogEntry& message) const {
    const auto has_tags = [](const std::string& form) { return form.find('[') != std::string::npos; };
    if (std::ranges::none_of(message.forms, has_tags)) return false;
    const auto [known, is_new] = broken_markup_.try_emplace(&message);
    if (!is_new) return known->second;
    const auto is_broken = [&](const std::string& text) { return !markup_errors_in_pattern(assets, text).empty(); };
    return known->second = std::ranges::any_of(message.forms, is_broken) && !is_broken(message.source);
}

const std::vector<LanguageInfo>& CatalogIndex::languages() const {
    if (!std::exchange(languages_are_stale_, false)) return languages_;
    // In place, for a menu may be walking the list.
    languages_.resize(tags_.size());
    for (std::size_t i = 0; i < tags_.size(); ++i) {
        languages_[i].tag = tags_[i];
        languages_[i].name = own_name_of(tags_[i]);
        for (const Translations* catalog : catalogs_) {
            const CatalogEntry* name =
                catalog->tag == tags_[i] ? catalog->find(engine_context, own_name_message) : nullptr;
            if (name && catalog->is_complete(*name)) languages_[i].name = name->forms.front();
        }
    }
    return languages_;
}

void watch_broken_catalog(const Assets& assets, AssetId file) try {
    assets.get(Asset<BrokenCatalog>{file});
} catch (const Error&) {
    return; // It cannot even be read, as the catalog's own error has said.
}

std::vector<std::string> markup_errors_in_pattern(const Assets& assets, std::string_view pattern) {
    std::string markup;
    while (!pattern.empty()) {
        const PatternPiece piece = take_piece(pattern);
        markup += piece.kind == PatternPiece::Kind::place ? "0" : piece.text;
    }
    return markup_errors(assets, markup);
}

} // namespace reprise::detail
