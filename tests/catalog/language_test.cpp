#include "catalog/helpers.hpp"
#include "support/desktop.hpp"

#include <reprise/sim/script.hpp>

namespace reprise::test::catalog {

TEST(Language, EachTextFallsBackToTheParentAndThenTheSource) {
    Translated game{{{"pt_BR.po", po_entry("bus", "ônibus")},
                     {"pt.po", po_entry("bus", "autocarro") + po_entry("dog", "cão")},
                     {"pt_PT.po", po_entry("cat", "gato")},
                     {"en.po", po_entry("menu.greet", "Hi, {who}")}}};
    const auto all = [&](const std::string& tag) {
        return game.say(tag, tr("bus")) + " " + game.say(tag, tr("dog")) + " " + game.say(tag, tr("cat")) + " " +
               game.say(tag, tr("menu.greet").with("who", "Ada"));
    };
    EXPECT_EQ(all("pt-BR"), "ônibus cão cat Hi, Ada");
    EXPECT_EQ(all("pt-AO"), "autocarro cão cat Hi, Ada");
    EXPECT_EQ(all("ko"), "bus dog cat Hi, Ada");
    EXPECT_EQ(game.say("pt", rich("{x}").with("x", -1.5)), "-1,5");
}

TEST(Language, IsTheNearestThatTheGameHas) {
    Translated game{{{"t.csv", "source,pt-BR,zh-CN,zh-Hant,no,ar,en\n"}}, {.language = "de"}};
    const std::pair<const char*, const char*> cases[] = {
        {"", "de"},      {"pt", "pt-BR"},      {"pt_PT.UTF-8", "pt-BR"},
        {"zh", "zh-CN"}, {"zh-HK", "zh-Hant"}, {"zh-Hans-SG", "zh-CN"},
        {"nb-NO", "no"}, {"AR-eg", "ar"},      {"en-US-u-nu-latn", "en"},
        {"he", "de"},    {"../x", "de"}};
    for (const auto& [wanted, found] : cases) EXPECT_EQ(language(game.in(wanted)), found) << wanted;
    EXPECT_EQ(languages(game.in("")).front().name, "Deutsch");
    for (const char* tag : {"ar", "he-IL", "fa_IR", "az-Arab"}) EXPECT_TRUE(is_right_to_left(tag)) << tag;
    for (const char* tag : {"", "en", "arn", "ar-Latn"}) EXPECT_FALSE(is_right_to_left(tag)) << tag;
    EXPECT_THAT(error_of([] { const Game bad{{.language = "English"}}; }), HasSubstr("GameOptions::language"));
}

TEST(Language, AWrongTranslationIsPassedOver) {
    for (const char* wrong : {"Hallo {wer}", "Hallo", "Hallo {who", "Hallo { who }", "Hallo {who} {0}", "Hallo {who}}",
                              "[wave]Hallo {who}", "[color=nope]{who}[/color]", "[wave Hallo [[{who}"}) {
        Translated game{{{"de_AT.po", po_entry("Hi {who}", wrong)}, {"de.po", po_entry("Hi {who}", "{who}, {who}!")}}};
        EXPECT_EQ(game.say("de-AT", tr("Hi {who}").with("who", "Ada")), "Ada, Ada!") << wrong;
    }
}

TEST(Language, CatalogsReloadAndABrokenOneCountsOnceItIsFixed) {
    Translated game{{{"de.po", "msgid"}, {"t.csv", "source,fr\nYes,Oui\n"}}};
    EXPECT_EQ(game.say("de", tr("Yes")) + game.say("fr", tr("Yes")), "YesOui");
    game.folder.write("de.po", po_entry("Yes", "Ja"));
    game.folder.write("t.csv", "source,fr,it\nYes,Ouais,Sì\n");
    game.assets.reload_changed();
    EXPECT_EQ(game.say("de", tr("Yes")) + game.say("fr", tr("Yes")) + game.say("it", tr("Yes")), "JaOuaisSì");

    game.folder.write("de.po", "broken again");
    game.assets.reload_changed();
    EXPECT_EQ(game.say("de", tr("Yes")), "Ja");
    game.assets.release();
    game.assets.update();
    EXPECT_EQ(game.say("fr", tr("Yes")), "Ouais");
}

TEST(Language, ALoadKeepsThePlayersAndTheEnginesMessagesFollowIt) {
    Translated game{
        {{"de.po",
          po_entry("Nothing is saved there.", "Dort liegt nichts.", "reprise") +
              po_entry("Left Ctrl", "Strg links", "reprise key") + po_entry("LCtrl", "Strg", "reprise key cap") +
              po_entry("Space", "Leertaste", "reprise key cap") + po_entry("Press {confirm}", "{confirm} drücken")}}};
    const Image ctrl = prompt_of(game.in("en"), Control::left_ctrl), space = prompt_of(game.in("en"), Control::space);
    game.in("en").send(SaveGame{});
    game.sim->step(2);
    const auto& loads = game.sim->log<GameLoaded>();
    const auto& failures = game.sim->log<LoadFailed>();
    game.in("de").send(LoadGame{});
    game.in("de").send(LoadGame{"other"});
    game.sim->step(4);
    const World& world = game.sim->world();
    ASSERT_EQ(loads.size(), 1u);
    ASSERT_EQ(failures.size(), 1u);
    EXPECT_EQ(language(world), "de");
    EXPECT_EQ(translate(world, failures.front().event.message), "Dort liegt nichts.");
    EXPECT_EQ(label_of(world, Control::left_ctrl), "Strg links");
    EXPECT_EQ(translate(world, control_name(world, Control::left_ctrl)) +
                  translate(world, control_name(world, Control::a)),
              "Strg linksA");
    EXPECT_NE(prompt_of(world, Control::left_ctrl), ctrl);
    EXPECT_EQ(prompt_of(world, Control::space), space) << "the translation does not fit";
    EXPECT_EQ(with_prompts(world, tr("Press {confirm}")),
              tr("Press {confirm}").with("confirm", prompt_of(world, actions::confirm)));
}

TEST(Language, AKeyGetsThePromptsThatItsTextNames) {
    Translated game{{{"t.csv", "source,context,en,de\nhint.go,menu,Press {confirm},{confirm} oder {cancel}\n"}}};
    for (const char* tag : {"en", "de"}) {
        const World& world = game.in(tag);
        EXPECT_EQ(with_prompts(world, tr("hint.go", "menu")),
                  tr("hint.go", "menu").with("confirm", prompt_of(world, actions::confirm)))
            << tag;
        EXPECT_EQ(with_prompts(world, tr("hint.go")), tr("hint.go"));
    }
}

TEST(Language, ATextThatIsAPluralElsewhereTakesTheFormForOne) {
    Translated game{{{"t.csv", "source,plural,ar\nApple,Apples,none|one|two|few|many|other\n"}}};
    EXPECT_EQ(game.say("ar", tr("Apple")), "one");
}

TEST(Language, AScriptSetsIt) {
    Translated game{{{"t.csv", "source,de,pt-BR\n"}}};
    const Script script = parse_script("LANGUAGE de\n2 language pt_br\n", "script", game.game);
    EXPECT_EQ(parse_script(format_script(script), "script", game.game), script);
    Simulation sim{game.game, game.assets, {.injections = script.injections}};
    script.play(sim, 2);
    EXPECT_EQ(language(sim.world()), "de");
    script.play(sim);
    EXPECT_EQ(language(sim.world()), "pt-BR");
    EXPECT_THAT(error_of([&] { parse_script("1 language German", "s", game.game); }),
                HasSubstr("s:1: expected a language"));
}

Outcome run_probe(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"env", "LANG=de_DE.UTF-8", "LANGUAGE=de", program("language_probe"), "--headless"});
    return run(std::move(flags));
}

