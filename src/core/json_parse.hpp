#pragma once

#include <reprise/core/function_ref.hpp>

#include <nlohmann/json_fwd.hpp>

#include <string_view>

// The engine's one JSON parser, which is nlohmann's. It gives a DOM, or tokens one by one as a SAX parser does.
namespace reprise::detail {

/// How deep a JSON or XML file may nest.
inline constexpr std::size_t max_json_depth = 256;
/// How many values one JSON or XML file may hold.
inline constexpr std::size_t max_file_values = std::size_t{1} << 25;

/// Whether JSON text may hold more than `max_file_values`. It counts commas and brackets, and takes no memory.
bool has_too_many_values(std::string_view json);

/// A value, or the start or the end of an array or an object. Its views last until the next token.
struct JsonToken {
    enum Type { null, boolean, integer, real, string, start_array, start_object, end_array, end_object };

    Type type = null;
    /// How many arrays and objects lie around it.
    std::size_t depth = 0;
    /// Its name if it is, or starts, a member of an object.
    std::string_view key{};
    /// What a string says, with its escapes decoded.
    std::string_view text{};
    /// For a boolean, 0 or 1.
    double number = 0;
    /// Where it is spelt in the parsed text.
    std::size_t offset = 0, size = 0;

    bool is_start() const { return type == start_array || type == start_object; }
    bool is_end() const { return type == end_array || type == end_object; }
};

struct JsonOptions {
    /// An error starts with "ORIGIN:LINE:COLUMN", or with the column alone if this is empty.
    std::string_view origin{};
    std::size_t max_depth = max_json_depth;
    /// Refuses comments and trailing commas, which files that people write may have.
    bool strict = false;
};

/// Calls `visit` for each token in order, and builds nothing. A byte-order mark is skipped. Bad syntax or a broken
/// limit throws an `Error`.
void scan_json(std::string_view text, const JsonOptions& options, FunctionRef<void(const JsonToken&)> visit);

/// Parses JSON that a person wrote. It throws what `scan_json` would, and an `Error` for a repeated key.
nlohmann::json parse_json(std::string_view text, std::string_view origin, std::size_t max_depth = max_json_depth);

/// Throws what `parse_json` would, and builds nothing.
void check_json(std::string_view text, std::string_view origin, std::size_t max_depth = max_json_depth);

} // namespace reprise::detail
