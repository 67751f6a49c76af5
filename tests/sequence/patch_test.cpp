#include "sequence/stage.hpp"
#include "support/twins.hpp"

#include <reprise/save/saving.hpp>

namespace reprise::test::patch {

/// A game that was saved so many ticks after `Main` began, and is loaded by a later build. Its log starts empty.
class Patched : public Show {
public:
    Patched(const Rulebook& old, int ticks, const Rulebook& current) : Show(current) {
        const TempDir folder;
        Show before{old};
        before.play();
        before.sim.step(ticks);
        before.sim.save(folder / "old.save");
        for (const std::string& loss : sim.load(folder / "old.save")) losses += loss + '\n';
        theatre().log.clear();
    }
    Patched(const Steps& old, int ticks, const Steps& current) : Patched(rules_of(old), ticks, rules_of(current)) {}

    std::string losses;
};

template <char Letter>
Steps beat(int ticks = 10) {
    return Steps{}.run(Name{std::string_view{std::string{Letter}}}, note<Letter>).wait_ticks(ticks);
}

Steps abc() { return beat<'a'>().then(beat<'b'>()).then(beat<'c'>()); }

TEST(Patch, AnUnnamedWaitKeepsItsTimeWhenStepsAreAddedOrMoved) {
    const std::pair<Steps, const char*> patches[] = {
        {beat<'n'>().then(abc()), "c"},
        {beat<'a'>().then(beat<'b'>()).then(beat<'n'>()).then(beat<'c'>()), "n"},
        {beat<'c'>().then(beat<'b'>()).then(beat<'a'>()), "a"},
        {beat<'a'>().run("b", note<'b'>).wait_ticks(3).run("n", note<'n'>).wait_ticks(10).then(beat<'c'>()), "c"},
        {beat<'a'>().then(beat<'b'>(50)).then(beat<'c'>()), "c"},
        {beat<'a'>().repeat(2, beat<'b'>()).then(beat<'c'>()), "b"},
        {Steps{}.run("b", note<'b'>).then(beat<'a'>()).wait_ticks(10).then(beat<'c'>()), "c"},
    };
    for (const auto& [steps, next] : patches) {
        Patched game{abc(), 14, steps};
        EXPECT_EQ(game.losses, "") << next;
        EXPECT_EQ(game.after(5), "");
        EXPECT_EQ(game.after(1), next);
    }
}

TEST(Patch, BranchesOfARaceGoOnWhenTheyAreReorderedAddedOrRemoved) {
    const Steps timeout = Steps{}.repeat(3, Steps{}.wait_ticks(4).run(note<'t'>));
    const Steps ping = Steps{}.until<Ping>().run(note<'p'>), pong = Steps{}.until<Pong>().run(note<'o'>);
    const Steps old = Steps{}.race({timeout, ping}).run(note<'.'>);
    const Steps more = Steps{}.wait(1).race({pong, ping, timeout}).run(note<'.'>);

    Patched times_out{old, 5, more}, pinged{old, 5, more}, ponged{old, 5, more};
    EXPECT_EQ(times_out.losses, "");
    EXPECT_EQ(times_out.after(7), "tt.");
    EXPECT_EQ(pinged.hear(Ping{}), "p.");
    ponged.sim.step();
    EXPECT_EQ(ponged.hear(Pong{}), "o.");

    Patched fewer{old, 5, Steps{}.race({ping}).run(note<'.'>)};
    EXPECT_EQ(fewer.losses, "");
    EXPECT_EQ(fewer.after(20), "");
    EXPECT_EQ(fewer.hear(Ping{}), "p.");
}

TEST(Patch, ABranchThatHasEndedDoesNotRunAgain) {
    const Steps quick = Steps{}.run(note<'q'>), slow = Steps{}.until<Ping>(),
                added = Steps{}.wait_ticks(2).run(note<'n'>);
    const Steps old = Steps{}.together({quick, slow}).run(note<'.'>);
    Patched game{old, 1, Steps{}.together({added, slow, quick}).run(note<'.'>)};
    EXPECT_EQ(game.after(5), "n");
    EXPECT_EQ(game.hear(Ping{}), "n.");
    EXPECT_EQ(Patched(old, 1, Steps{}.together({quick}).run(note<'.'>)).after(1), ".");
}

TEST(Patch, ARemovedUnnamedStepGivesWayToWhatStandsThere) {
    Patched removed{abc(), 14, beat<'a'>().run("b", note<'b'>).then(beat<'c'>())};
    EXPECT_EQ(removed.losses, "");
    EXPECT_EQ(removed.after(1), "c");

    Patched replaced{abc(), 14, beat<'a'>().run("b", note<'b'>).until<Ping>().then(beat<'c'>())};
    EXPECT_EQ(replaced.losses, "");
    EXPECT_EQ(replaced.after(30), "");
    EXPECT_EQ(replaced.hear(Ping{}), "c");
}

TEST(Patch, UnnamedStepsThatAreWrappedInABlockOrTakenOutOfOneDoNotRunAgain) {
    const auto always = [] { return true; };
    for (const Steps& pause : {Steps{}.until<Ping>(), Steps{}.race({Steps{}.wait(9), Steps{}.until<Ping>()})}) {
        const Steps gift = Steps{}.run(note<'g'>).then(pause).run(note<'h'>);
        const Steps forms[] = {gift, Steps{}.when(always, gift), Steps{}.repeat(1, Steps{}.when(always, gift))};
        for (const auto& [old, current] : {std::pair{0, 1}, {1, 0}, {0, 2}, {2, 0}}) {
            const auto whole = [](const Steps& middle) { return Steps{}.wait_ticks(1).then(middle).run(note<'.'>); };
            Patched game{whole(forms[old]), 3, whole(forms[current])};
            EXPECT_EQ(game.losses, "");
            EXPECT_EQ(game.after(1), "") << old << current;
            EXPECT_EQ(game.hear(Ping{}), "h.") << old << current;
        }
    }
    const Steps round = Steps{}.run(note<'g'>).until<Ping>();
    EXPECT_TRUE(mentions(Patched(round, 1, Steps{}.when(always, round, round)).losses, "in doubt"));
}

TEST(Patch, ReachesAnInstanceThatIsInactive) {
    const TempDir folder;
    Show before{Steps{}.until<Ping>().run(note<'p'>)};
    const Entity instance = before.play();
    before.world().set_active(instance, false);
    before.sim.save(folder / "old.save");

    Show game{Steps{}.until<Pong>().run(note<'x'>).until<Ping>().run(note<'p'>)};
    EXPECT_TRUE(game.sim.load(folder / "old.save").empty());
    game.world().set_active(instance, true);
    EXPECT_EQ(game.hear(Ping{}), "p");
}

TEST(Patch, AnInstanceThatIsAtNoStepOfItsOwnIsCancelled) {
    for (const int index : {-1, 2, 9}) {
        const TempDir folder;
        Show show{Steps{}.wait_until(flag_is_set).run([] { return "end"; }).label("end").on_cancel(note<'!'>)};
        show.world().get<Sequence>(show.play()).steps.at(0).index = index;
        show.sim.save(folder / "edited.save");
        EXPECT_TRUE(mentions(error_of([&] { show.sim.step(); }), "step number")) << index;
        const std::vector<std::string> losses = show.sim.load(folder / "edited.save");
        EXPECT_TRUE(mentions(losses.empty() ? "" : losses.front(), "no step of its own")) << index;
        EXPECT_EQ(show.after(1), "!");
    }
}

TEST(Patch, ALineIsFoundByItsTextAndShownAsItIsNow) {
    const auto shown = [](const Steps& current) {
        Patched game{Steps{}.wait_ticks(1).say(rich("Helo")).say(rich("Bye")), 3, current};
        game.sim.step();
        EXPECT_EQ(game.world().count<DialogueLine>(), 1);
        return game.losses + std::string{game.world().get(current_line(game.world())).text.pattern()};
    };
    EXPECT_EQ(shown(Steps{}.wait_ticks(1).say(rich("Bye")).say(rich("Hm")).say(rich("Helo"))), "Helo");
    EXPECT_EQ(shown(Steps{}.wait_ticks(1).say(rich("Hello")).say(rich("Bye"))), "Hello");
    EXPECT_EQ(shown(Steps{}.wait_ticks(1).say(rich("Bye"))), "Bye");
}

TEST(Patch, ChoicesThatHaveChangedPlacesStillLeadWhereTheySay) {
    const Choice yes{"Yes", Steps{}.run(note<'y'>)}, no{"No", Steps{}.run(note<'n'>)};
    Patched game{Steps{}.choose({yes, no}), 1, Steps{}.choose({no, yes})};
    game.sim.step();
    const Handle<DialogueLine> line = current_line(game.world());
    EXPECT_EQ(game.world().get(line).choices.at(0), Computed<RichText>{"No"}.value);
    end_line(game.world(), line, 0);
    EXPECT_EQ(game.after(1), "n");
}

TEST(Patch, ARenamedStepFollowsItsMigrationAndItsNameCanBeUsedAgain) {
    Rulebook current = rules_of(beat<'b'>().then(beat<'n'>()).then(beat<'c'>()));
    current.migrations().renamed_step<Main>("b", "m").renamed_step<Main>("m", "n");
    Patched game{rules_of(abc()), 14, current};
    EXPECT_EQ(game.losses, "");
    EXPECT_EQ(game.after(6), "c");

    Rulebook later = rules_of(beat<'b'>().then(beat<'l'>()).then(beat<'n'>()));
    later.migrations() = current.migrations();
    EXPECT_EQ(Patched(current, 4, later).after(6), "l");
}

TEST(Patch, ADroppedStepResumesOrCancelsAsItsMigrationSays) {
    for (const bool resumes : {true, false}) {
        Rulebook current = rules_of(beat<'a'>().then(beat<'c'>()).on_cancel(note<'!'>));
        current.migrations().dropped_step<Main>("b", resumes ? Name{"c"} : Name{});
        Patched game{rules_of(abc()), 14, current};
        EXPECT_EQ(game.losses, "");
        EXPECT_EQ(game.after(1), resumes ? "c" : "!");
        EXPECT_EQ(game.after(30), resumes ? "c" : "!");
    }
}

TEST(Patch, AGuessIsNeverSilent) {
    Patched renamed{abc(), 14, beat<'a'>().then(beat<'n'>()).then(beat<'c'>())};
    EXPECT_TRUE(mentions(renamed.losses, R"(has no step "b" any more, so it goes on at "n+1")"));
    EXPECT_EQ(renamed.after(6), "c");

    Patched removed{abc(), 14, Steps{}.run("a", note<'a'>).then(beat<'c'>()).on_cancel(note<'!'>)};
    EXPECT_TRUE(mentions(removed.losses, "so it was cancelled"));
    EXPECT_EQ(removed.after(30), "!");

    const Steps one_run = Steps{}.run(note<'r'>);
    EXPECT_TRUE(mentions(Patched(Steps{one_run}.wait(1).then(one_run), 1, one_run).losses, "in doubt"));

    const Steps pair = Steps{}.wait_ticks(10).run(note<'r'>);
    EXPECT_TRUE(mentions(Patched(Steps{pair}.then(pair), 14, Steps{pair}.then(pair).then(pair)).losses, "in doubt"));
}

TEST(Patch, ACallGoesOnWhenSequencesAreReorderedAndEndsWhenItIsRemoved) {
    const Steps helper = beat<'h'>().run(note<'e'>).on_cancel(note<'!'>);
    const Rulebook old = rules_of(Steps{}.call(Helper{}).run("end", note<'.'>), helper);
    Rulebook reordered;
    reordered.first_scene<Theatre>().sequence<Helper>() = helper;
    reordered.scene<Theatre>().sequence<Main>().wait(1).call(Helper{}).run("end", note<'.'>);
    Patched kept{old, 4, reordered};
    EXPECT_EQ(kept.losses, "");
    EXPECT_EQ(kept.after(6), "e.");
    EXPECT_EQ(Patched(old, 4, rules_of(Steps{}.run("end", note<'.'>), helper)).after(20), "!.");

    Rulebook without;
    without.first_scene<Theatre>().scene<Theatre>().sequence<Helper>() = helper;
    Patched gone{old, 4, without};
    EXPECT_TRUE(mentions(gone.losses, "the sequence Main was stopped"));
    EXPECT_EQ(gone.after(20), "!");
}

TEST(Patch, ReachesTheCheckpointsAndSlotsInASave) {
    Rulebook old = rules_of(abc());
    old.scene<Theatre>().on_enter([](World& world) {
        world.send(TakeCheckpoint{}, {.after = 14});
        world.send(SaveGame{"a"}, {.after = 16});
    });
    for (const bool by_slot : {false, true}) {
        Patched game{old, 40, rules_of(beat<'n'>().then(beat<'b'>()).then(beat<'z'>()))};
        by_slot ? game.hear(LoadGame{"a"}) : game.hear(RestoreCheckpoint{});
        EXPECT_EQ(game.after(8), "abz");
    }
}

/// Steps that are sure to end. With `edits`, some of the same steps are left out, added, wrapped or put in another
/// order.
Steps random_block(Random& random, Random* edits, int depth, int& names) {
    const auto edited = [&] { return edits && edits->between(0, 7) == 0; };
    Steps block;
    for (int count = random.between(1, 4); count > 0; --count) {
        Steps step;
        const int kind = random.between(0, depth > 0 ? 8 : 4);
        const int number = random.between(1, 3);
        if (kind == 0) step.run(Name{std::string_view{std::to_string(++names)}}, note<'r'>);
        if (kind == 1) step.wait_ticks(number);
        if (kind == 2) step.until<Ping>();
        if (kind == 3) step.call(Helper{});
        if (kind == 4) step.say(rich(std::to_string(number)));
        if (kind > 4) {
            Steps first = random_block(random, edits, depth - 1, names);
            Steps second = random_block(random, edits, depth - 1, names);
            if (edited()) std::swap(first, second);
            if (kind == 5) step.race({first, second});
            if (kind == 6) edited() ? step.together({first}) : step.together({first, second});
            if (kind == 7) step.repeat(number, first);
            if (kind == 8) step.choose({{"First", first}, {"Second", second}});
        }
        if (edited()) step = Steps{}.together({Steps{}.wait_ticks(2), step});
        if (edited()) block.wait_ticks(number);
        if (!edited()) block = edited() ? step.then(block) : block.then(step);
    }
    return block;
}

TEST(Patch, AfterRandomEditsAnInstanceEndsOnceAndLeavesNothingBehind) {
    for (std::uint64_t seed = 0; seed < seeds(30); ++seed) {
        const auto build = [&](Random* edits) {
            Random random = Random::seeded(seed, "steps");
            int names = 0;
            const Steps main = Steps{}.wait_ticks(1).then(random_block(random, edits, 2, names));
            Rulebook rules = rules_of(Steps{main}.wait_ticks(20).finally(note<'.'>), Steps{}.wait_ticks(2));
            rules.scene<Theatre>().system([](World& world) {
                if (world.now() % 3 != 0) return;
                world.send(Ping{});
                const Handle<DialogueLine> line = current_line(world);
                if (line) end_line(world, line, world.get(line).choices.empty() ? std::nullopt : std::optional{1});
            });
            return rules;
        };
        Random edits = Random::seeded(seed, "edits");
        Patched game{build(nullptr), 1 + static_cast<int>(seed % 8), build(&edits)};
        for (int tick = 0; tick < 2000 && game.world().count<Sequence>() > 0; ++tick) game.sim.step();
        EXPECT_EQ(std::ranges::count(game.theatre().log, '.'), 1) << seed;
        EXPECT_EQ(game.world().count<Sequence>() + game.world().count<DialogueLine>(), 0) << seed;
    }
}

} // namespace reprise::test::patch
