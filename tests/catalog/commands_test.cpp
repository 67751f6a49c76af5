#include "catalog/helpers.hpp"
#include "catalog/internal.hpp"

#include <regex>

namespace reprise::test::catalog {

/// A game's folder.
class Project {
public:
    explicit Project(const Files& files) {
        folder.write("CMakeLists.txt", "");
        for (const auto& [path, bytes] : files) folder.write(path, bytes);
    }

    Outcome extract(std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {program("reprise"), "extract", folder.path()});
        return run(flags);
    }
    Outcome check() const { return run({program("reprise"), "check", folder / "assets"}); }
    std::string read(const std::string& path) const { return read_text(folder / path); }
    std::string say(const std::string& tag, const RichText& text) const {
        return detail::resolve(Assets{folder / "assets"}, tag, text);
    }

    /// The template's entries in these contexts, or else in all but the engine's, as "context|source|plural".
    std::vector<std::string> texts(const std::set<std::string>& contexts = {}) const {
        const Assets assets;
        std::vector<std::string> found;
        for (const detail::PoEntry& entry : assets.get(assets.open<detail::PoFile>(folder / "messages.pot")).entries) {
            const bool is_meant =
                contexts.empty() ? !entry.context.starts_with("reprise") : contexts.contains(entry.context);
            if (is_meant && !entry.is_header())
                found.push_back(entry.context + "|" + entry.source + "|" + entry.plural);
        }
        return found;
    }

    TempDir folder;
};

TEST(Extract, FindsTheCallsInCpp) {
    const Project project{{{"main.cpp", R"cpp(
        // tr("in a comment")
        /* tr("in another") */ auto a = "tr(\"in a string\")"; char quote = '"'; int big = 1'000;
        // TRANSLATORS: a verb,
        // on a button.
        const Line lines[] = {{1, rp::tr("Open", "door")}, {2, tr ( "two " /* */
            "parts\n" ).with("x", tr(u8"caf\u00e9 \"\x41\""))}};
        auto b = reprise::tr(R"x(raw )" text)x"), c = tr("{n} coin", "{n} coins", count(a, b) + get<1, 2>(c));
        auto d = tr("{n} bat", "{n} bats", v[0], "animal"), e = tr(name), f = other.tr("no"), g = str("no"), h = rich("no");
        auto i = tr(open ? "Close" : "Show");
        )cpp"},
                           {"build/made.cpp", "tr(\"built\")"},
                           {"ui/menu.hpp", "tr(\"Open\", \"door\"); tr(\"never closed"}}};
    const Outcome outcome = project.extract();
    EXPECT_THAT(outcome.err, HasSubstr("main.cpp:10: this text is left out"));
    EXPECT_THAT(project.texts(), ElementsAre("door|Open|", "|two parts\n|", "|café \"A\"|", "|raw )\" text|",
                                             "|{n} coin|{n} coins", "animal|{n} bat|{n} bats"));
    EXPECT_THAT(project.read("messages.pot"),
                HasSubstr("#. a verb, on a button.\n#: main.cpp:6\n#: ui/menu.hpp:1\nmsgctxt \"door\""));
    EXPECT_THAT(project.extract().out, Not(HasSubstr("wrote")));
}

