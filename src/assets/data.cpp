#include <reprise/assets/data.hpp>

#include "assets/load.hpp"
#include "core/internal.hpp"

namespace reprise {

DataFile DataFile::load(const AssetSource& source) {
    detail::check_json(source.text(), source.name());
    return {std::string(source.text())};
}

void detail::read_data(const AssetSource& source, const TypeInfo& type, void* value) {
    read_json(source.text(), source.name(), type, value, AssetLoad::behind(source).names);
}

} // namespace reprise
