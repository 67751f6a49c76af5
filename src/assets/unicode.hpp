#pragma once

#include <string>
#include <string_view>

namespace reprise {

bool is_ascii(std::string_view text);

/// UTF-8 in Unicode's composed form (NFC), as keyboards type it; macOS stores a letter and its accent apart.
/// Text that is not UTF-8 stays as it is.
std::string composed(std::string_view text);

} // namespace reprise
