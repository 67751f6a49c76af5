#include "cli/translation/check_catalogs.hpp"

#include "cli/translation/catalog_files.hpp"
#include "cli/translation/text_list.hpp"
#include "core/internal.hpp"
#include "text/internal.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

namespace reprise::cli {
namespace {

using detail::CatalogEntry;
using detail::Translations;

std::string project_around(const std::string& folder) {
    namespace fs = std::filesystem;
    if (!fs::is_directory(folder)) return {};
    const fs::path parent = fs::canonical(folder).parent_path();
    return fs::exists(parent / "CMakeLists.txt") ? parent.string() : "";
}

/// The start of a text, on one line.
std::string shown_text(std::string_view context, std::string_view source) {
    const std::string start = fmt::format("{:.60}", source);
    const std::string shown = fmt::format("{:?}{}", start, start.size() < source.size() ? "..." : "");
    return context.empty() ? shown : fmt::format("{} ({:?})", shown, context);
}

std::string words_for(const detail::PlaceMistake& mistake) {
    using enum detail::PlaceMistake::Kind;
    if (mistake.kind == unknown) return fmt::format("has {{{}}}, which the text lacks", mistake.name);
    if (mistake.kind == left_out) return fmt::format("leaves out {{{}}}", mistake.name);
    if (mistake.kind == stray) return fmt::format("has a stray {0}; write {0}{0} to show one", mistake.name);
    return fmt::format("has more than {} different places", detail::max_different_places);
}

/// As "menu.start" and "MENU_START" do, and no word does.
bool looks_like_key(std::string_view source) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const std::size_t joint = source.find_first_of("._");
    if (joint == std::string_view::npos || source.find_first_of(" {[") != std::string_view::npos) return false;
    const char last = source.back();
    return is_letter(source.front()) && (is_letter(last) || (last >= '0' && last <= '9'));
}

/// Whether a form serves a count for which the source has its plural.
bool replaces_plural(const detail::PluralRule& rule, std::size_t form) {
    if (rule.form_of(1) != form) return true;
    // Languages' rules repeat after a hundred.
    for (std::uint64_t count = 0; count <= 101; ++count) {
        if (count != 1 && rule.form_of(count) == form) return true;
    }
    return false;
}

/// Lists the characters that none of the game's fonts has.
class GlyphCheck {
public:
    GlyphCheck(const Assets& assets, std::string_view language) {
        add_font(assets, {}, language);
        for (const AssetInfo& file : assets.list()) {
            if (file.kind == AssetKind::font) add_font(assets, {file.id}, language);
        }
    }

    void add(std::string_view pattern, const std::string& place) {
        std::string markup;
        while (!pattern.empty()) {
            const detail::PatternPiece piece = detail::take_piece(pattern);
            if (piece.kind != detail::PatternPiece::Kind::place) markup += piece.text;
        }
        const std::string plain = detail::strip_markup(markup);
        for (std::string_view rest = plain; !rest.empty();) {
            const char32_t character = utf8::take_code_point(rest).value_or(utf8::replacement_character);
            if (!seen_.insert(character).second || any_font_has(character)) continue;
            if (lacking_.empty()) first_place_ = place;
            lacking_.push_back(
                fmt::format("{} (U+{:04X})", utf8::encoded(character), static_cast<std::uint32_t>(character)));
        }
    }

    void report(std::string_view whose, std::vector<std::string>& messages) const {
        if (lacking_.empty()) return;
        constexpr std::size_t most = 40;
        const auto listed = std::span{lacking_}.first(std::min(most, lacking_.size()));
        const std::string more = lacking_.size() > most ? fmt::format(" and {} more", lacking_.size() - most) : "";
        messages.push_back(fmt::format("{}: no font has these characters of {}: {}{}", first_place_, whose,
                                       fmt::join(listed, ", "), more));
    }

private:
    // A broken font is reported where it is loaded, and has no characters here.
    void add_font(const Assets& assets, Font font, std::string_view language) try {
        fonts_.emplace_back(assets, font, detail::FontChain::Options{language});
    } catch (const Error&) {
        return;
    }

