#include <reprise/sprite/parent.hpp>
#include <reprise/text/typeface.hpp>

#include "render/test_scene.hpp"
#include "text/tiny_font.hpp"
#include "world/internal.hpp"

namespace reprise::test::render_text {

TEST(DrawnText, HasItsShadowAndOutlineBeneathIt) {
    TestRenderer gfx;
    const Art art = gfx.art({13, 5}, [](Canvas& canvas) {
        canvas.text("-", {0, -4}, {.color = red, .shadow = blue});
        canvas.text("-", {7, -4}, {.shadow = blue, .outline = green});
    });
    EXPECT_EQ(art, (Art{"......GGGGGG.", "RRRR..GWWWWGB", ".BBBB.GGGGGGB", ".......BBBBBB", "............."}));
}

TEST(DrawnText, FadesAsAWholeWithItsOutlineAndShadow) {
    const TempDir folder;
    TestRenderer gfx;
    const Font tiny = gfx.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    const TextStyle styles[] = {{.outline = green},
                                {.shadow = blue},
                                {.size = 16, .shadow = blue, .outline = green},
                                {.font = tiny, .size = 20, .shadow = blue, .outline = green}};
    for (TextStyle style : styles) {
        const auto picture = [&](std::uint8_t alpha) {
            style.color = {255, 0, 0, alpha};
            return gfx.picture({60, 30}, [&](Canvas& canvas) { canvas.text("ABBA", {2, 2}, style); });
        };
        Pixels expected = picture(255);
        EXPECT_GT(count_of(expected, red), 0);
        for (Color& color : expected.colors) color = color * Color{100, 100, 100};
        EXPECT_EQ(picture(100).colors, expected.colors);
    }
}

TEST(DrawnText, ATranslucentOutlineHasOneShade) {
    TestRenderer gfx;
    const auto picture = [&](Color outline) {
        return gfx.picture({40, 14}, [&](Canvas& canvas) { canvas.text("ABBA", {2, 2}, {.outline = outline}); });
    };
    EXPECT_EQ(count_of(picture({0, 255, 0, 100}), {0, 100, 0}), count_of(picture(green), green));
}

TEST(DrawnText, FadingTextKeepsItsAntiAliasedEdges) {
    const TempDir folder;
    TestRenderer gfx;
    const Font font = gfx.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    const auto covered = [&](std::uint8_t alpha) {
        const TextStyle style{.font = font, .size = 15, .color = {255, 0, 0, alpha}, .outline = green};
        return 40 * 30 -
               count_of(gfx.picture({40, 30}, [&](Canvas& canvas) { canvas.text("AB", {2, 2}, style); }), black);
    };
    EXPECT_EQ(covered(200), covered(255));
}

TEST(DrawnText, EachOfManyFadingTextsBlendsOverTheLast) {
    TestRenderer gfx;
    const Pixels picture = gfx.picture({8, 8}, [](Canvas& canvas) {
        canvas.set_blend(Blend::add);
        for (int i = 0; i < 200; ++i) canvas.text("-", {1, -4}, {.color = {255, 0, 0, 1}, .outline = green});
    });
    EXPECT_EQ(count_of(picture, {200, 0, 0}), 4);
    EXPECT_EQ(count_of(picture, {0, 200, 0}), 6 * 3 - 4);
}

TEST(DrawnText, TheBuiltInFontStaysSharpWhenEnlarged) {
    for (const Scaling scaling : {Scaling::pixels, Scaling::smooth}) {
        TestRenderer gfx({}, scaling);
        const auto ink = [&](float size) {
            return count_of(
                gfx.picture({99, 40}, [&](Canvas& canvas) { canvas.text("Ågé", {1.3f, 0.6f}, {.size = size}); }),
                white);
        };
        EXPECT_GT(ink(8), 30);
        EXPECT_EQ(ink(24), 9 * ink(8));
    }
}

TEST(DrawnText, AFontIsPaintedAtTheSizeItIsSeen) {
    const TempDir folder;
    TestRenderer gfx;
    const Font font = gfx.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    for (const int zoom : {1, 3}) {
        const Pixels picture = gfx.picture({80, 80}, [&](detail::FrameCanvas& canvas) {
            canvas.look_through({.center = {10, 10}, .zoom = static_cast<float>(zoom)});
            canvas.text("AB", {}, {.font = font, .size = 20, .color = green});
        });
        EXPECT_EQ(count_of(picture, green), 2 * 100 * zoom * zoom);
        EXPECT_EQ(count_of(picture, green) + count_of(picture, black), 80 * 80);
    }
}

TEST(DrawnText, RotatesAndScalesWithItsEntity) {
    const OffscreenContext context;
    const auto dash = [](const Transform& transform) {
        TestScene test_scene;
        test_scene.world().spawn(transform, Text{"-", {.color = red}});
        const Extent extent = extent_of(test_scene.picture(), red);
        return extent.empty() ? Rect{} : Rect::at(Vec2(extent.low), Vec2(extent.size()));
    };
    EXPECT_EQ(dash({{20, 20}}), (Rect{20, 25, 4, 1}));
    EXPECT_EQ(dash({{20, 20}, 0, {3, 2}}), (Rect{20, 30, 12, 2}));
    EXPECT_EQ(dash({{20, 20}, pi / 2, {2, 1}}), (Rect{14, 20, 1, 8}));
    EXPECT_EQ(dash({{20, 20}, 0, {0, 1}}), Rect{});
}

TEST(DrawnText, IsNotMirroredWithItsParent) {
    const OffscreenContext context;
    const auto label = [](Vec2 scale) {
        TestScene test_scene;
        const auto hero = test_scene.world().spawn(Transform{{20, 20}, 0, scale});
        test_scene.world().spawn(Parent{hero}, Transform{}, Text{"Fg"});
        test_scene.sim.step();
        return art_of(test_scene.picture());
    };
    EXPECT_EQ(label({-1, 1}), label({1, 1}));
    EXPECT_EQ(label({-2, -2}), label({2, 2}));
    EXPECT_NE(label({2, 2}), label({1, 1}));
}

TEST(DrawnText, AWideOutlineIsRoundAndAShadowFallsWhereItIsTold) {
    const TempDir folder;
    TestRenderer gfx;
    const Font font = gfx.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    const Pixels picture = gfx.picture({80, 50}, [&](Canvas& canvas) {
        // The glyph is a square from (20, 16) to (30, 26).
        canvas.text("A", {20, 10},
                    {.font = font,
                     .size = 20,
                     .shadow = blue,
                     .outline = green,
                     .outline_width = 7,
                     .shadow_offset = {30, -3}});
    });
    EXPECT_EQ(count_of(picture, white), 100);
    EXPECT_EQ(extent_of(picture, green).low, (Vec2i{13, 9}));
    EXPECT_EQ(extent_of(picture, green).size(), (Vec2i{24, 24}));
    EXPECT_EQ(picture.at(14, 10), black);
    EXPECT_EQ(picture.at(16, 12), green);
    EXPECT_EQ(extent_of(picture, blue).low, (Vec2i{43, 6}));
}

TEST(DrawnText, APixelFontsOutlineIsInItsOwnPixels) {
    TestRenderer gfx;
    const Pixels picture = gfx.picture({30, 30}, [](Canvas& canvas) {
        canvas.text("-", {10, 0}, {.size = 16, .outline = green, .outline_width = 4.4f});
    });
    EXPECT_EQ(count_of(picture, green), 16 * 10 - 8 * 2);
}

TEST(DrawnText, LettersAreEvenlySpacedAtAnyZoom) {
    const TempDir folder;
    TestRenderer gfx({}, Scaling::smooth);
    const Font font = gfx.assets.open<Typeface>(folder.write("tiny.ttf", tiny_font::file()));
    const Pixels picture = gfx.picture({60, 20}, [&](detail::FrameCanvas& canvas) {
        canvas.transformed_text("AAAAA", {{}, 0, {0.8f, 0.8f}}, {.font = font, .size = 20});
    });
    // Each square is 8 pixels wide, and 9.6 after the last.
    for (int letter = 0; letter < 5; ++letter) {
        const float left = 9.6f * letter;
        EXPECT_NEAR(picture.at(static_cast<int>(left), 9).r / 255.0f, std::floor(left) + 1 - left, 0.13f) << letter;
    }
}

TEST(DrawnText, MarkupColoursGlyphsButNotPictures) {
    TestRenderer gfx;
    const Image flag = gfx.add({"GB", "BG"});
    const Art art = gfx.art({15, 4}, [&](Canvas& canvas) {
        canvas.text(rich("-[color=red]-[img=image 1 height=2]{x}").with("x", ""), {0, -4}, {.color = yellow});
    });
    EXPECT_EQ(art, (Art{"..........GB...", "YYYY.RRRR.BG...", "...............", "..............."}));
    EXPECT_EQ(
        count_of(gfx.picture({30, 14}, [&](Canvas& canvas) { canvas.text(rich("{f}").with("f", flag), {}); }), green),
        2 * 6 * 6);
}

TEST(DrawnText, EffectsFollowTheCanvassClock) {
    TestRenderer gfx;
    const auto at = [&](const char* markup, double time) {
        return gfx.picture({20, 20}, [&](detail::FrameCanvas& canvas) {
            canvas.set_time(time);
            canvas.text(rich(markup), {5, 5});
        });
    };
    EXPECT_EQ(extent_of(at("[wave=3]-", 0), white).low, (Vec2i{5, 10}));
    EXPECT_EQ(extent_of(at("[wave=3]-", 0.25), white).low, (Vec2i{5, 7}));
    EXPECT_EQ(extent_of(at("[wave=3]-", 86400.75), white).low, (Vec2i{5, 13}));
    for (const char* markup : {"[shake=3]-", "[pulse]-", "[rainbow]-"}) {
        EXPECT_EQ(at(markup, 0.5).colors, at(markup, 0.5).colors);
        EXPECT_NE(at(markup, 0.5).colors, at(markup, 0.2).colors) << markup;
    }
}

TEST(DrawnText, AFontWithNoBoldOrItalicIsThickenedAndSlanted) {
    TestRenderer gfx;
    const auto extent = [&](const char* markup) {
        return extent_of(gfx.picture({20, 14}, [&](Canvas& canvas) { canvas.text(rich(markup), {5, 0}); }), white)
            .size();
    };
    EXPECT_EQ(extent("[b]H[/b]"), (extent("H") + Vec2i{1, 0}));
    EXPECT_EQ(extent("[i]H[/i]"), (extent("H") + Vec2i{1, 0}));
}

TEST(DrawnText, AnEntitysRichTextTurnsScalesAndTypes) {
    const OffscreenContext context;
    TestScene test_scene;
    test_scene.world().spawn(Transform{{20, 20}, pi / 2, {2, 1}},
                             Text{"unseen", {.visible_graphemes = 1}, 0, rich("[color=red]--")});
    const Pixels picture = test_scene.picture();
    EXPECT_EQ(extent_of(picture, red).low, (Vec2i{14, 20}));
    EXPECT_EQ(extent_of(picture, red).size(), (Vec2i{1, 8}));
    EXPECT_EQ(count_of(picture, white), 0);
}

TEST(DrawnText, ACanvasHasTheLanguageOfItsWorld) {
    const OffscreenContext context;
    const Assets assets;
    Simulation sim(TestWorld::rulebook([](Rulebook& book) {
                       detail::RuleIndex::set_language_rule(
                           book, {.current = [](const World&) -> std::string_view { return "ar"; }});
                       book.scene<MainScene>().draw([](const World&, Canvas& canvas) {
                           canvas.draw_to({"inset"}, {}, [&] { detail::FrameCanvas::of(canvas).set_language("de"); });
                           EXPECT_EQ(canvas.language(), "ar");
                           canvas.text("-", {}, {.color = red, .align = Align::start, .wrap_width = 30});
                       });
                   }),
                   assets, {.screen_size = {40, 12}});
    Presenter presenter(sim, {{40, 12}});
    sim.start();
    presenter.compose(1);
    EXPECT_EQ(extent_of(presenter.capture(), red).low, (Vec2i{25, 5}));
}

} // namespace reprise::test::render_text
