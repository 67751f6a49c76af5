#include "ui/internal.hpp"

#include <reprise/world/rules.hpp>

#include "ui/scrolling.hpp"
#include "ui/ui_builder.hpp"
#include "world/internal.hpp"

namespace reprise {

using namespace widgets;
using detail::Rule;

namespace {

// Screens show what the rest of the tick, or of entering the scene, has come to.
constexpr int describing_priority = -1'000'000;
constexpr int reconcile_priority = describing_priority - 1;
constexpr int input_priority = 1'000'000;

/// A game-wide listener gets the world of whichever scene the event is in, but a game-wide screen is not that scene's.
template <bool GameWide>
void describe_screen(Rule::Function screen, World& world) {
    if (is_game_wide(world) != GameWide) return;
    detail::UiBuilder::run(world, detail::restore_function<detail::Screen>(screen));
}

/// Such a scene has no late stage, so its screens are described at the start of the tick.
bool is_clock_held(const World& world) { return !world.ticks() && detail::may_tick(world); }

template <bool GameWide>
void describe_if_held(Rule::Function screen, World& world) {
    if (is_clock_held(world)) describe_screen<GameWide>(screen, world);
}

/// There, the input may then scroll a virtual list to rows that it has not declared.
bool needs_more_rows(const World& world) { return is_clock_held(world) && lacks_rows(world.get<UiState>().shown); }

template <bool GameWide>
void describe_more_rows(Rule::Function screen, World& world) {
    if (needs_more_rows(world)) describe_screen<GameWide>(screen, world);
}

void reconcile_more_rows(World& world) {
    if (needs_more_rows(world)) reconcile(world);
}

void begin_tick(World& world) {
    // A paused scene runs no system, so the scenes above it see to its language and its carried items.
    for (World* scene = &world; scene; scene = scene->below()) {
        follow_language(*scene);
        if (!detail::gets_input(*scene) && !std::as_const(*scene).get<UiState>().carries.empty()) {
            scene->get<UiState>().carries.clear();
        }
    }
    if (is_clock_held(world)) reconcile(world);
    take_input(world);
}

template <bool GameWide>
detail::events::Listener* use_screen(detail::events::Listener& listener, const void* argument,
                                     detail::events::Serial limit) {
    const detail::BoundListener& bound = detail::bound_of(listener);
    World& world = detail::world_at(argument);
    const auto& used = detail::as<WidgetUsed>(bound.dispatch.event);
    if (is_game_wide(world) == GameWide && used.game_wide == GameWide) {
        try {
            detail::UiBuilder::run(world, detail::restore_function<detail::Screen>(bound.function), &used);
        } catch (...) {
            detail::rethrow_from(bound.rule);
        }
    }
    return detail::finish_listener(listener, argument, limit);
}

/// A scene has its widgets in its very first frame.
void reconcile_on_enter(World& world, const SceneEntered&) {
    if (!is_game_wide(world)) reconcile(world);
}

/// A restore leaves `scratch` alone, but event ids then recur, and the tick before may have thrown halfway.
void discard_pending(World& world) {
    PendingWidgets& pending = detail::scratch<PendingWidgets>(world);
    pending.clear();
    pending.use = 0;
}

/// Appends the systems and listeners that call one screen's function.
void add_screen_rules(std::vector<Rule>& rules, const Rule& screen, bool game_wide) {
    const auto describe = game_wide ? describe_screen<true> : describe_screen<false>;
    const auto use = game_wide ? use_screen<true> : use_screen<false>;
    const auto add = [&](Rule rule, RuleOptions options) {
        rule.options = options;
        rule.options.name = screen.options.name;
        rule.source = screen.source;
        rule.screen = rule.of_game = true;
        rules.push_back(rule);
    };

    const RuleOptions late{.priority = describing_priority, .stage = Stage::late};
    add({screen.function, describe}, late);
    add({screen.function, game_wide ? describe_if_held<true> : describe_if_held<false>},
        {.priority = input_priority + 1, .stage = Stage::input});
    add({screen.function, game_wide ? describe_more_rows<true> : describe_more_rows<false>},
        {.priority = input_priority - 1, .stage = Stage::input});
    if (!game_wide) add({screen.function, describe, detail::call_with_world, &detail::type_of<SceneEntered>()}, late);
    add({screen.function, nullptr, use, &detail::type_of<WidgetUsed>()}, {});
}

/// Replaces each screen that `Rules::ui` has noted by its rules.
void expand_screens(detail::RuleSet& set) {
    for (const Rule& rule : std::exchange(set.rules, {})) {
        if (rule.screen) {
            add_screen_rules(set.rules, rule, set.scene == nullptr);
        } else {
            set.rules.push_back(rule);
        }
    }
}

} // namespace

void detail::add_ui_rules(Rulebook& book) {
    for (RuleSet* set : RuleIndex::sets_of(book)) expand_screens(*set);
    book.system(discard_pending, {.stage = Stage::input});
    book.draw(draw_pointers);
    book.everywhere()
        .state<UiState>()
        .system(begin_tick, {.priority = input_priority, .stage = Stage::input})
        .system(reconcile_more_rows, {.priority = input_priority - 2, .stage = Stage::input})
        .on(send_uses)
        .on(finish_use, {.priority = reconcile_priority})
        .on(reconcile_on_enter, {.priority = reconcile_priority})
        .system(reconcile, {.priority = reconcile_priority, .stage = Stage::late})
        .draw(draw_widgets);
}

} // namespace reprise
