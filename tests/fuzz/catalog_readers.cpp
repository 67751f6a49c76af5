// Translations.
#include "fuzz/readers.hpp"

#include "support/files.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/text/language.hpp>

namespace reprise::fuzz {

/// Each input is read as both kinds of catalog, and as a saved `RichText`.
Reader catalogs() {
    const auto read = [folder = std::make_shared<test::TempDir>()](std::string_view bytes) {
        folder->write("de.po", bytes);
        folder->write("texts.csv", bytes);
        Assets assets(folder->path());
        assets.collect_warnings();
        RichText saved;
        Describe<RichText>::set_text(saved, bytes);
        detail::resolve(assets, "de", tr("Hi {who}", "door").with("who", tr("a", "b", 3)));
        detail::resolve(assets, "de", saved);
    };
    return {{R"(msgid "" msgstr "Language: de\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && !(n/2) ? 1 : 2;\n"
#, fuzzy
#~ msgid "old" msgstr "alt"
msgctxt "door" msgid "Hi {who}" msgstr "[wave]\303\244\x41[/wave] {who}"
msgid "a" msgid_plural "b" msgstr[0] "c" msgstr[1] "{n}" msgstr[2] "e")",
             "sep=;\r\nsource;plural;context;German (de)\r\nHi {who};;door;\"'=\"\"\n{who}\"\r\na;b;;c | d\r\n",
             "{a} {b}\x1f*2=3:{a}\x1f&a=10:{c}\x1f.c=1:5\x1f%b=2:ff"},
            read};
}

} // namespace reprise::fuzz