    bool any_font_has(char32_t character) const {
        return std::ranges::any_of(fonts_, [&](const detail::FontChain& font) {
            try {
                return font.has(character);
            } catch (const Error&) {
                return false;
            }
        });
    }

    std::vector<detail::FontChain> fonts_;
    std::set<char32_t> seen_;
    std::vector<std::string> lacking_;
    std::string first_place_;
};

class CatalogCheck {
public:
    CatalogCheck(const Assets& assets, const std::string& folder) : assets_(assets) {
        for (const AssetInfo& file : catalog_files(assets)) {
            ++report_.files;
            const std::string name = (std::filesystem::path{folder} / file.path).generic_string();
            try {
                for (const Translations& language : assets.get(Asset<detail::Catalog>{file.id}).languages)
                    catalogs_.emplace_back(name, &language);
            } catch (const Error& error) {
                report_.errors.emplace_back(error.what());
                // So that it counts as read, and not as unusable too.
                detail::watch_broken_catalog(assets, file.id);
            }
        }
    }

    bool has_files() const { return report_.files > 0; }

    CatalogReport run(const std::string& sources) {
        texts_ = sources.empty() ? texts_of_catalogs() : texts_of_project(sources, assets_);
        report_.warnings = texts_.warnings;
        if (!sources.empty()) check_sources();
        std::set<std::string> tags;
        for (const auto& [name, language] : catalogs_) {
            check_messages(name, *language);
            if (tags.insert(language->tag).second) check_language(name, language->tag);
        }
        return report_;
    }

private:
    TextList texts_of_catalogs() const {
        TextList texts;
        add_engine_messages(texts);
        for (const auto& [name, language] : catalogs_) {
            for (const CatalogEntry& message : language->messages)
                texts.add({message.context, message.source, message.plural});
        }
        return texts;
    }

    /// The translation that a reader of `tag` gets, short of the source language's.
    const CatalogEntry* translation_of(const TextKey& key, std::string_view tag, bool or_fuzzy = false) const {
        for (const auto& [name, language] : catalogs_) {
            if (detail::language_fit(tag, language->tag) < detail::LanguageFit::parent) continue;
            const CatalogEntry* message = language->find(key.first, key.second);
            if (message && (or_fuzzy ? message->fuzzy && !message->is_blank() : language->is_complete(*message)))
                return message;
        }
        return nullptr;
    }

    void check_sources() {
        GlyphCheck glyphs{assets_, texts_.source_language};
        for (const SourceText& text : texts_.all()) {
            if (text.is_engines) continue;
            for (const std::string& pattern : {text.source, text.plural}) {
                glyphs.add(pattern, text.references.front());
                for (const std::string& error : detail::markup_errors_in_pattern(assets_, pattern))
                    report_.errors.push_back(
                        fmt::format("{}: {}: {}", text.references.front(), shown_text(text.context, pattern), error));
            }
        }
        glyphs.report("the game's own texts", report_.errors);
    }

    void check_messages(const std::string& name, const Translations& language) {
        GlyphCheck glyphs{assets_, language.tag};
        std::vector<const CatalogEntry*> messages;
        for (const CatalogEntry& message : language.messages) {
            if (!message.fuzzy && !message.is_blank()) messages.push_back(&message);
        }
        std::ranges::stable_sort(messages, {}, &CatalogEntry::line);
        for (const CatalogEntry* message : messages) {
            const std::string place = fmt::format("{}:{}", name, message->line);
            if (const std::string mistake = mistake_in(*message, language); !mistake.empty()) {
                report_.errors.push_back(fmt::format("{}: the {} translation of {} {}", place, language.tag,
                                                     shown_text(message->context, message->source), mistake));
            }
            // A browser has fonts of its own.
            if (message->context == detail::page_context) continue;
            for (const std::string& form : message->forms) glyphs.add(form, place);
        }
        glyphs.report(language.tag, report_.errors);
    }

