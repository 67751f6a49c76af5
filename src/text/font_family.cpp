// Reads a .fonts file. It holds handles, so families share their fonts, and a fallback is loaded only if it is needed.
#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "text/font_format.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::size_t max_family_members = 64;
constexpr std::string_view built_in_font_name = "built-in";

void expect_known_keys(Node record, const std::vector<std::string>& known) {
    for (const Node member : record.members()) {
        if (std::ranges::find(known, member.key()) == known.end())
            member.fail("is not a known key" + nearest_hint(member.key(), known));
    }
}

float positive_number(Node node, float most, float fallback) {
    const float number = node.number(fallback);
    if (node && !(number > 0 && number <= most)) node.expected(fmt::format("a number above 0, up to {}", most));
    return number;
}

Font read_member_file(Node name, int index) {
    constexpr std::string_view extensions[] = {".ttf", ".otf", ".ttc", ".otc", ".fnt", ".xml"};
    if (std::ranges::find(extensions, lower_case_extension(name.text())) == std::end(extensions))
        name.expected(R"(a .ttf, .otf, .ttc, .otc, .fnt or .xml file, or "built-in")");
    if (index > 0) {
        const AssetSource file = name.source().sibling(name.text(), "font", name.line());
        const std::uint64_t count = file.bytes().starts_with("ttcf") ? big_endian(file.bytes(), 8, 4) : 1;
        if (static_cast<std::uint64_t>(index) >= count)
            name.fail(fmt::format("the index is {}, but \"{}\" holds {} and counts from 0", index, name.text(), count));
    }
    return name.source().handle<Typeface>(name.text(), "font", name.line());
}

FamilyMember read_family_member(Node entry) {
    FamilyMember member;
    const bool is_record = entry.kind() == NodeKind::record;
    if (is_record) {
        expect_known_keys(entry, {"file", "bold", "italic", "bold_italic", "index", "scale", "languages"});
        member.index = entry["index"].integer(0, 0xffff, 0);
        member.scale = positive_number(entry["scale"], 8, 1);
        for (const Node language : entry["languages"].items()) member.languages.emplace_back(language.text());
        std::size_t style = 1;
        for (const char* key : {"bold", "italic", "bold_italic"}) {
            if (entry[key]) member.files[style] = read_member_file(entry[key], member.index);
            ++style;
        }
    }
    const Node file = is_record ? entry["file"] : entry;
    if (file.text() != built_in_font_name) member.files[0] = read_member_file(file, member.index);
    return member;
}

FontFile read_font_family(const AssetSource& source) {
    const Document document(source);
    const Node root = document.root();
    expect_known_keys(root, {"fonts", "size", "line_height"});
    FontFile file;
    file.family.size = positive_number(root["size"], 1024, 0);
    file.family.line_height = positive_number(root["line_height"], 8, 0);
    const std::vector<Node> entries = root["fonts"].required().items();
    if (entries.empty() || entries.size() > max_family_members)
        root["fonts"].fail(fmt::format("must list from 1 to {} fonts", max_family_members));
    for (const Node entry : entries) file.family.members.push_back(read_family_member(entry));
    return file;
}

} // namespace

constexpr FontFormat font_family_reader{read_font_family};

} // namespace reprise::detail
