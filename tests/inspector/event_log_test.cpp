#include "fixture.hpp"

#include "assets/assets_internals.hpp"
#include "inspector/summary.hpp"

namespace reprise::inspector {
namespace {

std::string told(const LoggedEvent& event) {
    return std::string{event.type->short_name} + " " + std::to_string(event.tick);
}

std::vector<const LoggedEvent*> logged(const EventLog& log, const detail::TypeInfo* type = nullptr) {
    std::vector<const LoggedEvent*> found;
    for (const auto& [tick, events] : log.ticks()) {
        for (const LoggedEvent& event : events) {
            if (!type || event.type == type) found.push_back(&event);
        }
    }
    return found;
}

std::vector<std::string> told(const std::vector<const LoggedEvent*>& events) {
    std::vector<std::string> lines(events.size());
    std::ranges::transform(events, lines.begin(), [](const LoggedEvent* event) { return told(*event); });
    return lines;
}

} // namespace

TEST(EventLog, LeadsFromAnEventBackToItsKeyPressAcrossDelays) {
    Played played;
    played.play(150);
    const EventLog& log = played.playback.log();
    const LoggedEvent& ripened = *logged(log, &detail::type_of<Ripened>()).at(1);
    EXPECT_EQ(ripened.listeners, 1);
    EXPECT_THAT(ripened.source.file, HasSubstr("garden.hpp"));
    const auto causes = log.causes_of(ripened);
    EXPECT_THAT(told(causes), ElementsAre("ActionPressed 105", "Sown 105", "Sprouted 115"));
    EXPECT_EQ(
        summary_of(*causes[0]->type, causes[0]->value().get(), detail::internals(played.sim.world().assets()).names()),
        R"(action: "confirm", player: 0)");
}

TEST(EventLog, EffectsFollowTheirCausesAndIncludeWhatIsPending) {
    Played played;
    played.play(25);
    const std::vector<LoggedEvent> pending = pending_events(played.sim);
    ASSERT_EQ(pending.size(), 1u);
    EXPECT_EQ(pending[0].ticks_left, 20u);

    const EventLog& log = played.playback.log();
    const EventId press = logged(log, &detail::type_of<ActionPressed>()).at(0)->id;
    std::vector<std::string> lines;
    for (const auto [event, depth] : log.effects_of(press, pending, 100))
        lines.push_back(std::string(depth, '.') + told(*event));
    EXPECT_THAT(lines, ElementsAre("Sown 5", ".Sprouted 15", "..Ripened 45", "ActionReleased 6"));
    EXPECT_EQ(log.effects_of(press, pending, 2).size(), 2u);
}

TEST(EventLog, ARewindDoublesNothingAndTakingOverCutsIt) {
    Played played;
    played.play(100);
    const std::vector<std::string> before = told(logged(played.playback.log()));
    played.go_to(0);
    played.play(100);
    EXPECT_EQ(told(logged(played.playback.log())), before);
    played.go_to(0);
    played.playback.take_over();
    EXPECT_THAT(told(logged(played.playback.log())), ElementsAre("GameStarted 0", "SceneEntered 0"));
}

TEST(EventLog, WhenFullItKeepsWhatIsNearTheRunningTick) {
    Played played;
    EventLog log{10 * sizeof(LoggedEvent)};
    const auto run = [&](Tick tick, int events) {
        log.begin_tick(tick);
        for (int i = 0; i < events; ++i) {
            Sprouted event;
            log.begin_event(played.sim.world(), {&detail::type_of<Sprouted>(), &event});
            log.end_event(0);
        }
    };
    for (Tick tick = 0; tick < 100; ++tick) run(tick, 1);
    EXPECT_EQ(log.ticks().begin()->first, 90u);
    for (Tick tick = 20; tick < 25; ++tick) run(tick, 1);
    EXPECT_EQ(log.ticks().begin()->first, 21u);
    EXPECT_EQ(log.ticks().rbegin()->first, 95u);
    run(25, 1000);
    EXPECT_EQ(logged(log).size(), 11u);
}

} // namespace reprise::inspector
