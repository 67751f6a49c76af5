#include <reprise/core/json.hpp>
#include <reprise/sim/monkey.hpp>
#include <reprise/sim/script.hpp>

#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::scripts {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Action steer{"steer"}, aim{"aim"};

struct Arena {
    int presses = 0;
    std::string motto{};
};

Rulebook make_rules() {
    Rulebook rules;
    rules.action(steer, ActionKind::axis).action(aim, ActionKind::vector).first_scene<Arena>();
    rules.scene<Arena>().on([](World& world, const ActionPressed&) { ++world.get<Arena>().presses; });
    return rules;
}

Script parse(std::string_view text) { return parse_script(text, "test.txt", make_rules()); }

constexpr std::string_view every_kind_of_line = R"(seed 18446744073709551615
flag map my maps/cave.tmx  # the rest of the line
flag god
ignore quit
ignore services
state reprise::test::scripts::Arena {"presses": 2}
3 join player 1
3 pointer 10.5 -2
3 scroll 0 1
3 press left player 1
3 set steer -0.25
3 set aim 0.6 -0.8 player 7
3 text "a \"#\" é\b"
4 leave
4 state reprise::test::scripts::Arena entity 5 6 {"motto": "#1"}
4 quit
5 text "hi" player 2
5 pointer 1 2 player 2
5 scroll 0 -1 player 2
5 device PlayStation player 1
5 edit select_all
5 compose "ね"
5 touch 9 3.5 4
5 lift 0
5 motion -7 8
5 focus lost
5 focus gained
5 close
9 wait
)";

