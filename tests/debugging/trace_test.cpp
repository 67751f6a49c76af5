#include "cliffs/drawn_map.hpp"
#include "debugging/helpers.hpp"

namespace reprise::test::debugging {

// #4 is delayed, #7 names a cause that is delivered after it, and #6 was cancelled.
constexpr std::string_view fight =
    R"({"id":1,"tick":0,"type":"GameStarted","cause":null,"source":"a.cpp:1","heard":1,"fields":{}}
{"id":2,"tick":0,"type":"SceneEntered","cause":1,"source":"a.cpp:2","heard":1,"fields":{"scene":"Arena"}}
{"id":3,"tick":5,"type":"ContactBegan","cause":null,"source":"p.cpp:3","to":{"index":4,"generation":1},"from":{"index":7,"generation":2},"heard":1,"fields":{}}
{"id":5,"tick":5,"type":"Spawned","cause":null,"source":"waves.cpp:9","heard":0,"fields":{"all":[{"index":7,"generation":3}]}}
{"id":7,"tick":5,"type":"Warned","cause":4,"source":"b.cpp:5","heard":0,"fields":{"text":"{\"index\":4,\"generation\":1}"}}
{"id":4,"tick":21,"type":"Hurt","cause":3,"source":"b.cpp:4","heard":2,"fields":{"by":{"index":7,"generation":2},"amount":-1.5e3}}
{"id":8,"tick":21,"type":"Hurt","cause":4,"source":"b.cpp:4","heard":0,"fields":{"by":{"index":0,"generation":0},"amount":2}}
{"id":9,"tick":22,"type":"Lost","cause":6,"source":null,"heard":1,"fields":{}}
)";

struct Trace : testing::Test {
    Outcome ask(const std::string& command, std::vector<std::string> more = {}, std::string_view text = fight) const {
        more.insert(more.begin(), {"trace", command, folder.write("trace", text)});
        return run_reprise(std::move(more));
    }

    /// The ids that lines of output start with.
    static std::vector<int> ids_in(const Outcome& outcome) {
        EXPECT_EQ(outcome.status, 0) << outcome;
        std::vector<int> ids;
        for (const std::string& line : lines_of(outcome.out)) {
            if (line.starts_with('#')) ids.push_back(std::stoi(line.substr(1)));
        }
        return ids;
    }

    TempDir folder;
};

TEST_F(Trace, WhyShowsEachStepWithItsTickFieldsAndLine) {
    EXPECT_EQ(ask("why", {"8"}).out, "#8      tick 21    Hurt {by: none, amount: 2}  b.cpp:4\n"
                                     "#4      tick 21    Hurt {by: @7:2, amount: -1.5e3}  b.cpp:4\n"
                                     "#3      tick 5     ContactBegan to @4:1 from @7:2  p.cpp:3\n"
                                     "The root is a contact.\n");
    EXPECT_THAT(ids_in(ask("why", {"#7"})), ElementsAre(7, 4, 3));
}

TEST_F(Trace, WhyNamesTheRoot) {
    EXPECT_EQ(ask("why", {"2"}).last_line(), "The root is the start of the scene Arena.");
    EXPECT_EQ(ask("why", {"5"}).last_line(), "The root is a system, at waves.cpp:9.");
    EXPECT_THAT(ask("why", {"9"}).last_line(), StartsWith("The chain goes on to #6, which is not in the trace"));
    EXPECT_EQ(ask("why", {"1"}, R"({"id":1,"tick":0,"type":"Tick","cause":null,"source":"main.cpp:7"})").last_line(),
              "The root is the code at main.cpp:7.");
}

TEST_F(Trace, WhyLeadsFromAFallInCliffsBackToTheKeyPress) {
    const std::string trace = folder / "run.jsonl";
    const Outcome played =
        run({program("cliffs"), "--headless", "--ticks", "99", "--map", drawn_map(folder, {"S.F", "..#", "..."}),
             "--script", folder.write("script", "3 press right\n30 release right\n90 quit"), "--trace", trace});
    ASSERT_EQ(played.status, 0) << played;
    const auto why = [&](const std::string& type) {
        const std::vector<int> found = ids_in(run_reprise({"trace", "list", trace, "--type", type}));
        return lines_of(run_reprise({"trace", "why", trace, std::to_string(found.at(0))}).out);
    };
    EXPECT_THAT(why("FallEnded"),
                ElementsAre(ContainsRegex(R"(FallEnded \{x: 2, y: 2\} to @.*  games/cliffs/falling.cpp:[0-9]+$)"),
                            ContainsRegex("tick 35 +FallRequested .*  games/cliffs/terrain.cpp:[0-9]+$"),
                            ContainsRegex("tick 35 +MoveEnded .*x: 2, y: 0"), ContainsRegex("tick 19 +MoveRequested"),
                            ContainsRegex("tick 3 +ActionPressed"),
                            "The root is a key press, of the action \"right\"."));
    EXPECT_EQ(why("SceneEntered").back(), "The root is the start of the scene Play.");
    EXPECT_THAT(why("QuitRequested").back(), HasSubstr("from outside the game"));
}

