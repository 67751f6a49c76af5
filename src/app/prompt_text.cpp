// Plain text with button prompts among its words.
#include <reprise/app/prompts.hpp>

#include <reprise/canvas/canvas.hpp>
#include <reprise/ui/ui.hpp>

#include "text/internal.hpp"
#include "world/internal.hpp"

namespace reprise {
namespace {

/// The action whose name `text` starts with, in braces.
std::optional<Action> action_in_braces(const World& world, std::string_view text) {
    if (!text.starts_with('{')) return std::nullopt;
    for (const ActionInfo& info : detail::actions_of(world)) {
        const std::string_view name = info.action.name.view();
        if (text.substr(1).starts_with(name) && text.substr(1 + name.size()).starts_with('}')) return info.action;
    }
    return std::nullopt;
}

/// `text` with a picture for each action in braces, and with nothing else that reads as a tag or a place.
RichText pictured(const World& world, std::string_view text, int player) {
    std::string pattern;
    while (!text.empty()) {
        const std::optional<Action> action = action_in_braces(world, text);
        if (!action) {
            const bool needs_escape = text.front() == '[' || text.front() == '{' || text.front() == '}';
            pattern.append(needs_escape ? 2 : 1, text.front());
            text.remove_prefix(1);
            continue;
        }
        text.remove_prefix(action->name.view().size() + 2);
        const Image picture = prompt_of(world, *action, player);
        if (picture != detail::button_picture(detail::ButtonShape::blank)) {
            detail::append_picture(pattern, picture);
        } else if (pattern.empty() || pattern.ends_with(' ') || pattern.ends_with('\n')) {
            // A prompt that shows nothing takes no room, nor does one of the spaces around it.
            if (text.starts_with(' '))
                text.remove_prefix(1);
            else if (pattern.ends_with(' ') && !text.starts_with('{'))
                pattern.pop_back();
        }
    }
    return rich(pattern);
}

} // namespace

void draw_prompt_text(const World& world, Canvas& canvas, std::string_view text, Vec2 position, const TextStyle& style,
                      int player) {
    if (text.find('{') == std::string_view::npos) return canvas.text(text, position, style);
    canvas.text(pictured(world, text, player), position, style);
}

void prompt_label(const World& world, Ui& ui, std::string_view text, const LabelOptions& options, int player) {
    if (text.find('{') == std::string_view::npos) return ui.label(text, options);
    ui.label(pictured(world, text, player), options);
}

} // namespace reprise