TEST(LanguageOfARun, HeadlessIgnoresTheSystemAndTheFlagIsNotStored) {
    const TempDir folder;
    const auto play = [&](const std::string& script, std::vector<std::string> flags = {}) {
        flags.insert(flags.end(),
                     {"--ticks", "9", "--user-dir", folder / "user", "--script", folder.write("script", script)});
        const std::string out = run_probe(flags).out;
        return out.substr(0, out.find("tick="));
    };
    EXPECT_EQ(play(""), "en: Hello, Ada!\n");
    EXPECT_EQ(play("1 tap left", {"--language", "fr_CA"}), "fr: Salut, Ada !\n");
    EXPECT_THAT(read_text(folder / "user/settings.json"), HasSubstr("0.5"));
    EXPECT_EQ(play("1 tap right"), "en: Hello, Ada!\nde: Grüß dich, Ada!\n");
    EXPECT_EQ(play("1 tap left", {"--language", "fr"}), "fr: Salut, Ada !\n");
    EXPECT_EQ(play("1 tap right\n3 tap right", {"--language", "fr"}),
              "fr: Salut, Ada !\nen: Hello, Ada!\nde: Grüß dich, Ada!\n");
    EXPECT_EQ(play(""), "de: Grüß dich, Ada!\n");

    const Outcome unknown = run_probe({"--ticks", "1", "--language", "ko"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("no language \"ko\"; it has en, de, fr"));
}

TEST(LanguageOfARun, AScriptCannotAskForOneThatTheGameLacks) {
    const TempDir folder;
    const auto play = [&](const std::string& script) {
        return run_probe({"--ticks", "9", "--script", folder.write("steps", script)});
    };
    const Outcome at_start = play("language ko"), later = play("2 language fr_CA\n5 language ko");
    EXPECT_EQ(at_start.status, 2);
    EXPECT_THAT(at_start.err, HasSubstr("steps: the game has no language \"ko\"; it has en, de, fr"));
    EXPECT_EQ(later.status, 2);
    EXPECT_THAT(later.err, HasSubstr("steps: on tick 5: the game has no language \"ko\""));
    EXPECT_THAT(play("2 language fr_CA\n5 state Settings {\"language\":\"\"}").out,
                testing::StartsWith("en: Hello, Ada!\nfr: Salut, Ada !\nen: Hello, Ada!\n"));
}

TEST(LanguageOfARun, TheSystemsVariablesRankAsInGettext) {
    const Desktop desktop;
    const auto greeting_with = [&](const std::string& variable) {
        return run(desktop.here({"LANG=en_US.UTF-8", "LANGUAGE=", "LC_ALL=", "LC_MESSAGES=de_DE.UTF-8", variable,
                                 program("language_probe"), "--ticks", "1"}))
            .out;
    };
    EXPECT_EQ(greeting_with("LANGUAGE=ja:fr"), "fr: Salut, Ada !\n");
    EXPECT_EQ(greeting_with("LC_ALL=fr_FR.UTF-8"), "fr: Salut, Ada !\n");
    EXPECT_EQ(greeting_with("LC_ALL=C"), "de: Grüß dich, Ada!\n");
}

TEST(LanguageOfARun, ASaveGoesOnInItsOwnOrInAnother) {
    const TempDir folder;
    run_probe({"--ticks", "3", "--language", "de", "--save", folder / "save"});
    EXPECT_EQ(run_probe({"--ticks", "6", "--load", folder / "save"}).last_line(),
              run_probe({"--ticks", "6", "--language", "de"}).last_line());
    folder.write("user/settings.json", R"({"language": "en"})");
    const std::vector<std::string> load{"--ticks", "6", "--load", folder / "save", "--user-dir", folder / "user"};
    std::vector<std::string> with_flag = load;
    with_flag.insert(with_flag.end(), {"--language", "fr"});
    EXPECT_THAT(run_probe(with_flag).out, testing::StartsWith("fr: Salut"));
    EXPECT_THAT(run_probe(load).out, testing::StartsWith("en: Hello"));
}

TEST(LanguageOfARun, AWindowFollowsTheSystemAndItsRecordingReplaysAnywhere) {
    const Desktop desktop;
    const TempDir folder;
    folder.write("assets/fr.po", po_entry("Hello, {who}!", "Salut, {who} !"));
    const auto in_window = [&](const std::string& languages, std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"LANG=ko_KR.UTF-8", "LANGUAGE=" + languages, program("language_probe"), "--assets",
                                     folder / "assets"});
        return run(desktop.here(flags)).out;
    };
    EXPECT_EQ(in_window("ja:fr_CA:en", {"--ticks", "2", "--record", folder / "rec", "--save", folder / "save"}),
              "fr: Salut, Ada !\n");
    EXPECT_EQ(in_window("en_GB:fr", {"--ticks", "4", "--load", folder / "save"}), "en: Hello, Ada!\n");

    folder.write("assets/ja.po", po_entry("Hello, {who}!", "やあ、{who}！"));
    folder.write("user/settings.json", R"({"language": "ja"})");
    const std::vector<std::string> replay{"--replay",        folder / "rec", "--assets",
                                          folder / "assets", "--user-dir",   folder / "user"};
    const Outcome same = run_probe(replay);
    EXPECT_EQ(same.status, 0) << same;
    EXPECT_EQ(same.err, "");

    folder.write("assets/fr.po", po_entry("Hello, {who}!", "Bonjour, {who} !"));
    const Outcome changed = run_probe(replay);
    EXPECT_EQ(changed.status, 1);
    EXPECT_THAT(changed.err, AllOf(HasSubstr("\"fr.po\" has changed"), HasSubstr("diverges")));
}

TEST(LanguageOfARun, APackHasTheCatalogsAndNeedsTheirReaders) {
    const TempDir folder;
    ASSERT_EQ(run({program("reprise"), "pack", source_dir() / "tests/web/probes/language", "-o", folder / "p.zip",
                   "--target", "web"})
                  .status,
              0);
    EXPECT_THAT(run_probe({"--ticks", "1", "--assets", folder / "p.zip", "--language", "fr"}).out, HasSubstr("Salut"));
    EXPECT_THAT(run({program("reprise"), "formats", "--assets", folder / "p.zip"}).out,
                HasSubstr("gettext catalogs, CSV catalogs"));
    folder.write("own/rats.csv", "id,name\n");
    EXPECT_THAT(run({program("reprise"), "formats", "--assets", folder / "own"}).out, HasSubstr("none"));
}

} // namespace reprise::test::catalog