TEST_F(Trace, EffectsAreAllThatFollowedAndNothingElse) {
    const Outcome outcome = ask("effects", {"3"});
    EXPECT_THAT(ids_in(outcome), ElementsAre(3, 7, 4, 8));
    EXPECT_THAT(outcome.out, HasSubstr("#8      tick 21        Hurt {by: none, amount: 2}  b.cpp:4  <- #4\n"));
    EXPECT_EQ(outcome.last_line(), "3 events followed from #3.");
    EXPECT_EQ(ask("effects", {"5"}).last_line(), "0 events followed from #5.");
}

TEST_F(Trace, ListFiltersByTypeEntityAndTicks) {
    EXPECT_THAT(ids_in(ask("list")), ElementsAre(1, 2, 3, 5, 7, 4, 8, 9));
    EXPECT_THAT(ids_in(ask("list", {"--type", "hurt, Lost"})), ElementsAre(4, 8, 9));
    EXPECT_THAT(ids_in(ask("list", {"--entity", "7"})), ElementsAre(3, 5, 4));
    EXPECT_THAT(ids_in(ask("list", {"--entity", "@7:2"})), ElementsAre(3, 4));
    EXPECT_THAT(ids_in(ask("list", {"--entity", "4"})), ElementsAre(3));
    EXPECT_THAT(ids_in(ask("list", {"--entity", "0"})), IsEmpty());
    EXPECT_THAT(ids_in(ask("list", {"--from", "5", "--to", "21", "--type", "Spawned,Hurt"})), ElementsAre(5, 4, 8));
    EXPECT_THAT(ask("list", {"--type", "Hrut"}).err,
                HasSubstr(R"(no event of the type "Hrut"; the nearest is "Hurt")"));
}

TEST_F(Trace, StatsCountByTypeAndListWhatNobodyHeard) {
    EXPECT_EQ(ask("stats", {"--from", "6"}).out,
              "3 events, from tick 21 to 22:\n         2  Hurt\n         1  Lost\n\n"
              "Heard by nobody:\n         1  Hurt (of 2); the first is #8  b.cpp:4\n");
    EXPECT_EQ(ask("stats", {}, "").out, "No events.\n");
    EXPECT_THAT(ask("stats", {}, R"({"id":1,"tick":0,"type":"A"})").out, HasSubstr("does not say who heard"));
}

TEST_F(Trace, TheGraphHasAnArrowForEachPairOfTypesAndKeepsNamesAsText) {
    std::vector<std::string> arrows = lines_of(ask("graph").out);
    std::erase_if(arrows, [](const std::string& line) { return line.find("->") == std::string::npos; });
    EXPECT_THAT(arrows, ElementsAre(R"(  "GameStarted" -> "SceneEntered" [label="1"];)",
                                    R"(  "ContactBegan" -> "Hurt" [label="1"];)",
                                    R"(  "Hurt" -> "Warned" [label="1"];)", R"(  "Hurt" -> "Hurt" [label="1"];)"));
    EXPECT_THAT(ask("graph", {}, R"({"id":1,"tick":0,"type":"a\"];\n\\N&"})").out,
                HasSubstr(R"([label="a\"]; \\N&amp;\n1")"));
}

TEST_F(Trace, ExportHasASliceForEachEventAndAFlowFromItsCause) {
    ASSERT_EQ(ask("export", {"-o", folder / "out.json", "--type", "ContactBegan,Hurt"}).status, 0);
    EXPECT_THAT(
        lines_of(read_text(folder / "out.json")),
        ElementsAre(
            StartsWith(R"({"traceEvents":[)"),
            HasSubstr(R"("tid":4,"name":"thread_name","args":{"name":"ContactBegan"})"),
            HasSubstr(R"("ph":"X","cat":"event","pid":1,"tid":4,"ts":5000.000,"dur":450.000,"name":"ContactBegan")"),
            HasSubstr(R"("tid":7,"name":"thread_name")"), HasSubstr(R"("tid":7,"ts":21000.000,"dur")"),
            R"({"ph":"s","cat":"event","pid":1,"tid":4,"ts":5000.000,"name":"cause","id":4},)",
            R"({"ph":"f","bp":"e","cat":"event","pid":1,"tid":7,"ts":21000.000,"name":"cause","id":4},)",
            HasSubstr(R"("ts":21500.000,"dur")"), HasSubstr(R"("ts":21000.000,"name":"cause","id":8)"),
            EndsWith(R"("ts":21500.000,"name":"cause","id":8})"), "]}"));
}

