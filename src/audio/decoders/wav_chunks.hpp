#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// libsndfile stops at padding between chunks and at a chunk whose name is not ASCII, needs the format before the
/// samples, and knows some codings only in another form. Returns a copy of the file that it can read, or nothing if
/// none is needed or the chunks cannot be followed.
std::optional<std::string> with_regular_chunks(std::string_view wav);

} // namespace reprise
