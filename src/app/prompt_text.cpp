// Text with button prompts among its words.
#include <reprise/app/prompts.hpp>

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/text/measure.hpp>
#include <reprise/ui/ui.hpp>

#include "text/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// Words, or else a picture.
struct PromptPiece {
    std::string_view words{};
    Image picture{};
    float x = 0;
    Vec2 size{};

    float right() const { return x + size.x; }
};

using PromptLine = std::vector<PromptPiece>;

float width_of_line(const PromptLine& line) { return line.empty() ? 0 : line.back().right(); }

/// The action whose name `text` starts with, in braces.
std::optional<Action> action_in_braces(const World& world, std::string_view text) {
    if (!text.starts_with('{')) return std::nullopt;
    for (const ActionInfo& info : detail::actions_of(world)) {
        const std::string_view name = info.action.name.view();
        if (text.substr(1).starts_with(name) && text.substr(1 + name.size()).starts_with('}')) return info.action;
    }
    return std::nullopt;
}

/// Where the first prompt is; the size of `text` if it has none.
std::size_t find_prompt(const World& world, std::string_view text) {
    std::size_t at = text.find('{');
    while (at != std::string_view::npos && !action_in_braces(world, text.substr(at))) at = text.find('{', at + 1);
    return std::min(at, text.size());
}

class PromptLayout {
public:
    PromptLayout(const World& world, std::string_view text, const TextStyle& given, int player)
        : style(given), world_(world), wrap_width_(given.wrap_width) {
        style.wrap_width = 0;
        style.visible_graphemes = -1;
        style.first_line = 0;
        style.align = Align::left;
        style.vertical_align = VerticalAlign::top;
        line_height = measure("").y;
        space_ = measure("| |").x - measure("||").x;

        while (!text.empty()) {
            std::size_t taken = 1;
            if (text.front() == '\n') {
                lines.emplace_back();
            } else if (text.front() == ' ') {
                ++spaces_;
            } else if (const auto action = action_in_braces(world, text)) {
                add_picture(prompt_of(world, *action, player));
                taken = action->name.view().size() + 2;
            } else {
                taken = find_prompt(world, text.substr(0, text.find_first_of(" \n")));
                add_word(text.substr(0, taken));
            }
            text.remove_prefix(taken);
        }
    }

    std::vector<PromptLine> lines{1};
    TextStyle style; ///< for one piece
    float line_height = 0;

private:
    Vec2 measure(std::string_view words) const { return measure_text(world_, words, style); }
    bool fits(float right) const { return !(wrap_width_ > 0) || right <= wrap_width_; }

    void add_picture(Image picture) {
        // A prompt that shows nothing takes no room, nor does the space before it.
        if (picture == detail::button_picture(detail::ButtonShape::blank)) {
            spaces_ = 0;
            follows_word_ = false;
            return;
        }
        const Pixels& pixels = world_.assets().get(picture);
        add({.picture = picture, .size = Vec2(Vec2i{pixels.width, pixels.height})});
    }

    /// Words that follow each other on a line make one piece.
    void add_word(std::string_view word) {
        if (follows_word_ && !lines.back().empty()) {
            PromptPiece& last = lines.back().back();
            const std::string_view joined{last.words.data(), last.words.size() + spaces_ + word.size()};
            if (const Vec2 size = measure(joined); fits(last.x + size.x)) {
                last.words = joined;
                last.size = size;
                spaces_ = 0;
                return;
            }
            lines.emplace_back();
        }
        add({.words = word, .size = measure(word)});
    }

    void add(PromptPiece piece) {
        if (!lines.back().empty()) {
            piece.x = lines.back().back().right() + std::max(spaces_ * space_, 1.f);
            if (spaces_ > 0 && !fits(piece.right())) {
                lines.emplace_back();
                piece.x = 0;
            }
        }
        lines.back().push_back(piece);
        line_height = std::max(line_height, piece.size.y);
        follows_word_ = !piece.picture;
        spaces_ = 0;
    }

    const World& world_;
    float wrap_width_;
    float space_ = 0;
    int spaces_ = 0; ///< since the last piece
    bool follows_word_ = false;
};

constexpr float prompt_line_gap = 1;

} // namespace

void draw_prompt_text(const World& world, Canvas& canvas, std::string_view text, Vec2 position, const TextStyle& style,
                      int player) {
    if (find_prompt(world, text) == text.size()) return canvas.text(text, position, style);

    const PromptLayout layout{world, text, style, player};
    const float step = std::round((layout.line_height + prompt_line_gap) * style.line_spacing);
    const float height = layout.line_height + step * (layout.lines.size() - 1);
    float top = position.y - std::floor(height * static_cast<int>(style.vertical_align) / 2);
    const bool ends_at_position = style.align == Align::right || style.align == Align::end;
    const float share_left = ends_at_position ? 1 : style.align == Align::center ? 0.5f : 0;
    for (const PromptLine& line : layout.lines) {
        const float left = position.x - std::floor(width_of_line(line) * share_left);
        for (const PromptPiece& piece : line) {
            const Vec2 corner{left + piece.x, top + std::floor((layout.line_height - piece.size.y) / 2)};
            if (piece.picture) {
                canvas.image(piece.picture, corner, {.origin = {}, .tint = {.a = style.color.a}});
            } else {
                canvas.text(piece.words, corner, layout.style);
            }
        }
        top += step;
    }
}

void prompt_label(const World& world, Ui& ui, std::string_view text, const LabelOptions& options, int player) {
    if (find_prompt(world, text) == text.size()) return ui.label(text, options);

    const Theme* theme = world.try_get<Theme>();
    TextStyle style = theme ? theme->text : Theme{}.text;
    if (options.font) style.font = options.font;
    if (options.size != 0) style.size = options.size;
    style.wrap_width = options.width;
    const PromptLayout layout{world, text, style, player};

    LabelOptions words = options;
    const auto show = [&](const PromptLine& line) {
        float right = 0;
        for (const PromptPiece& piece : line) {
            if (piece.x > right) ui.space(piece.x - right);
            words.width = piece.size.x;
            piece.picture ? ui.picture(piece.picture, {.tooltip = options.tooltip}) : ui.label(piece.words, words);
            right = piece.right();
        }
    };
    ui.column({.anchor = Anchor::top_left, .width = options.width, .gap = prompt_line_gap, .align = options.align},
              [&] {
                  for (const PromptLine& line : layout.lines)
                      ui.row({.height = layout.line_height, .gap = 0}, [&] { show(line); });
              });
}

} // namespace reprise
