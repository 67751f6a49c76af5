#include "catalog/known_languages.hpp"

#include "catalog/language_tag.hpp"

namespace reprise::detail {
namespace {

constexpr const char* one_form = "nplurals=1; plural=0;";
constexpr const char* one_is_singular = "nplurals=2; plural=(n != 1);";
constexpr const char* zero_is_singular_too = "nplurals=2; plural=(n > 1);";
constexpr const char* last_digit_forms = "nplurals=2; plural=(n%10 != 1 || n%100 == 11);";
constexpr const char* russian_forms =
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
constexpr const char* polish_forms =
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
constexpr const char* czech_forms = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);";
constexpr const char* lithuanian_forms =
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);";
constexpr const char* latvian_forms = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);";
constexpr const char* romanian_forms = "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);";
constexpr const char* slovenian_forms =
    "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);";
constexpr const char* irish_forms =
    "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);";
constexpr const char* welsh_forms = "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5);";
constexpr const char* arabic_forms =
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);";

constexpr KnownLanguage known_languages[] = {
    {"af", "Afrikaans", one_is_singular},
    {"ar", "العربية", arabic_forms},
    {"az", "Azərbaycanca", one_is_singular},
    {"be", "Беларуская", russian_forms},
    {"bg", "Български", one_is_singular},
    {"bn", "বাংলা", zero_is_singular_too},
    {"bs", "Bosanski", russian_forms},
    {"ca", "Català", one_is_singular},
    {"cs", "Čeština", czech_forms},
    {"cy", "Cymraeg", welsh_forms},
    {"da", "Dansk", one_is_singular},
    {"de", "Deutsch", one_is_singular},
    {"de-CH", "Deutsch (Schweiz)", one_is_singular},
    {"el", "Ελληνικά", one_is_singular},
    {"en", "English", one_is_singular},
    {"eo", "Esperanto", one_is_singular},
    {"es", "Español", one_is_singular},
    {"es-419", "Español (Latinoamérica)", one_is_singular},
    {"es-MX", "Español (México)", one_is_singular},
    {"et", "Eesti", one_is_singular},
    {"eu", "Euskara", one_is_singular},
    {"fa", "فارسی", zero_is_singular_too},
    {"fi", "Suomi", one_is_singular},
    {"fil", "Filipino", zero_is_singular_too},
    {"fr", "Français", zero_is_singular_too},
    {"fr-CA", "Français (Canada)", zero_is_singular_too},
    {"ga", "Gaeilge", irish_forms},
    {"gl", "Galego", one_is_singular},
    {"he", "עברית", one_is_singular},
    {"hi", "हिन्दी", zero_is_singular_too},
    {"hr", "Hrvatski", russian_forms},
    {"hu", "Magyar", one_is_singular},
    {"hy", "Հայերեն", zero_is_singular_too},
    {"id", "Bahasa Indonesia", one_form},
    {"is", "Íslenska", last_digit_forms},
    {"it", "Italiano", one_is_singular},
    {"ja", "日本語", one_form},
    {"ka", "ქართული", one_is_singular},
    {"kk", "Қазақша", one_is_singular},
    {"km", "ខ្មែរ", one_form},
    {"ko", "한국어", one_form},
    {"lt", "Lietuvių", lithuanian_forms},
    {"lv", "Latviešu", latvian_forms},
    {"mk", "Македонски", last_digit_forms},
    {"mr", "मराठी", one_is_singular},
    {"ms", "Bahasa Melayu", one_form},
    {"nb", "Norsk bokmål", one_is_singular},
    {"nl", "Nederlands", one_is_singular},
    {"nn", "Norsk nynorsk", one_is_singular},
    {"pl", "Polski", polish_forms},
    {"pt", "Português", one_is_singular},
    {"pt-BR", "Português (Brasil)", zero_is_singular_too},
    {"pt-PT", "Português (Portugal)", one_is_singular},
    {"ro", "Română", romanian_forms},
    {"ru", "Русский", russian_forms},
    {"sk", "Slovenčina", czech_forms},
    {"sl", "Slovenščina", slovenian_forms},
    {"sq", "Shqip", one_is_singular},
    {"sr", "Српски", russian_forms},
    {"sr-Latn", "Srpski", russian_forms},
    {"sv", "Svenska", one_is_singular},
    {"sw", "Kiswahili", one_is_singular},
    {"ta", "தமிழ்", one_is_singular},
    {"te", "తెలుగు", one_is_singular},
    {"th", "ไทย", one_form},
    {"tr", "Türkçe", one_is_singular},
    {"uk", "Українська", russian_forms},
    {"ur", "اردو", one_is_singular},
    {"uz", "Oʻzbekcha", one_is_singular},
    {"vi", "Tiếng Việt", one_form},
    {"zh-Hans", "简体中文", one_form},
    {"zh-CN", "简体中文", one_form},
    {"zh-Hant", "繁體中文", one_form},
    {"zh-TW", "繁體中文", one_form},
};

} // namespace

const KnownLanguage* known_language(std::string_view tag) {
    const KnownLanguage* best = nullptr;
    LanguageFit best_fit = LanguageFit::none;
    for (const KnownLanguage& known : known_languages) {
        const LanguageFit fit = language_fit(tag, known.tag);
        if (fit <= best_fit) continue;
        best = &known;
        best_fit = fit;
    }
    return best;
}

std::string own_name_of(std::string_view tag) {
    const KnownLanguage* known = known_language(tag);
    if (!known) return std::string{tag};
    std::string name = known->own_name;
    if (language_fit(tag, known->tag) == LanguageFit::same) return name;
    return name.append(" (").append(tag.substr(tag.find('-') + 1)).append(")");
}

} // namespace reprise::detail
