#include "text/layout_cache.hpp"

#include <reprise/text/language.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <functional>

namespace reprise::detail {
namespace {

// Enough for a few screens full of text.
constexpr std::size_t cached_texts = 1024, cached_lines = 4096, cached_glyphs = 16384, cached_key_bytes = 1 << 17;
/// Offsets are kept in 32 bits, and a glyph takes some forty bytes.
constexpr std::size_t max_text_bytes = 1 << 24;

/// It has no padding, so its bytes can be compared.
struct LayoutKey {
    Font font;
    float size, wrap_width, line_spacing;
    std::uint16_t language_size;
    TextDirection direction;
    bool is_markup;
};
static_assert(sizeof(LayoutKey) == 24);

} // namespace

LayoutCache& LayoutCache::of(const Assets& assets) {
    std::unique_ptr<AnyContent>& cache = internals(assets).text_cache();
    if (!cache) cache = std::make_unique<LayoutCache>();
    return static_cast<LayoutCache&>(*cache);
}

LayoutCache::LayoutCache() : slots_(2 * cached_texts) {
    placed.lines.reserve(cached_lines);
    placed.glyphs.reserve(cached_glyphs);
    placed.looks.reserve(cached_lines);
    keys.reserve(cached_key_bytes);
    key_.reserve(1024);
    markup_.reserve(1024);
}

void LayoutCache::follow(const Assets& assets) {
    // A new asset may be `default.fonts`, or a better match for a name in a tag.
    const std::pair now{assets.revision(), internals(assets).path_count()};
    if (std::exchange(assets_seen_, now) == now) return;
    forget_all();
    styled_.forget_names();
}

bool LayoutCache::is_full() const {
    const auto is_nearly_full = [](const auto& items) { return items.size() > items.capacity() / 4 * 3; };
    return used_slots_ >= cached_texts || is_nearly_full(placed.lines) || is_nearly_full(placed.glyphs) ||
           is_nearly_full(placed.looks) || is_nearly_full(keys);
}

void LayoutCache::forget_all() {
    if (std::exchange(used_slots_, 0) > 0) std::ranges::fill(slots_, Entry{});
    if (readers > 0) return;
    placed.lines.clear();
    placed.glyphs.clear();
    placed.looks.clear();
    keys.clear();
}

LayoutCache::Entry& LayoutCache::slot_for_key() {
    for (std::size_t index = std::hash<std::string>{}(key_);; ++index) {
        Entry& slot = slots_[index % (2 * cached_texts)];
        if (slot.end_line == 0) return slot;
        if (std::string_view(keys).substr(slot.first_key_byte, slot.end_byte - slot.first_key_byte) == key_)
            return slot;
    }
}

LayoutCache::Entry LayoutCache::find(const Assets& assets, std::string_view text, bool is_markup,
                                     const TextStyle& style, std::string_view language) {
    if (!(style.size >= 0 && style.size <= max_text_size))
        fail("a TextStyle's size is {}, but must be from 0 to {}", style.size, max_text_size);
    if (text.size() > max_text_bytes) fail("a text has {} bytes, but the limit is {}", text.size(), max_text_bytes);
    follow(assets);

    const LayoutKey key{
        style.font,      style.size, style.wrap_width, style.line_spacing, static_cast<std::uint16_t>(language.size()),
        style.direction, is_markup};
    key_.assign(reinterpret_cast<const char*>(&key), sizeof key).append(language).append(text);
    if (const Entry& known = slot_for_key(); known.end_line != 0) return known;

    if (is_full()) forget_all();
    Entry entry{placed.lines.size(), 0, keys.size(), keys.size() + key_.size() - text.size(),
                keys.size() + key_.size()};
    const float size = style.size == 0 ? FontChain(assets, style.font, {language}).default_size() : style.size;
    const bool found_all = styled_.read(assets, text, is_markup, {style.font, size});
    if (style.wrap_width > 0) styled_.find_breaks();
    Typesetter(assets, styled_, style, language, buffers_, placed).run();
    entry.end_line = placed.lines.size();
    keys += key_;
    // A file that does not load now may be fixed, which changes no revision.
    if (found_all) {
        slot_for_key() = entry;
        ++used_slots_;
    }
    return entry;
}

std::string_view LayoutCache::markup_of(const Assets& assets, const RichText& text, std::string_view language) {
    markup_.clear();
    resolve(assets, language, text, markup_);
    return markup_;
}

const StyledText& LayoutCache::read(const Assets& assets, const RichText& text, std::string_view language) {
    follow(assets);
    styled_.read(assets, markup_of(assets, text, language), true, {});
    return styled_;
}

} // namespace reprise::detail
