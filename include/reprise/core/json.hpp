#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/detail/reflect.hpp>

#include <string>
#include <string_view>

namespace reprise {

namespace detail {

/// Lets JSON spell an asset handle as its path. Without it, an id is written as `#` and 16 hex digits.
class AssetNames {
public:
    /// The asset's path, or nothing if it is unknown.
    virtual std::string name_of(AssetId id) const = 0;
    /// Throws an `Error` unless `name` is an asset that loads as `content` (see `TypeInfo::content`).
    virtual AssetId id_of(std::string_view name, std::string_view content) const = 0;

protected:
    ~AssetNames() = default;
};

/// Appends `value` as one line of JSON.
void write_json(const TypeInfo& type, const void* value, std::string& out, const AssetNames* assets = nullptr);

/// Appends `text` in quotes.
void write_json_text(std::string_view text, std::string& out);

/// Sets the parts of `value` that `json` mentions. Throws an `Error` that starts with `origin` and names the field.
void read_json(std::string_view json, std::string_view origin, const TypeInfo& type, void* value,
               const AssetNames* assets = nullptr);

} // namespace detail

/// Serializes any state or event as one line of JSON, with fields and enumerators by name.
template <class T>
std::string to_json(const T& value) {
    std::string json;
    detail::write_json(detail::type_of<T>(), &value, json);
    return json;
}

/// Deserializes a `T` from JSON; missing fields keep their defaults. An `Error` starts with `origin` and names the
/// field.
template <class T>
T from_json(std::string_view json, std::string_view origin = "JSON") {
    T value{};
    detail::read_json(json, origin, detail::type_of<T>(), &value);
    return value;
}

} // namespace reprise
