#include <reprise/text/language.hpp>

#include "catalog/internal.hpp"
#include "components/internal.hpp"
#include "text/catalog_index.hpp"
#include "text/markup.hpp"
#include "world/internal.hpp"

namespace reprise {
namespace detail {
namespace {

std::optional<RichTextPart> value_named(RichTextParts parts, std::string_view name) {
    while (const auto part = parts.next()) {
        if (part->is_value() && part->name == name) return part;
    }
    return std::nullopt;
}

/// Turns a `RichText` into markup.
class PatternFiller {
public:
    /// With no `assets`, it translates nothing.
    PatternFiller(const Assets* assets, std::string_view language, std::string& markup)
        : assets_(assets), language_(language), markup_(markup) {}

    void add(RichTextParts text, int depth = 0) {
        for (std::string_view pattern = pattern_of(text); !pattern.empty();) {
            const PatternPiece piece = take_piece(pattern);
            if (piece.kind != PatternPiece::Kind::place) {
                markup_ += piece.text;
            } else if (const auto value = places_left_ > 0 ? value_named(text, piece.text) : std::nullopt) {
                --places_left_;
                add_value(*value, depth);
            } else {
                markup_.append("{").append(piece.text).append("}");
            }
        }
    }

private:
    using PartKind = RichTextPart::Kind;
    static constexpr int max_depth = 8;

    std::string_view pattern_of(const RichTextParts& text) const {
        std::string_view source = text.pattern(), context;
        std::optional<std::uint64_t> count;
        RichTextParts parts = text;
        while (const auto part = parts.next()) {
            if (part->kind == PartKind::untranslated) return source;
            if (part->kind == PartKind::context) context = part->payload;
            if (part->kind != PartKind::plural) continue;
            count = number_in<std::uint64_t>(part->name.substr(part->name.starts_with('-') ? 1 : 0));
            if (count != 1u) source = part->payload;
        }
        if (!assets_ || source.empty()) return source;

        const CatalogIndex& index = CatalogIndex::of(*assets_);
        const auto is_given = [&](std::string_view name) { return value_named(text, name).has_value(); };
        for (const Translations* catalog : index.fallbacks_of(language_)) {
            const CatalogEntry* message = catalog->find(context, text.pattern());
            if (!message || !catalog->is_complete(*message) || (count && message->plural.empty())) continue;
            const std::optional<std::size_t> form =
                message->plural.empty() ? 0 : catalog->plural_rule.form_of(count.value_or(1));
            if (!form || find_place_mistake(source, message->forms[*form], count.has_value(), is_given)) continue;
            if (!index.has_broken_markup(*assets_, *message)) return message->forms[*form];
        }
        return source;
    }

    void add_value(const RichTextPart& value, int depth) {
        if (value.kind == PartKind::nested) {
            if (depth < max_depth) add(RichTextParts{value.payload}, depth + 1);
        } else if (value.kind == PartKind::image) {
            append_picture(markup_, Image{AssetId{number_in<std::uint64_t>(value.payload, 16).value_or(0)}});
        } else if (value.kind == PartKind::text) {
            append_text_value(markup_, value.payload);
        } else {
            add_number(value.payload);
        }
    }

    void add_number(std::string_view number) {
        const std::size_t start = markup_.size();
        // Isolated, a minus stays on the left in a right-to-left line.
        if (number.find_first_not_of("0123456789.") == std::string_view::npos) {
            markup_ += number;
        } else {
            append_text_value(markup_, number);
        }
        const std::size_t point = markup_.find('.', start);
        if (point != std::string::npos) markup_[point] = decimal_point_of(language_);
    }

    const Assets* assets_;
    std::string_view language_;
    std::string& markup_;
    int places_left_ = 4096; ///< nested texts that repeat their places would grow without bound
};

} // namespace

void resolve(const Assets& assets, std::string_view language, const RichText& text, std::string& markup) {
    PatternFiller{&assets, language, markup}.add(RichTextParts{text});
}

std::string resolve(const Assets& assets, std::string_view language, const RichText& text) {
    std::string markup;
    resolve(assets, language, text, markup);
    return markup;
}

void append_untranslated(std::string& plain, const RichText& text) {
    // Widgets call this on every tick, so the markup borrows the end of `plain`. With twice the room, stripping it
    // moves nothing.
    const std::size_t start = plain.size();
    PatternFiller{nullptr, {}, plain}.add(RichTextParts{text});
    const std::size_t size = plain.size() - start;
    if (plain.capacity() < start + 2 * size) plain.reserve(start + 2 * size);
    strip_markup(std::string_view{plain}.substr(start), plain);
    plain.erase(start, size);
}

} // namespace detail

std::string_view language(const World& world) {
    const detail::LanguageRule& rule = detail::language_rule_of(world);
    return rule.current ? rule.current(world) : rule.source;
}

bool is_right_to_left(std::string_view tag) {
    const auto parts = detail::LanguageTag::parse(tag);
    if (!parts) return false;
    if (!parts->script.empty()) return detail::is_listed(parts->script, "Arab Hebr Syrc Thaa Nkoo Adlm Rohg");
    return detail::is_listed(parts->language, "ar arz ary ckb dv fa he iw ks ps sd syr ug ur yi");
}

const std::vector<LanguageInfo>& languages(const World& world) {
    return detail::CatalogIndex::of(world.assets()).languages();
}

std::string translate(const World& world, const RichText& text) {
    return detail::strip_markup(detail::resolve(world.assets(), language(world), text));
}

} // namespace reprise