TEST(Script, ReadsEveryKindOfLine) {
    const Script script = parse(every_kind_of_line);
    EXPECT_EQ(script.seed, UINT64_MAX);
    EXPECT_THAT(script.flags, ElementsAre(GameFlag{"map", "my maps/cave.tmx"}, GameFlag{"god", "true"}));
    const std::string arena = "reprise::test::scripts::Arena";
    EXPECT_THAT(script.injections, ElementsAre(Injection{Injection::Kind::state, arena, R"({"presses": 2})"}));
    const InputFrame third{.actions = {{actions::left, {1, 0}, 1}, {steer, {-0.25f, 0}}, {aim, {0.6f, -0.8f}, 7}},
                           .pointer = Vec2{10.5f, -2},
                           .scroll = {0, 1},
                           .text = "a \"#\" é\b",
                           .devices = {{1, true}}};
    const InputFrame fourth{.devices = {{0, false}},
                            .injections = {{Injection::Kind::state, arena, R"({"motto": "#1"})", {5, 6}},
                                           {.type = "reprise::QuitRequested"}}};
    const InputFrame fifth{.players = {{.edits = {TextEdit::select_all}, .composition = "ね"},
                                       {.player = 1, .device = InputDevice::playstation},
                                       {.player = 2, .pointer = Vec2{1, 2}, .scroll = {0, -1}, .text = "hi"}},
                           .touches = {{9, Vec2{3.5f, 4}}, {0}},
                           .motion = {-7, 8},
                           .window = {WindowChange::focus_lost, WindowChange::focus_gained, WindowChange::close}};
    EXPECT_EQ(script.frames, (std::map<Tick, InputFrame>{{3, third}, {4, fourth}, {5, fifth}, {9, {}}}));
    EXPECT_TRUE(script.ignores_quit && script.ignores_services);
    EXPECT_EQ(parse(format_script(script)), script);
}

TEST(Script, ATapHoldsForOneTickAndTapsCanFollowEachOther) {
    Simulation sim{make_rules()};
    const Script script = parse("6 tap up\n5 tap up\n");
    script.play(sim, 7);
    EXPECT_TRUE(sim.world().input().held(actions::up));
    script.play(sim);
    EXPECT_EQ(sim.tick(), 8u);
    EXPECT_FALSE(sim.world().input().held(actions::up));
    EXPECT_EQ(sim.world().get<Arena>().presses, 2);
    EXPECT_EQ(format_script(script), "5 tap up\n6 tap up\n");
}

TEST(Script, ReadsTheSameAsPeopleAndEditorsWriteIt) {
    const Script clean = parse("1 press left\n20 release left\n");
    for (const char* variant :
         {"\xEF\xBB\xBF# walk\r\n1 press left\r\n\r\n20 release left", "1 press left\r20 release left\r",
          "  1\tPRESS   Left# go\n \n020 Release \"left\"  \n", "20 release left\n+1 press left"}) {
        EXPECT_EQ(parse(variant), clean) << variant;
    }
}

TEST(Script, AFaultNamesTheLineAndTheCause) {
    const std::pair<std::string, const char*> cases[] = {
        {"\r\n\r\n1 tap lfet", R"(test.txt:3: no action named "lfet"; the nearest is "left")"},
        {"1 pres left", R"(test.txt:1: no command named "pres"; the nearest is "press")"},
        {"1\xC2\xA0tap up", "the line has a no-break space"},
        {"press left", "a line starts with a tick"},
        {"-1 tap up", "expected a tick"},
        {"1.5 tap up", "expected a tick"},
        {"99999999999999999999 tap up", "expected a tick"},
        {"1", "expected press, release or tap, but the line ends"},
        {"1 tap", "expected an action, but the line ends"},
        {"1 tap up down", "unexpected \"down\""},
        {"1 tap up player 8", "expected a player (a whole number from 0 to 7)"},
        {"1 set steer 0,5", "found \"0,5\""},
        {"1 set steer 2", "the value 2 is outside -1 to 1"},
        {"1 touch 10 0 0", "expected a finger (a whole number from 0 to 9)"},
        {"1 device wii", R"(no device named "wii"; there are: keyboard, touch, xbox)"},
        {"1 focus", R"(expected "focus lost" or "focus gained")"},
        {"1 pointer nan 0", "expected x"},
        {"1 text \"open", "test.txt:1: text in quotes"},
        {"1 event QuitRequsted", "QuitRequested"},
        {"1 event TextTyped {\"txt\": \"\"}", "has no field \"txt\""},
        {"seed 1\nseed 2", "test.txt:2: the seed is given twice"},
        {std::string{"1\0 \0t\0", 6}, "save the script as UTF-8"},
    };
    for (const auto& one : cases) EXPECT_THAT(error_of([&] { parse(one.first); }), HasSubstr(one.second));
}

TEST(Script, WritesAUsersTextSoThatItComesBackAsText) {
    for (const std::string text : {"", " a b ", "\"", "\\", "# x", "\n9 quit\r", "é\x1b", "{\"a\"", "player"}) {
        Script script{.flags = {{"name", text}}};
        script.frames[1].text = text;
        script.frames[1].injections = {{.type = "TextTyped", .json = to_json(TextTyped{text})}};
        EXPECT_TRUE(parse(format_script(script)) == script) << format_script(script);
    }
}

/// The monkey's input for two players over some ticks, played on `sim`.
Script monkey_script(Simulation& sim, Tick until) {
    Script script;
    while (sim.tick() < until) {
        add_monkey_input(sim, sim.next_input(), 2);
        if (!sim.next_input().empty()) script.frames[sim.tick()] = sim.next_input();
        sim.step();
    }
    return script;
}

TEST(Monkey, GivesEveryKindOfInputAndItsRunCanBeWrittenAsAScript) {
    Simulation sim{make_rules()}, again{make_rules()};
    const Script script = monkey_script(sim, 20000);
    const std::string text = format_script(script);
    for (const char* line : {"press pause\n", "press click player 1",
                             "release up\n",  "set steer -",
                             "set aim",       "pointer",
                             "scroll",        "text",
                             "join",          "leave",
                             "touch 2",       "lift",
                             "motion",        "edit",
                             "compose",       "device",
                             "\" player 1",   "focus lost",
                             "ClipboardRead", "close"}) {
        EXPECT_NE(text.find(line), std::string::npos) << line;
    }
    const Script read_back = parse(text);
    EXPECT_TRUE(read_back == script);
    read_back.play(again, 20000);
    EXPECT_EQ(again.hash(), sim.hash());
}

TEST(Monkey, DependsOnTheSeedAndTheTickAlone) {
    Simulation played{make_rules(), {.seed = 3}}, idle{make_rules(), {.seed = 3}}, other{make_rules(), {.seed = 4}};
    monkey_script(played, 100);
    idle.step(100);
    other.step(100);
    const Script later = monkey_script(played, 200);
    EXPECT_TRUE(monkey_script(idle, 200) == later);
    EXPECT_FALSE(monkey_script(other, 200) == later);
}

} // namespace reprise::test::scripts
