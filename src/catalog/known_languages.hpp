#pragma once

#include <string>
#include <string_view>

namespace reprise::detail {

struct KnownLanguage {
    const char* tag;
    const char* own_name;
    const char* plural_forms; ///< as gettext's header has it
};

/// The entry of this language or of its nearest kin: "de" for "de-AT". Null if there is none.
const KnownLanguage* known_language(std::string_view tag);

/// A language's name in itself, with the rest of the tag where that alone tells it apart: "Deutsch (AT)". The tag
/// stands for a language that is not known.
std::string own_name_of(std::string_view tag);

} // namespace reprise::detail
