#include "prompts/shown.hpp"

#include "support/files.hpp"

#include <set>

namespace reprise::test::prompts {

struct Prompts : Shown {
    void relabel(Control key, std::string label) { world().get<Controls>().key_labels = {{key, std::move(label)}}; }
    std::string bytes_of(Image image) { return encode_png(world().assets().get(image)); }
    bool is_blank(Image image) { return world().assets().get(image).colors == std::vector{Color{.a = 0}}; }
};

TEST_F(Prompts, EveryControlHasAPictureOfItsOwnInEveryFamily) {
    start();
    for (const InputDevice family : {InputDevice::xbox, InputDevice::playstation, InputDevice::nintendo}) {
        use(family);
        std::set<std::string> seen;
        for (int number = 1; number < detail::control_count; ++number) {
            const auto control = static_cast<Control>(number);
            const Image picture = prompt_of(world(), control);
            EXPECT_EQ(world().assets().get(picture).height, 13) << label_of(control);
            EXPECT_TRUE(seen.insert(bytes_of(picture)).second) << label_of(control);
        }
    }
}

TEST_F(Prompts, AnActionShowsTheButtonOfEachPlayersOwnDevice) {
    start();
    EXPECT_EQ(prompt_of(world(), jump), prompt_of(world(), Control::w));
    std::set<Image> seen;
    for (const InputDevice family : {InputDevice::xbox, InputDevice::playstation, InputDevice::nintendo}) {
        use(family, 1);
        EXPECT_EQ(prompt_of(world(), jump, 1), prompt_of(world(), Control::pad_a, 1));
        seen.insert(prompt_of(world(), jump, 1));
    }
    EXPECT_EQ(seen.size(), 3U);
    EXPECT_EQ(prompt_of(world(), jump), prompt_of(world(), Control::w));
}

TEST_F(Prompts, AVectorShowsItsWholeStick) {
    start();
    use(InputDevice::xbox);
    EXPECT_FALSE(is_blank(prompt_of(world(), aim)));
    EXPECT_NE(prompt_of(world(), aim), prompt_of(world(), Control::right_stick_left));
}

TEST_F(Prompts, AKeyCapHasTheLayoutsLabelUnlessTheFontLacksIt) {
    start();
    const Image w = prompt_of(world(), Control::w), z = prompt_of(world(), Control::z);
    relabel(Control::w, "Z");
    EXPECT_EQ(prompt_of(world(), jump), z);
    relabel(Control::w, "É");
    EXPECT_NE(bytes_of(prompt_of(world(), jump)), bytes_of(prompt_of(world(), Control::e)));
    for (const char* label : {"Ц", "\xFF", "far too long"}) {
        relabel(Control::w, label);
        EXPECT_EQ(prompt_of(world(), jump), w) << label;
    }
}

TEST_F(Prompts, ByTouchItIsTheOnScreenControlOrAFingerOrBlank) {
    const Image icon{asset_id("icon.png")};
    game.scene<Field>().state(TouchControls{
        .sticks = {{}}, .buttons = {{.action = jump, .icon = icon}, {.action = actions::pause, .label = "Pause it"}}});
    start();
    use(InputDevice::touch);
    EXPECT_EQ(prompt_of(world(), jump), icon);
    for (const Action action : {actions::pause, actions::left, actions::click})
        EXPECT_FALSE(is_blank(prompt_of(world(), action))) << action.name.view();
    EXPECT_TRUE(is_blank(prompt_of(world(), actions::cancel)));

    world().push(Break{});
    sim->step();
    EXPECT_EQ(prompt_of(world(), jump), icon);
}

TEST_F(Prompts, AnUnknownActionAndAnUnknownImageAreStillErrors) {
    start();
    EXPECT_THROW(prompt_of(world(), Action{"jmup"}), Error);
    EXPECT_THROW(world().assets().get(Image{asset_id("gone.png")}), Error);
    const auto garbled = static_cast<std::uint64_t>(prompt_of(world(), jump).id) | 0xFF00;
    EXPECT_THROW(world().assets().get(Image{AssetId{garbled}}), Error);
}

TEST_F(Prompts, ASaveShowsThemInAnotherRunAndDrawingChangesNoSaveOrDump) {
    game.scene<Field>()
        .ui([](World& world, Ui& ui) { ui.button("Jump", {.icon = prompt_of(world, jump)}); })
        .draw([](const World& world, Canvas& canvas) { canvas.image(prompt_of(world, actions::pause), {99, 99}); });
    start();
    use(InputDevice::playstation);
    const TempDir folder;
    sim->save(folder / "before");
    const std::string dump = sim->dump();
    const Pixels shown = screenshot(*sim);
    sim->save(folder / "after");
    EXPECT_EQ(read_text(folder / "after"), read_text(folder / "before"));
    EXPECT_EQ(sim->dump(), dump);

    Simulation other{game};
    EXPECT_TRUE(other.load(folder / "after").empty());
    EXPECT_EQ(other.hash(), sim->hash());
    EXPECT_TRUE(screenshot(other).colors == shown.colors);
}

TEST_F(Prompts, TextIsAlignedAndWrappedWithItsPictures) {
    TextStyle style{.align = Align::right};
    game.scene<Field>().draw([&](const World& world, Canvas& canvas) {
        draw_prompt_text(world, canvas, "Hold it, and {cancel} then {jump}", {200, 50}, style);
    });
    start();
    const Rect line = painted();
    EXPECT_EQ(line.right(), 199) << "a picture has a gap after it, as a letter does";
    EXPECT_EQ(line.y, 50);
    EXPECT_EQ(line.height, 13);

    style.wrap_width = 70;
    EXPECT_LE(painted().width, 70);
    EXPECT_EQ(painted().bottom(), 50 + 11 + 13);
}

TEST_F(Prompts, TextLooksAsRichTextDoesAndHasNoMarkupOfItsOwn) {
    const TextStyle style{.size = 16, .visible_graphemes = 20};
    std::optional<RichText> expected;
    game.scene<Field>().draw([&](const World& world, Canvas& canvas) {
        if (expected) return canvas.text(*expected, {10, 50}, style);
        draw_prompt_text(world, canvas, "{aim} [wave]{{x}} {jump} {aim} and so on", {10, 50}, style);
    });
    start();
    const Pixels shown = screenshot(*sim);
    expected = with_prompts(world(), rich("{text} {jump} and so on").with("text", "[wave]{{x}}"));
    EXPECT_TRUE(screenshot(*sim).colors == shown.colors);
    EXPECT_EQ(painted().height, 26);
}

TEST_F(Prompts, ALabelShowsPicturesBetweenItsWordsAndOtherBracesAsText) {
    game.scene<Field>().ui([](World& world, Ui& ui) {
        ui.panel([&] {
            prompt_label(world, ui, "Press {jump} to {fly} {");
            prompt_label(world, ui, "Press {aim} to aim");
        });
    });
    start();
    const auto cap = static_cast<float>(world().assets().get(prompt_of(world(), jump)).width);
    const char* words = "Press  to {fly} {";
    EXPECT_EQ(widget_area(world(), words).value().size(), (Vec2{measure_text(world(), words).x + cap + 1, 13}));
    EXPECT_TRUE(widget_area(world(), "Press to aim"));
}

} // namespace reprise::test::prompts
