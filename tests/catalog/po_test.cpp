#include "catalog/helpers.hpp"
#include "catalog/internal.hpp"

#include <fmt/format.h>

namespace reprise::test::catalog {

constexpr const char* edited_catalog = R"(# A translator's words.
#, fuzzy
msgid ""
msgstr ""
"Language: de_DE\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; "
"plural=(n != 1);\n"

#. A note.
#: main.cpp:3
msgctxt "door"
msgid "Open"
msgstr "Öffnen"

msgid "Open"
msgstr "Offen"
msgid ""
"two\n"
"lines"
msgstr "\"zwei\"\t\\" "\n\303\244\x41"

#, c-format, fuzzy
#| msgid "Old"
msgid "Unsure"
msgstr "Unsicher"

msgid "Empty"
msgstr ""

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "eine Münze"
msgstr [1] "{n} Münzen"

#~| msgid "Older"
#~ msgid "Gone"
#~ msgstr ""
#~ "Weg"
)";

TEST(PoFile, ReadsWhatEditorsWriteWithAnyLineEnds) {
    for (const std::string line_end : {"\n", "\r\n", "\r"}) {
        std::string text = line_end == "\r\n" ? "\xEF\xBB\xBF" : "";
        for (const char character : std::string_view{edited_catalog})
            text += character == '\n' ? line_end : std::string{character};
        Translated game{{{"text/game.PO", text}}};
        EXPECT_EQ(game.warnings(), "");
        EXPECT_EQ(language(game.in("de")), "de-DE");
        EXPECT_EQ(game.say("de", tr("Open", "door")), "Öffnen");
        EXPECT_EQ(game.say("de", tr("Open")), "Offen");
        EXPECT_EQ(game.say("de", tr("Open", "file")), "Open");
        EXPECT_EQ(game.say("de", tr("two\nlines")), "\"zwei\"\t\\\näA");
        EXPECT_EQ(game.say("de", coins(1)) + ", " + game.say("de", coins(2)), "eine Münze, 2 Münzen");
        for (const char* unused : {"Unsure", "Empty", "Gone", ""}) EXPECT_EQ(game.say("de", tr(unused)), unused);
    }
}

TEST(PoFile, ReadsItsCharsetsAndNamesTheOthers) {
    const auto in_charset = [](const std::string& charset) {
        return po_entry("", "Content-Type: text/plain; charset=" + charset + "\\n") + po_entry("Size", "Gr\xF6\xDF"
                                                                                                       "e");
    };
    EXPECT_EQ((Translated{{{"de.po", in_charset("iso-8859-1")}}}.say("de", tr("Size"))), "Größe");
    EXPECT_EQ((Translated{{{"de.po", as_utf16(u"msgid \"Size\"\nmsgstr \"Größe 𝄞\"", true)}}}.say("de", tr("Size"))),
              "Größe 𝄞");
    EXPECT_THAT((Translated{{{"de.po", in_charset("CP1251")}}}.warnings()),
                AllOf(HasSubstr("de.po:5: its charset is CP1251"), HasSubstr("msgconv")));
    EXPECT_THAT((Translated{{{"de.po", in_charset("UTF-8")}}}.warnings()),
                HasSubstr("de.po:5: this line is not UTF-8"));
}

