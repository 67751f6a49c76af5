#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace reprise::detail {

/// How deep JSON may nest.
inline constexpr std::size_t max_json_depth = 200;
/// How many values one JSON or XML file may hold.
inline constexpr std::size_t max_file_values = std::size_t{1} << 25;

/// Whether JSON text may hold more than `max_file_values`. It goes by the commas and brackets, and takes no memory.
bool has_too_many_values(std::string_view json);

/// JSON text in which a comma after the last item of a list or an object has become a space, so that all else keeps
/// its line and column. Text that has none is not copied, and must outlive this.
class StrictCommas {
public:
    explicit StrictCommas(std::string_view json);

    std::string_view text() const { return changed_.empty() ? given_ : changed_; }

private:
    std::string_view given_;
    std::string changed_;
};

/// Throws what `parse_json` would, and builds nothing.
void check_json(std::string_view text, std::string_view origin);

/// Parses JSON that a person wrote; comments and trailing commas are allowed. Bad syntax, a repeated key or a broken
/// limit throws an `Error` that starts with `origin`.
nlohmann::json parse_json(std::string_view text, std::string_view origin, std::size_t max_depth = max_json_depth);

} // namespace reprise::detail
