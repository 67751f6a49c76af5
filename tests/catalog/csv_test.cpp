#include "catalog/helpers.hpp"

namespace reprise::test::catalog {

TEST(CsvFile, ReadsWhatSpreadsheetsSave) {
    const std::string saved[] = {
        "source,context,de\nOpen,door,Öffnen\n\"a, \"\"b\"\";\nc\",,\"x\ny \"\n",
        "\xEF\xBB\xBFSource;Context;DE;;\r\n;;;;\r\nOpen;door;Öffnen;;\r\n\"a, \"\"b\"\";\r\nc\";;\"x\r\ny \"",
        "sep=;\rMy game\r\r\"German (de)\";_id;\"key\";context\rÖffnen;1;Open;door\r\"x\ny \";2;\"a, \"\"b\"\";\nc\"\r",
        "source, context, de\nOpen, door, Öffnen\n\"a, \"\"b\"\";\nc\", , \"x\ny \"\n",
        as_utf16(u"source\tcontext\tde\r\nOpen\tdoor\tÖffnen\r\n\"a, \"\"b\"\";\nc\"\t\t\"x\ny \"\r\n"),
    };
    for (const std::string& bytes : saved) {
        Translated game{{{"texts.csv", bytes}}};
        EXPECT_EQ(game.warnings(), "") << bytes;
        EXPECT_EQ(game.say("de", tr("Open", "door")), "Öffnen") << bytes;
        EXPECT_EQ(game.say("de", tr("a, \"b\";\nc")), "x\ny ") << bytes;
    }
}

TEST(CsvFile, HasPluralsAndRulesOfItsOwn) {
    Translated game{
        {{"t.tsv", "source\tplural\tpl\tja\tKlingon (tlh)\tde\n"
                   "Plural-Forms\t\t\t\tnplurals=2; plural=n>2\n"
                   "{n} coin\t{n} coins\tmoneta | {n} monety | {n} monet\t{n}||枚\tfew|many\tnur eine Form\n"
                   "The name of this language\n"},
         {"u.csv", "source,context,Klingon (tlh)\nThe name of this language,reprise,tlhIngan\n"}}};
    EXPECT_EQ(game.say("pl", coins(1)) + game.say("pl", coins(22)) + game.say("pl", coins(12)),
              "moneta22 monety12 monet");
    EXPECT_EQ(game.say("ja", coins(3)), "3|枚");
    EXPECT_EQ(game.say("tlh", coins(2)) + game.say("tlh", coins(3)), "fewmany");
    EXPECT_EQ(game.say("de", coins(1)), "1 coin");
    EXPECT_EQ(languages(game.in("")).back().name, "tlhIngan");
}

TEST(CsvFile, NamesTheCauseAndLineOfAProblem) {
    const std::pair<std::string, std::string> cases[] = {
        {"source;de\nA;B\nSize;Gr\xF6\xDF"
         "e\n",
         ":3: this line is not UTF-8, so the file is in a legacy code page"},
        {"source,de\n\"a\nb\",c\nSize,Groß, sehr\n", ":4: the row has 3 cells"},
        {"source,de\nSize,\"Groß\n", ":2: a cell opens a quote"},
        {"source,de\nSize,\"Groß\" sehr\n", ":2: sehr follows a cell's closing quote"},
        {"source,de,German (de)\n", ":1: the columns \"de\" and \"German (de)\" mean the same"},
        {"source,fr,German\nSize,,Größe", ":1: the column \"German\" is not read"},
        {"source,de\nSize,#NAME?\n", ":2: \"#NAME?\" is no translation to de: a spreadsheet took it for a formula"},
        {"source,de\nSize,???\n", "lost in a legacy code page"},
        {"source,de\nA,B\nA,C\n", ":3: \"A\" has another translation to de on line 2"},
    };
    for (const auto& [text, message] : cases) {
        Translated game{{{"t.csv", text}}};
        EXPECT_THAT(game.warnings(), HasSubstr(message));
        EXPECT_EQ(game.say("de", tr("Size")), "Size");
    }
}

TEST(CsvFile, AGamesOwnTableIsNoCatalog) {
    Translated game{{{"a.csv", "id,name,hp\n1,rat,3\n"}, {"b.csv", "key,id,no,max\n\"\xFF"}, {"c.csv", "1,2\n3,4\n"}}};
    EXPECT_EQ(game.warnings(), "");
    EXPECT_EQ(languages(game.in("")).size(), 1u);
}

} // namespace reprise::test::catalog