TEST(PoFile, ABrokenOneNamesItsLineAndTheGameGoesOn) {
    const std::pair<std::string, std::string> cases[] = {
        {"msgid \"a\"\nmsgstr \"b", ":2: the text has no closing quote"},
        {"msgid \"a\"\nmsgstr \"\\q\"", ":2: \"\\q\" is no escape"},
        {"\nmsgid \"a\"\n", ":2: the entry has no msgstr"},
        {"msgid \"a\"\nmsgid \"b\"\nmsgstr \"\"", ":2: expected msgstr"},
        {"msgid \"a\"\nmsgstr[0] \"b\"", ":2: msgstr has an index"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"c\"", ":3: expected msgstr[0]"},
        {"msgid \"a\"\nmsgstr \"say \"b\"\"", ":2: expected msgctxt"},
        {"msgid \"a\"\nmsgstr \"\\377\"", ":1: the entry's escapes"},
        {"<<<<<<< HEAD\n", ":1: expected msgctxt"},
        {"\"a\"", ":1: this text belongs to no msgid"},
        {po_header("Language: fr"), ":1: its name says de"},
        {po_header("Plural-Forms: nplurals=2; plural=1/(n-5);"), ":1: Plural-Forms: it divides by zero for n = 5"},
        {po_header("Plural-Forms: nplurals=2; plural=n;"), "gives the form 2 for n = 2"},
        {po_header("Plural-Forms: nplurals=0; plural=0;"), "nplurals is 0"},
        {po_header("Plural-Forms: nplurals=2; plural=n = 1;"), "expected an operator"},
        {po_header("Plural-Forms: nplurals=2; plural=" + std::string(400, '(')), "nests deeper than 32"},
        {po_header("Plural-Forms: nplurals=2; plural=" + std::string(400, '!') + "n"), "nests deeper than 32"},
        {po_header("Plural-Forms: nplurals=2; plural=" + std::string(9000, '(')), "more than 1000 characters"},
    };
    for (const auto& [text, message] : cases) {
        Translated game{{{"de.po", text}}};
        EXPECT_THAT(game.warnings(), HasSubstr(message));
        EXPECT_EQ(game.say("de", tr("a")), "a");
        EXPECT_EQ(game.warnings(), "");
    }
}

TEST(PoFile, ItsLanguageComesFromItsHeaderItsNameOrItsFolder) {
    Translated game{{{"a/pt_br.po", po_header("Language: pt")},
                     {"fr/LC_MESSAGES/app.po", ""},
                     {"game.zh_TW.po", ""},
                     {"klingon.po", po_header("Language: tlh")},
                     {"sr@latin.po", ""},
                     {"strings.po", ""}}};
    EXPECT_THAT(game.warnings(), HasSubstr("strings.po: which language is this?"));
    std::string listed;
    for (const LanguageInfo& one : languages(game.in(""))) listed += one.tag + "=" + one.name + ";";
    EXPECT_EQ(listed, "en=English;fr=Français;pt-BR=Português (Brasil);sr-Latn=Srpski;tlh=tlh;zh-TW=繁體中文;");
}

TEST(Plurals, ARuleThatFailsOnlyForALargeCountFallsBack) {
    Translated game{{{"de.po", po_header("Plural-Forms: nplurals=1; plural=0/(n-5000);") +
                                   "msgid \"{n} coin\"\nmsgid_plural \"{n} coins\"\nmsgstr[0] \"{n} M\""}}};
    EXPECT_EQ(game.say("de", coins(4999)), "4999 M");
    EXPECT_EQ(game.say("de", coins(5000)), "5000 coins");
}

TEST(Plurals, PickTheFormsThatGettextPicks) {
    std::vector<std::string> rules = {"nplurals=4; plural=!n ? 3 : n-2*3 > 7 || n/4%2 == 1 && n+1 <= 13 ? n>99 : 2"};
    for (const char* tag : {"ar", "pl", "ru", "fr", "ro", "sl"})
        rules.emplace_back(detail::known_language(tag)->plural_forms);
    for (const std::string& rule : rules) {
        std::string text = po_header("Plural-Forms: " + rule) + "msgid \"{n} coin\"\nmsgid_plural \"{n} coins\"\n";
        for (std::size_t i = 0; i < detail::PluralRule::parse(rule).forms(); ++i)
            text += fmt::format("msgstr[{0}] \"{0}\"\n", i);
        Translated game{{{"ar.po", text}}};
        const TempDir compiled;
        ASSERT_EQ(run({"msgfmt", "-o", compiled.write("ar/LC_MESSAGES/game.mo", ""), game.folder / "ar.po"}).status, 0);

        std::string ours, counts;
        for (const long long count :
             {0LL, 1LL, 2LL, 3LL, 5LL, 10LL, 11LL, 12LL, 14LL, 21LL, 22LL, 100LL, 102LL, 103LL, 111LL, 5000000001LL}) {
            ours += game.say("ar", coins(count));
            counts += fmt::format(" {}", count);
        }
        const Outcome theirs =
            run({"env", "LC_ALL=C.UTF-8", "LANGUAGE=ar", "TEXTDOMAINDIR=" + compiled.path().string(), "sh", "-c",
                 "for n in" + counts + "; do ngettext -d game '{n} coin' '{n} coins' $n; done"});
        EXPECT_EQ(ours, theirs.out) << rule;
    }
}

} // namespace reprise::test::catalog