    std::string mistake_in(const CatalogEntry& message, const Translations& language) const {
        const SourceText* text = texts_.find({message.context, message.source});
        if (text && !text->plural.empty() && message.plural.empty())
            return "has no plural forms, and the text has a plural; run reprise extract";
        if (!language.is_complete(message)) return wrong_forms(message, language.plural_rule);
        if (message.context == detail::key_cap_context && !detail::fits_button(message.forms.front()))
            return "does not fit on a key: it takes six bytes at most, in the built-in font";

        // Where the source is only a key, its text is in the source language's catalog.
        const CatalogEntry* meaning = translation_of({message.context, message.source}, texts_.source_language);
        const bool is_key = meaning && message.source.find_first_of(" {") == std::string::npos;
        const bool is_plural = !message.plural.empty();
        const std::string& one = is_key ? meaning->forms.front() : message.source;
        const std::string& many = is_key ? meaning->forms.back() : is_plural ? message.plural : one;
        const auto is_given = [&](std::string_view name) {
            return detail::has_place(one, name) || detail::has_place(many, name);
        };
        for (std::size_t i = 0; i < message.forms.size(); ++i) {
            const std::string& form = message.forms[i];
            std::optional<detail::PlaceMistake> mistake;
            if (!is_plural || language.plural_rule.form_of(1) == i)
                mistake = detail::find_place_mistake(one, form, is_plural, is_given);
            if (!mistake && is_plural && replaces_plural(language.plural_rule, i))
                mistake = detail::find_place_mistake(many, form, is_plural, is_given);
            if (mistake) return words_for(*mistake);
            const std::vector<std::string> errors = detail::markup_errors_in_pattern(assets_, form);
            if (!errors.empty()) return "has wrong markup: " + errors.front();
        }
        return {};
    }

    static std::string wrong_forms(const CatalogEntry& message, const detail::PluralRule& rule) {
        std::vector<std::string> counts;
        for (std::size_t form = 0; form < rule.forms(); ++form) {
            const std::optional<int> count = rule.example_of(form);
            counts.push_back(count ? std::to_string(*count) : "no count up to 1000");
        }
        const auto filled = std::ranges::count_if(message.forms, [](const std::string& form) { return !form.empty(); });
        return fmt::format("has {} plural forms, and needs {}: for {}", filled, rule.forms(), fmt::join(counts, " | "));
    }

    void check_language(const std::string& name, const std::string& tag) {
        if (texts_.lists_languages &&
            !translation_of({std::string{detail::engine_context}, std::string{detail::own_name_message}}, tag)) {
            GlyphCheck glyphs{assets_, tag};
            glyphs.add(detail::own_name_of(tag), name);
            glyphs.report("the name of " + tag, report_.errors);
        }
        // "en-GB" needs only what differs from "en", and "en" only a text for each key.
        const detail::LanguageFit fit = detail::language_fit(tag, texts_.source_language);
        const bool is_source = fit == detail::LanguageFit::same;
        if (fit != detail::LanguageFit::none && !is_source) return;
        int of_engine = 0;
        for (const SourceText& text : texts_.all()) {
            if (text.source == detail::own_name_message || translation_of(text.key(), tag)) continue;
            if (is_source && (text.is_engines || !looks_like_key(text.source))) continue;
            if (text.is_engines) {
                ++of_engine;
                continue;
            }
            const std::string place = text.references.empty() ? name : text.references.front();
            report_.warnings.push_back(fmt::format("{}: {} has {} translation to {}", place,
                                                   shown_text(text.context, text.source),
                                                   translation_of(text.key(), tag, true) ? "only a fuzzy" : "no", tag));
        }
        if (of_engine > 0)
            report_.notes.push_back(fmt::format(
                "{}: {} of the engine's messages have no translation to {}, and stay English", name, of_engine, tag));
    }

    const Assets& assets_;
    std::vector<std::pair<std::string, const Translations*>> catalogs_; ///< each with its file's name
    TextList texts_;
    CatalogReport report_;
};

} // namespace

CatalogReport check_catalogs(const Assets& assets, const std::string& folder, std::string sources) {
    CatalogCheck check{assets, folder};
    if (sources.empty() && !check.has_files()) return {};
    if (sources.empty()) sources = project_around(folder);
    return check.run(sources);
}

} // namespace reprise::cli
