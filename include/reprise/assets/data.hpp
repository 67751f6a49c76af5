#pragma once

#include <reprise/assets/kind.hpp>
#include <reprise/assets/source.hpp>
#include <reprise/core/json.hpp>

#include <string>

namespace reprise {

/// A JSON file whose syntax is valid. `Assets::data` reads one into a struct.
struct DataFile {
    std::string text{};

    /// Throws an `Error` with the place of an error in the syntax.
    static DataFile load(const AssetSource& source);
};

namespace detail {

void read_data(const AssetSource& source, const TypeInfo& type, void* value);

/// A JSON file as the content `T`.
template <class T>
struct DataAs {
    T value{};

    static DataAs load(const AssetSource& source) {
        DataAs data;
        read_data(source, type_of<T>(), &data.value);
        return data;
    }
};

template <class T>
inline constexpr AssetKind kind_of<DataAs<T>> = AssetKind::data;

} // namespace detail
} // namespace reprise
