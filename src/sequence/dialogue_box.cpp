#include "sequence/dialogue_layout.hpp"
#include "sequence/rules.hpp"
#include "world/internal.hpp"

#include <reprise/canvas/canvas.hpp>
#include <reprise/components/sound.hpp>
#include <reprise/text/language.hpp>
#include <reprise/text/measure.hpp>
#include <reprise/ui/ui.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace reprise {
namespace detail {
namespace {

constexpr float blips_per_second = 14;

int row_of(Anchor anchor) { return static_cast<int>(anchor) / 3; }

/// Differs from line to line, so that each set of choices starts with the focus on its first.
Name page_id(const DialogueLine& line) {
    char digits[Name::max_size];
    const char* end = std::to_chars(digits, digits + sizeof digits, line.began).ptr;
    return Name{std::string_view{digits, static_cast<std::size_t>(end - digits)}};
}

void describe_text(Ui& ui, const DialogueLine& line, const DialogueLayout& layout) {
    const Speaker& speaker = line.speaker;
    const auto portrait = [&] {
        if (!speaker.portrait) return;
        ui.column([&] { ui.picture(speaker.portrait, {.source = speaker.source, .fit = layout.portrait}); });
    };
    ui.panel({.width = layout.size.x, .align = Align::left, .min_height = layout.size.y}, [&] {
        ui.row({.gap = layout.theme.panel_padding}, [&] {
            if (!speaker.far_side) portrait();
            ui.column({.width = layout.text_width}, [&] {
                if (!speaker.name.empty())
                    ui.label(speaker.name, {.color = speaker.color.value_or(layout.theme.accent)});
                ui.label(line.text, {.visible_graphemes = layout.is_typed ? -1 : layout.shown,
                                     .first_line = layout.page * layout.lines_per_page,
                                     .max_lines = layout.lines_per_page});
            });
            if (speaker.far_side) portrait();
        });
    });
}

/// Returns the one that was picked. They scroll if the screen cannot hold them all.
std::optional<int> describe_choices(const World& world, Ui& ui, const DialogueLine& line,
                                    const DialogueLayout& layout) {
    const Theme& theme = layout.theme;
    const float padding = std::round(theme.gap);
    TextStyle text = theme.text;
    text.wrap_width = std::max(layout.size.x - 2 * padding - 2 * theme.control_padding.x, 1.0f);
    Vec2 needed{0, -theme.gap};
    for (const RichText& choice : line.choices) {
        const Vec2 size = measure_text(world, choice, text) + theme.control_padding * 2;
        needed = {std::max(needed.x, size.x), needed.y + size.y + theme.gap};
    }
    const float room = world.screen_size().y - 2 * theme.margin - layout.size.y - theme.gap - 2 * padding;
    const bool scrolls = needed.y > room;
    const float scroll_bar = scrolls ? 2 * theme.panel_padding : 0;
    const float width = std::clamp(std::ceil(needed.x) + 2 * padding + scroll_bar, layout.size.x / 4, layout.size.x);

    std::optional<int> picked;
    const auto buttons = [&] {
        for (int i = 0; i < std::ssize(line.choices); ++i) {
            if (ui.button(line.choices[i])) picked = i;
        }
    };
    ui.panel({.width = width, .padding = padding, .align = Align::left},
             [&] { scrolls ? ui.list({.height = std::max(room, 1.0f)}, buttons) : buttons(); });
    return picked;
}

void advance_line(World& world, Handle<DialogueLine> handle, const DialogueLayout& layout) {
    DialogueLine& line = world.get(handle);
    if (!layout.is_typed) {
        line.page_typed = true;
    } else if (layout.is_last_page) {
        end_line(world, handle);
    } else {
        line.page = layout.page + 1;
        line.typing_seconds = 0;
        line.page_typed = false;
    }
}

void dialogue_screen(World& world, Ui& ui) {
    const Handle<DialogueLine> handle = current_line(world);
    if (!handle) return;
    const auto& line = world.get<const DialogueLine>(handle);
    const DialogueLayout layout{world, line};
    const bool offers_choices = !line.choices.empty() && layout.is_last_page && layout.is_typed;
    const bool box_is_first = row_of(layout.style.anchor) == 0;

    std::optional<int> picked;
    bool advanced = false;
    const GroupOptions whole{.anchor = layout.style.anchor,
                             .width = layout.size.x,
                             .align = line.text.empty() ? Align::center : Align::right,
                             .id = page_id(line),
                             .modal = true};
    const Rect screen = Rect::at({}, world.screen_size());
    ui.column(whole, [&] {
        // It lies under the choices, so that a click beside them does not reach the game.
        if (offers_choices) ui.hotspot("dialogue backdrop", screen, {.focusable = false, .feedback = false});
        if (box_is_first && !line.text.empty()) describe_text(ui, line, layout);
        if (offers_choices) picked = describe_choices(world, ui, line, layout);
        if (!box_is_first && !line.text.empty()) describe_text(ui, line, layout);
        if (offers_choices) return;
        advanced = ui.hotspot(dialogue_name.view(), screen, {.feedback = false});
    });
    if (picked) end_line(world, handle, picked);
    if (advanced) advance_line(world, handle, layout);
}

/// At `Stage::input` and by the run's clock, so that a game may hold or slow its scene during a conversation.
void type_line(World& world) {
    const Handle<DialogueLine> handle = current_line(world);
    if (!handle || world.get<const DialogueLine>(handle).page_typed) return;
    DialogueLine& line = world.get(handle);
    const int before = DialogueLayout{world, line}.shown;
    line.typing_seconds += 1 / static_cast<float>(WorldData::of(world).universe.ticks_per_second);
    const DialogueLayout layout{world, line};
    line.page_typed = layout.is_typed;

    const float graphemes_per_blip = std::max(layout.style.graphemes_per_second / blips_per_second, 1.0f);
    const auto blips = [&](int shown) { return std::ceil(static_cast<float>(shown) / graphemes_per_blip); };
    if (!line.speaker.voice || blips(layout.shown) == blips(before)) return;
    world.send(PlaySound{line.speaker.voice}, {.cause = line.began});
}

/// A triangle in the box's last corner says that the page is complete.
void draw_advance_mark(const World& world, Canvas& canvas) {
    const Handle<DialogueLine> handle = current_line(world);
    if (!handle || !widget_area(world, dialogue_name.view())) return;
    const DialogueLine& line = world.get(handle);
    const DialogueLayout layout{world, line};
    if (!layout.is_typed || line.text.empty()) return;

    const Theme& theme = layout.theme;
    const Rect screen = Rect::at({}, world.screen_size()).grown(-theme.margin);
    const Vec2 halves(Vec2i{static_cast<int>(layout.style.anchor) % 3, row_of(layout.style.anchor)});
    const float right = screen.x + std::floor((screen.width - layout.size.x) * halves.x / 2) + layout.size.x;
    const float bottom = screen.y + std::floor((screen.height - layout.size.y) * halves.y / 2) + layout.size.y;
    const float side = std::max(std::round(theme.panel_padding * 0.4f), 2.0f);
    const bool is_low =
        world.run_tick() * 3 / static_cast<Tick>(WorldData::of(world).universe.ticks_per_second) % 2 != 0;
    Vec2 tip{right - 3 * side, bottom - side + (is_low ? std::round(side / 3) : 0)};
    if (is_right_to_left(language(world))) tip.x = world.screen_size().x - tip.x;

    canvas.set_space(Space::screen);
    canvas.set_layer(ui_layer + 1);
    canvas.polygon(std::array{tip, tip + Vec2{-side, -side}, tip + Vec2{side, -side}}, theme.accent);
}

void destroy_ended_line(World& world, const LineEnded&) {
    if (world.has<DialogueLine>(world.event().to)) world.destroy(world.event().to);
}

void destroy_abandoned_line(World& world, Entity entity, const DialogueLine& line) {
    if (line.sequence && !world.alive(line.sequence)) world.destroy(entity);
}

void add_rules_with_box(Rulebook& book) {
    add_sequence_rules(book);
    add_dialogue_rules(book);
}

} // namespace

void add_dialogue_rules(Rulebook& book) {
    const std::vector<RuleSet*> sets = RuleIndex::sets_of(book);
    const Rule screen{.function = erase_function<Screen>(&dialogue_screen),
                      .options = {.name = dialogue_name},
                      .source = SourceLine::here(),
                      .screen = true};
    if (std::ranges::count(sets.front()->rules, screen.function, &Rule::function) > 0) return;
    // A screen of `everywhere` would be the game's alone.
    for (RuleSet* set : sets) {
        if (set->scene || set == sets.front()) set->rules.push_back(screen);
    }
    book.state<DialogueStyle>().on(&destroy_ended_line, {.priority = after_the_game - 1});
    book.everywhere()
        .system(RunIfAny<type_line, DialogueLine>{}, {.name = dialogue_name, .stage = Stage::input})
        .each(&destroy_abandoned_line, {.stage = Stage::settle})
        .draw(&draw_advance_mark);
}

} // namespace detail

void add_dialogue_box(Rulebook& game) {
    // Scenes may yet be added, so its rules are made when a simulation is.
    detail::RuleIndex::sets_of(game).front()->sequence_hooks.add_rules = &detail::add_rules_with_box;
}

} // namespace reprise
