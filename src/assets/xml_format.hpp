#pragma once

#include <string>
#include <string_view>

namespace reprise::detail {

class Document;

/// All that needs pugixml.
struct XmlFormat {
    void (*read)(Document& document);
    /// Looks only at the start of the text, and leaves damage after that to `read`.
    std::string (*root_name)(std::string_view text);
};

extern const XmlFormat xml_reader;
/// See optional_formats.hpp.
extern const XmlFormat* const linked_xml;

} // namespace reprise::detail
