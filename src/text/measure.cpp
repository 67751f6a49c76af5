#include <reprise/text/measure.hpp>

#include <reprise/text/language.hpp>
#include <reprise/world/world.hpp>

#include "text/layout.hpp"

namespace reprise {

Vec2 measure_text(const World& world, std::string_view text, const TextStyle& style) {
    return measure_text(world.assets(), text, style, language(world));
}

Vec2 measure_text(const World& world, const RichText& text, const TextStyle& style) {
    return measure_text(world.assets(), text, style, language(world));
}

Vec2 measure_text(const Assets& assets, std::string_view text, const TextStyle& style, std::string_view language) {
    return detail::TextLayout(assets, text, style, language).size();
}

Vec2 measure_text(const Assets& assets, const RichText& text, const TextStyle& style, std::string_view language) {
    return detail::TextLayout(assets, text, style, language).size();
}

void for_each_line(const World& world, const RichText& text, const TextStyle& style,
                   FunctionRef<void(const TextLine&)> visit) {
    detail::TextLayout(world.assets(), text, style, language(world)).for_each_line(visit);
}

} // namespace reprise