TEST(Extract, FindsTextsInDataFilesAndLevels) {
    const Project project{
        {{"main.cpp", "struct Item { rp::RichText title{}; std::vector<rp::RichText> lines; std::string id;\n"
                      "  rp::RichText describe(int kind) const { rp::RichText local; } };\n"
                      "// reprise extract: sign_text\n"},
         {"assets/items.json",
          R"([{"title": "key", "id": "no", "kind": "no", "local": "no", "lines": ["one", "two"]}])"},
         {"assets/room.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup><object id="1" x="0" y="0"><properties><property name="Sign Text" value="Keep out"/>
        <property name="other" value="no"/></properties></object></objectgroup></map>)"}}};
    EXPECT_EQ(project.extract().err, "");
    EXPECT_THAT(project.texts(), ElementsAre("|key|", "|one|", "|two|", "|Keep out|"));
}

TEST(Extract, UpdatesAPoFileWithoutLosingATranslation) {
    const Project project{
        {{"main.cpp", R"(tr("Yes"); tr("New"); tr("Back"); tr("Elsewhere"); tr("{n} bat", "{n} bats", 2); tr("rat");)"},
         {"assets/de.po", "# Careful!\n" + po_entry("Yes", "Ja") + po_entry("Gone", "Weg") + po_entry("Blank", "") +
                              po_entry("{n} bat", "{n} Fledermaus") +
                              "msgid \"rat\"\nmsgid_plural \"rats\"\n"
                              "msgstr[0] \"Ratte\"\nmsgstr[1] \"Ratten\"\n#~ msgid \"Back\"\n#~ msgstr \"Zurück\"\n"},
         {"assets/more/de.po", po_entry("Elsewhere", "Anderswo")}}};
    ASSERT_EQ(project.extract({"--add", "ar"}).status, 0);
    EXPECT_EQ(project.say("de", rich("{a}{b}{c}{d}")
                                    .with("a", tr("Yes"))
                                    .with("b", tr("Gone"))
                                    .with("c", tr("Back"))
                                    .with("d", tr("Elsewhere"))),
              "JaWegZurückAnderswo");
    EXPECT_THAT(project.read("assets/de.po"),
                AllOf(HasSubstr("# Careful!\n#: main.cpp:1\nmsgid \"Yes\""), HasSubstr("msgid \"New\""),
                      HasSubstr("Ratten"),
                      HasSubstr("#, fuzzy\nmsgid \"{n} bat\"\nmsgid_plural \"{n} bats\"\nmsgstr[0] \"{n} Fledermaus\""),
                      Not(HasSubstr("Blank")), Not(HasSubstr("Elsewhere"))));
    EXPECT_THAT(project.read("assets/more/de.po"), Not(HasSubstr("New")));
    EXPECT_THAT(project.read("assets/ar.po"), HasSubstr("msgstr[5] \"\""));

    project.extract({"--obsolete"});
    EXPECT_THAT(project.read("assets/de.po"), HasSubstr("#~ msgid \"Gone\"\n#~ msgstr \"Weg\""));
    for (const char* file : {"assets/de.po", "assets/ar.po"}) {
        const Outcome checked = run({"msgfmt", "--check", "-o", project.folder / "out.mo", project.folder / file});
        EXPECT_EQ(checked.status, 0) << checked;
    }

    // What gettext's own tool then makes of it is still read.
    const std::string german = project.folder / "assets/de.po";
    ASSERT_EQ(run({"msgmerge", "-q", "--previous", "--width=20", "-o", german, german, project.folder / "messages.pot"})
                  .status,
              0);
    EXPECT_EQ(project.say("de", tr("Back")), "Zurück");
}

TEST(Extract, RevivesAnObsoleteEntryInWhicheverCatalogHasIt) {
    const Project project{{{"main.cpp", R"(tr("Back");)"},
                           {"assets/a/de.po", ""},
                           {"assets/b/de.po", "#~ msgid \"Back\"\n#~ msgstr \"Zurück\"\n"}}};
    ASSERT_EQ(project.extract().status, 0);
    EXPECT_EQ(project.say("de", tr("Back")), "Zurück");
}

TEST(Extract, UpdatesATableInItsOwnFormAndKeepsTextFromBecomingFormulas) {
    const Project project{
        {{"main.cpp", R"(tr("Yes"); tr("=1+1"); tr("-5 HP", "hit"); tr("1/2"); tr("'@x"); tr("bat", "bats", 2);)"},
         {"assets/t.csv",
          as_utf16(u"Title\r\nkey;_mine;de\r\nGone;x;Weg 𝄞\r\nYes;y;- Ja\r\n'=1+1;;'=2\r\nbat;;Tier\r\n")}}};
    ASSERT_EQ(project.extract({"--add", "fr"}).status, 0);
    const std::string bytes = project.read("assets/t.csv");
    EXPECT_TRUE(bytes.starts_with("\xFF\xFE"));
    EXPECT_THAT(detail::without_utf16(bytes),
                testing::StartsWith(
                    "Title\r\nkey;_mine;de;fr;context;plural;comment\r\nGone;x;Weg 𝄞;;;;\r\nYes;y;'- "
                    "Ja;;;;\r\n'=1+1;;'=2;;;;\r\n"
                    "bat;;Tier;;(obsolete);;\r\n'-5 HP;;;;hit;;\r\n'1/2;;;;;;\r\n''@x;;;;;;\r\nbat;;;;;bats;\r\n"));
    EXPECT_EQ(project.say("de", tr("Yes")) + project.say("de", tr("=1+1")), "- Ja=2");
    EXPECT_THAT(project.extract().out, Not(HasSubstr("wrote")));
}

TEST(Extract, WritesNothingIfACatalogIsBrokenOrATemplateHoldsWork) {
    const Project project{{{"main.cpp", "tr(\"Yes\");"}, {"assets/de.po", ""}, {"assets/fr.po", "msgid"}}};
    EXPECT_THAT(project.extract().err, HasSubstr("fr.po:1:"));
    project.folder.write("assets/fr.po", "");
    project.folder.write("messages.pot", po_entry("Yes", "Sì"));
    EXPECT_THAT(project.extract().err, HasSubstr("this template holds a translation"));
    EXPECT_EQ(project.read("assets/de.po"), "");

    project.folder.write("messages.pot", "");
    project.folder.write("messages.csv", "source,Italian\nOld,Vecchio\n");
    EXPECT_EQ(project.extract().status, 0);
    EXPECT_THAT(project.read("messages.csv"), AllOf(HasSubstr("Old,Vecchio"), HasSubstr("Yes")));
}

TEST(Extract, ListsEveryMessageInTheEnginesSources) {
    std::set<std::string> written{"reprise|The name of this language|"};
    const std::regex call{R"re(\b(?:tr|untranslated)\(\s*"([^"]+)"(,\s*"reprise")?)re"};
    for (const char* folder : {"src", "cmake/ship/web/page"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{source_dir() / folder}) {
            const bool is_page = entry.path().extension() == ".js";
            const std::string code = is_page || entry.path().extension() == ".cpp" ? read_text(entry.path()) : "";
            if (code.find(is_page ? "language.js" : "\"reprise\")") == std::string::npos) continue;
            for (std::sregex_iterator found{code.begin(), code.end(), call}, end; found != end; ++found) {
                if (is_page || (*found)[2].matched)
                    written.insert((is_page ? "reprise page|" : "reprise|") + found->str(1) + "|");
            }
        }
    }
    const Project project{{}};
    project.extract();
    EXPECT_THAT(project.texts({"reprise", "reprise page"}), testing::UnorderedElementsAreArray(written));
    EXPECT_THAT(
        project.texts({"reprise key", "reprise key cap"}),
        AllOf(testing::IsSupersetOf({"reprise key|Left Shift|", "reprise key|Triangle|", "reprise key cap|Esc|"}),
              Not(testing::Contains("reprise key|F1|"))));
}

TEST(Check, ListsWhatIsMissingOrWrong) {
    const Project project{
        {{"main.cpp", R"(tr("Hi {who}"); tr("Bye {who}"); tr("Red"); tr("Lost"); tr("Unsure"); tr("Fine");
                                           tr("{n} coin", "{n} coins", 2); tr("[wave]Own");)"},
         {"assets/de.po", po_entry("Hi {who}", "Hallo {wer}") + po_entry("Bye {who}", "Tschüss") +
                              po_entry("Red", "[color=#f00]Rot") + "#, fuzzy\n" + po_entry("Unsure", "Unsicher") +
                              po_entry("Fine", "Gut 良") + po_entry("Space", "Leertaste", "reprise key cap")},
         {"assets/t.csv", "source,plural,pl\n{n} coin,{n} coins,moneta|monety\n"},
         {"assets/it.po", "msgid"},
         {"assets/other.csv", "source,Italian\n"}}};
    const Outcome outcome = project.check();
    EXPECT_EQ(outcome.status, 1);
    for (const char* finding :
         {"de.po:1: the de translation of \"Hi {who}\" has {wer}, which the text lacks",
          "de.po:4: the de translation of \"Bye {who}\" leaves out {who}",
          "de.po:7: the de translation of \"Red\" has wrong markup",
          "de.po:14: no font has these characters of de: 良 (U+826F)\n", "does not fit on a key",
          "t.csv:2: the pl translation of \"{n} coin\" has 2 plural forms, and needs 3: for 1 | 2 | 5",
          "warning: main.cpp:1: \"Lost\" has no translation to de", "\"Unsure\" has only a fuzzy translation to de",
          "error: main.cpp:2: \"[wave]Own\"", "it.po:1: expected text in quotes",
          "A catalog's header has a column \"source\"", "of the engine's messages have no translation to de"})
        EXPECT_THAT(outcome.out, HasSubstr(finding));
    EXPECT_THAT(outcome.out, Not(HasSubstr("cannot use this .po")));
}

TEST(Check, ComparesAPluralsFormsWithTheTextsThatTheyReplace) {
    const Project project{
        {{"main.cpp", R"(tr("{who} is in", "{all} are in", 2);)"},
         {"assets/t.csv", "source,plural,de,it,fr\n{who} is in,{all} are in,"
                          "{who} ist da|{all} sind da,{all} c'e|{all} ci sono,{who} est|{all} sont\n"}}};
    // French has the first form for zero too.
    EXPECT_THAT(project.check().out, AllOf(Not(HasSubstr("the de translation")),
                                           HasSubstr("it translation of \"{who} is in\" leaves out {who}"),
                                           HasSubstr("fr translation of \"{who} is in\" leaves out {all}")));
}

TEST(Check, ListsAKeyThatHasNoTextInTheSourceLanguage) {
    const Project project{{{"main.cpp", R"(tr("menu.start"); tr("menu.quit"); tr("Wait..."); tr("Yes");)"},
                           {"assets/en.po", po_entry("menu.start", "Start")}}};
    const Outcome outcome = project.check();
    EXPECT_THAT(outcome.out, HasSubstr("\"menu.quit\" has no translation to en"));
    EXPECT_EQ(outcome.last_line(), "1 asset: 0 errors, 1 warning") << outcome;
}

TEST(Check, PassesCompleteCatalogsWithKeysAndRegions) {
    const Project project{
        {{"main.cpp", R"(rp::Game game{{.title = "x", .language = "de"}}; tr("menu.greet"); tr("Ja");)"},
         {"assets/t.csv", "source,de,pt,pt-BR\nmenu.greet,Hallo {who},Olá {who},Oi {who}\nJa,,Sim,\n"}}};
    const Outcome outcome = project.check();
    EXPECT_EQ(outcome.last_line(), "1 asset: 0 errors, 0 warnings") << outcome;
}

} // namespace reprise::test::catalog