TEST_F(Trace, ReadsTheSameAsEditorsAndOtherToolsWriteIt) {
    const std::string plain = ask("why", {"2"}, R"({"id":1,"tick":0,"type":"é","cause":null}
{"id":2,"tick":0,"type":"B","cause":1,"fields":{"x":[1,2]}})")
                                  .out;
    EXPECT_THAT(plain, HasSubstr("B {x: [1, 2]}"));
    EXPECT_EQ(ask("why", {"2"},
                  "\xEF\xBB\xBF{ \"type\": \"\\u00e9\", \"tick\": 0, \"id\": 1 }\r\n\r\n"
                  "\t{\"cause\" : 1, \"fields\": { \"x\": [ 1 , 2 ] }, \"id\": 2, \"more\": {}, \"tick\": 0, \"type\": "
                  "\"B\"}\r\n")
                  .out,
              plain);
}

TEST_F(Trace, BytesThatAreNotUtf8AreShownAsQuestionMarks) {
    EXPECT_THAT(ask("list", {}, "{\"id\":1,\"tick\":0,\"type\":\"A\",\"fields\":{\"name\":\"caf\xE9\"}}\n").out,
                HasSubstr("A {name: \"caf?\"}"));
}

TEST_F(Trace, HalfALastLineIsAWarning) {
    const Outcome outcome = ask("list", {}, fight.substr(0, fight.size() - 9));
    EXPECT_EQ(ids_in(outcome).size(), 7u);
    EXPECT_THAT(outcome.err, HasSubstr("trace:8: the last line is cut short"));
}

TEST_F(Trace, BadInputGivesStatusTwoWithThePlaceAndTheCause) {
    const std::string first = "{\"id\":1,\"tick\":0,\"type\":\"A\"}\n";
    const std::pair<Outcome, std::string> cases[] = {
        {ask("why", {"6"}), "has no event #6"},
        {ask("effects", {"18446744073709551615"}), "has no event #18446744073709551615"},
        {ask("why", {"x"}), "\"x\" is not a whole number"},
        {ask("list", {"--from", "2", "--to", "1"}), "--from 2 is later than --to 1"},
        {ask("list", {"-o", folder / "trace"}), "that is the trace itself"},
        {ask("list", {"-o", "/dev/full"}), "/dev/full: cannot write it: No space"},
        {ask("list", {}, "1 tap jump"), "trace:1: this is not a trace"},
        {ask("list", {}, first + "{\"id\":2,\"tick\":0,\"type\":\"A\"}}\n"),
         "trace:2: column 29: not valid JSON: unexpected '}'"},
        {ask("list", {}, first + "{\"id\":2,\"type\":\"A\"}\n"), "trace:2: an event needs"},
        {ask("list", {}, first + "{\"id\":-2}\n"), "\"id\" must be a whole number"},
        {ask("list", {}, first + std::string(9999, '[') + "\n"), "nested more than 256 deep"},
        {ask("why", {"1"}, first + "{\"id\":2,\"tick\":0,\"type\":\"A\",\"cause\":2}\n"), "#2 cannot be caused by #2"},
        {ask("why", {"1"}, first + first), "trace:2: #1 appears twice"},
        {run_reprise({"trace", "stats", folder / "none"}), "none: cannot read it: No such file"},
        {run_reprise({"trace", "stats", folder.path()}), "cannot read it: Is a directory"},
        {run_reprise({"trace", "stats", "/dev/zero"}), "the line is longer than 16 MB"},
    };
    for (const auto& [outcome, cause] : cases) {
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST_F(Trace, IdsBeyondWhatMemoryHoldsAreStillFound) {
    // One chain over 100 million ids. Its index would fill 80 MB, and the command is given 48 in all.
    constexpr int count = 20'000, stride = 5003;
    std::string text;
    for (int i = 1; i <= count; ++i) {
        text += R"({"tick":0,"type":"A","id":)" + std::to_string(i * stride) +
                ",\"cause\":" + std::to_string((i - 1) * stride) + "}\n";
    }
    const std::string trace = folder.write("long", text);
    const auto ask_within_limit = [&](const std::string& command, int id) {
#ifdef REPRISE_SANITIZED
        return run_reprise({"trace", command, trace, std::to_string(id)});
#else
        return run({"prlimit", "--data=48000000", program("reprise"), "trace", command, trace, std::to_string(id)});
#endif
    };
    const std::vector<int> chain = ids_in(ask_within_limit("why", count * stride));
    ASSERT_EQ(chain.size(), std::size_t{count});
    EXPECT_EQ(chain.back(), stride);
    EXPECT_THAT(ask_within_limit("effects", 2 * stride).last_line(), StartsWith(std::to_string(count - 2) + " events"));
}

} // namespace reprise::test::debugging
