#include "sequence/stage.hpp"

#include "sequence/dialogue_layout.hpp"
#include "world/internal.hpp"

#include <reprise/ui/ui.hpp>

namespace reprise::test::dialogue {

Speaker guard() { return {.name = rich("Guard")}; }

Steps question() {
    return Steps{}
        .say(guard(), rich("Halt, [b]stranger[/b]!"))
        .choose(guard(), rich("Well?"),
                {{rich("Hidden"), Steps{}.run(note<'x'>), flag_is_set}, {rich("Run")}, {rich("Pay"), "pay"}})
        .run(note<'r'>)
        .end()
        .run("pay", note<'p'>);
}

class Talk : public Show {
public:
    using Show::Show;

    const DialogueLine& line() { return world().get(current_line(world())); }
    void tap(Action action, int times = 1) {
        for (int i = 0; i < times; ++i) {
            sim.tap(action);
            sim.step(2);
        }
    }
    void click(Vec2 at) {
        sim.next_input().pointer = at;
        tap(actions::click);
    }
};

TEST(Dialogue, ConfirmCompletesALineAndThenAdvancesAndKeysChoose) {
    Talk talk{question()};
    const auto& heard_by_game = talk.sim.log<ActionPressed>();
    talk.play();
    talk.sim.step(5);
    EXPECT_EQ(detail::DialogueLayout(talk.world(), talk.line()).shown, 3);
    talk.tap(actions::confirm);
    EXPECT_TRUE(talk.line().page_typed);
    talk.tap(actions::confirm);
    EXPECT_EQ(talk.line().text.pattern(), "Well?");
    EXPECT_FALSE(widget_area(talk.world(), "Run")) << "choices wait for the text";
    talk.sim.step(10);
    EXPECT_FALSE(widget_area(talk.world(), "Hidden"));
    EXPECT_EQ(focused_widget(talk.world()), "Run");
    talk.tap(actions::down);
    talk.tap(actions::confirm);
    EXPECT_EQ(talk.theatre().log, "p");
    EXPECT_EQ(talk.world().count<DialogueLine>(), 0);
    EXPECT_EQ(heard_by_game.size(), 0);
}

TEST(Dialogue, AClickOrATapAnywhereAdvancesAndOtherControlsGetNone) {
    Rulebook rules = rules_of(question());
    rules.scene<Theatre>().ui([](World& world, Ui& ui) {
        if (ui.button("Bag")) world.get<Theatre>().log += 'x';
    });
    for (const InputDevice device : {InputDevice::keyboard, InputDevice::touch}) {
        Talk talk{rules};
        talk.sim.next_input().of(0).device = device;
        talk.play();
        const Vec2 bag = widget_area(talk.world(), "Bag").value().center();
        for (int i = 0; i < 5; ++i) talk.click(bag);
        talk.click(widget_area(talk.world(), "Run").value().center());
        EXPECT_EQ(talk.theatre().log, "r");
    }
}

TEST(Dialogue, AClickBesideTheChoicesDoesNotReachTheGame) {
    Talk talk{question()};
    const auto& heard_by_game = talk.sim.log<ActionPressed>();
    talk.play();
    talk.tap(actions::confirm, 3);
    talk.click({20, 20});
    EXPECT_EQ(heard_by_game.size(), 0);
    EXPECT_EQ(focused_widget(talk.world()), "Run");
    EXPECT_EQ(talk.theatre().log, "");
}

TEST(Dialogue, LongTextHasPagesAndManyChoicesStayOnTheScreen) {
    const Choice one{rich("Choice")};
    Talk talk{Steps{}.choose(
        guard(), rich("1\n2\n3\n4\n5\n6\n7"),
        {one, one, one, one, one, one, one, one, one, one, one, {rich("Last"), Steps{}.run(note<'l'>)}})};
    talk.play();
    for (int page = 0; page < 2; ++page) {
        talk.sim.step(15);
        EXPECT_EQ(talk.line().page, page);
        EXPECT_FALSE(widget_area(talk.world(), "Choice"));
        talk.tap(actions::confirm);
    }
    talk.sim.step(5);
    EXPECT_GE(widget_area(talk.world(), "Choice").value().y, 0);
    talk.tap(actions::down, 11);
    EXPECT_LE(widget_area(talk.world(), "Last").value().bottom(), widget_area(talk.world(), "Guard").value().y);
    talk.tap(actions::confirm);
    EXPECT_EQ(talk.theatre().log, "l");
}

TEST(Dialogue, MirrorsWhenTheLanguageChangesInMidLine) {
    Rulebook rules = rules_of(question());
    const auto language = [](const World& world) -> std::string_view { return world.get<Ping>().number ? "ar" : "en"; };
    rules.state<Ping>();
    detail::RuleIndex::set_language_rule(rules, {.current = language});
    Talk talk{rules};
    talk.play();
    talk.tap(actions::confirm, 3);
    const float before = widget_area(talk.world(), "Run").value().center().x;
    EXPECT_GT(before, 160);
    talk.world().get<Ping>().number = 1;
    talk.sim.step();
    EXPECT_NEAR(widget_area(talk.world(), "Run").value().center().x, 320 - before, 1);
}

TEST(Dialogue, APageThatNoLongerExistsGivesWayToTheLast) {
    Talk talk{Steps{}.say(rich("1\n2\n3\n4")).run(note<'a'>)};
    talk.play();
    talk.tap(actions::confirm, 2);
    talk.sim.step(5);
    ASSERT_EQ(talk.line().page, 1);
    talk.world().get<DialogueStyle>().lines = 4;
    talk.tap(actions::confirm);
    EXPECT_EQ(talk.theatre().log, "a");
}

TEST(Dialogue, ALineGoesWithItsBranchOrItsSequence) {
    Talk talk{Steps{}.race({Steps{}.say("Quick!"), Steps{}.wait_ticks(3)}).say("Too late")};
    const Entity instance = talk.play();
    talk.sim.step(3);
    EXPECT_EQ(talk.world().count<DialogueLine>(), 1);
    talk.world().destroy(instance);
    talk.sim.step();
    EXPECT_EQ(talk.world().count<DialogueLine>(), 0);
}

TEST(Dialogue, WorksWithNoSequenceAndWhileTheClockIsHeld) {
    Rulebook rules;
    rules.first_scene<Theatre>().scene<Theatre>();
    EXPECT_TRUE(mentions(error_of([&] { say(Show{rules}.world(), {}); }), "add_dialogue_box"));

    add_dialogue_box(rules);
    Talk talk{rules};
    const auto& ends = talk.sim.log<LineEnded>();
    talk.world().clock().held = true;
    say(talk.world(), {.text = rich("First")});
    const auto second = say(talk.world(), {.text = rich("Second"), .choices = {rich("A"), rich("B")}});
    talk.sim.step(20);
    talk.tap(actions::confirm);
    EXPECT_EQ(current_line(talk.world()), second);
    EXPECT_TRUE(mentions(error_of([&] { end_line(talk.world(), second, 2); }), "has 2 choices"));
    talk.sim.step(20);
    talk.click(widget_area(talk.world(), "B").value().center());
    ASSERT_EQ(ends.size(), 2);
    EXPECT_EQ(ends[1].event.choice, 1);
}

TEST(Dialogue, AGameCanHideTheBoxAndAnswerByItself) {
    Talk talk{question()};
    talk.world().pause("dialogue");
    talk.play();
    EXPECT_FALSE(widget_area(talk.world(), "Guard"));
    end_line(talk.world(), current_line(talk.world()));
    talk.sim.step();
    end_line(talk.world(), current_line(talk.world()), 1);
    EXPECT_EQ(talk.after(1), "p");
}

} // namespace reprise::test::dialogue
