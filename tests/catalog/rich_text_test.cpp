#include "catalog/helpers.hpp"
#include "support/allocations.hpp"

#include <fmt/format.h>

namespace reprise::test::catalog {

struct Ware {
    RichText title{};
    std::vector<RichText> lines{};
};

TEST(RichText, ValuesFillTheirPlaces) {
    Translated game{{}};
    const auto say = [&](const RichText& text) { return game.say("", text); };
    EXPECT_EQ(say(rich("{a} {b} {c} {d} {a}").with("a", "x").with("b", -7).with("c", 'c').with("d", UINT64_MAX)),
              "x -7 c 18446744073709551615 x");
    EXPECT_EQ(say(rich("{a} {b} {c} {d}").with("a", 2.f).with("b", 0.126).with("c", -0.001).with("d", 2.5, 2)),
              "2 0.13 0 2.50");
    EXPECT_EQ(say(rich("{a}").with("a", 1).with("a", "again")), "again");
    EXPECT_EQ(say(rich("{{a}} {b} { } {").with("a", 1)), "{a} {b} { } {");
    EXPECT_EQ(say(coins(1)) + ", " + say(coins(0)) + ", " + say(coins(-1)), "1 coin, 0 coins, -1 coin");
    EXPECT_THAT(error_of([] { rich("{a}").with("{a}", 1); }), HasSubstr("is not a name"));
}

TEST(RichText, AValueIsNeverMarkupOrAPattern) {
    Translated game{{{"de.po", po_entry("Ada", "Falsch")}}};
    for (const std::string name : {"[color=#f00]x[/color]", "{other}", "wave", "a\x1f$other=1:b", "[", "]", "Ada"}) {
        EXPECT_EQ(game.say("de", tr("[wave]{who}[/wave] [{who}] {other}").with("who", name).with("other", 1)),
                  fmt::format("{0} [{0}] 1", name));
    }
    EXPECT_EQ(game.say("de", rich("Ada")), "Ada");
}

TEST(RichText, NestedTextsAreTranslatedAndKeepTheirMarkup) {
    Translated game{
        {{"de.po", po_entry("You have {item}", "Du hast {item}") + po_entry("a key", "[wave]einen Schlüssel[/wave]")}}};
    const RichText text = tr("You have {item}").with("item", tr("a key"));
    EXPECT_EQ(detail::resolve(game.assets, "de", text), "Du hast [wave]einen Schlüssel[/wave]");
    EXPECT_THAT(detail::resolve(game.assets, "de", rich("{x}").with("x", Image{AssetId{0xabc}})),
                HasSubstr("[img=#0000000000000abc]"));
    std::string name = "> ";
    detail::append_untranslated(name, rich("[wave]{a}[/wave] {b}").with("a", text).with("b", "[x]"));
    EXPECT_EQ(name, "> You have a key [x]");
}

TEST(RichText, NestingIsBounded) {
    Translated game{{}};
    RichText text = rich("x");
    for (int i = 0; i < 8; ++i) text = rich("{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}").with("a", text);
    EXPECT_LT(game.say("", text).size(), 10'000u);
    text = rich("deep");
    for (int i = 0; i < 100; ++i) text = rich("({a})").with("a", text);
    EXPECT_EQ(game.say("", text), "((((((((()))))))))");
}

TEST(RichText, IsStateThatSurvivesJsonAndDamage) {
    Translated game{
        {{"de.po", po_entry("rusty key", "rostiger Schlüssel")}, {"ware.json", R"({"title": "rusty key"})"}}};
    EXPECT_EQ(game.say("de", game.assets.data<Ware>({asset_id("ware.json")}).title), "rostiger Schlüssel");

    const Ware ware{coins(3).with("long", std::string(500, 'x')), {rich("{a}").with("a", tr("b", "c"))}};
    const Ware read = from_json<Ware>(to_json(ware));
    EXPECT_EQ(read.title, ware.title);
    EXPECT_EQ(read.lines, ware.lines);
    EXPECT_NE(stable_hash(coins(3)), stable_hash(coins(4)));
    for (const std::string damaged :
         {R"("{a}\u001f")", R"("{a}\u001f$a=99999999999999999999999:x")", R"("{a}\u001f$a=5:x")"})
        EXPECT_EQ(game.say("de", from_json<RichText>(damaged)), "{a}");
}

TEST(RichText, MakingAndResolvingOneAllocatesNothing) {
    Translated game{{{"de.csv", "source,plural,de\n[wave]{who}[/wave] has {what},,[wave]{who}[/wave] hat {what}\n"
                                "{n} coin,{n} coins,{n} Münze | {n} Münzen\n"}}};
    const World& world = game.in("de-AT");
    std::string markup, name;
    const auto tick = [&] {
        const RichText text = tr("[wave]{who}[/wave] has {what}").with("who", "Ada Lovelace").with("what", coins(12));
        markup.clear();
        name.clear();
        detail::resolve(game.assets, language(world), text, markup);
        detail::append_untranslated(name, text);
        languages(world);
    };
    tick();
    EXPECT_EQ(allocations_in(tick), 0);
    EXPECT_THAT(markup, HasSubstr("hat 12 Münzen"));
}

} // namespace reprise::test::catalog
