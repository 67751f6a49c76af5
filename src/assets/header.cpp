#include "assets/tools.hpp"

#include "assets/naming.hpp"
#include "assets/paths.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <cctype>

namespace reprise {
namespace {

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char byte : text) {
        const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
        literal += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    }
    return literal + '"';
}

std::string handle_type(AssetKind kind) {
    std::string type(detail::name_of(kind));
    type.front() = static_cast<char>(std::toupper(type.front()));
    return "::reprise::" + type;
}

/// A name that several files want is declared once for each, so that only its use is an error, and one that lists them.
std::string declare_ambiguous_names(const NameScope& scope) {
    std::map<std::string, std::vector<std::string>> claims;
    for (const auto& [handle, file] : scope.handles) {
        if (handle == hashed_name(*file))
            claims[unicode_identifier_for(without_extension(file_name_of(file->path)))].push_back(handle);
    }
    std::string text;
    for (const auto& [name, handles] : claims) {
        if (handles.size() < 2 || scope.handles.contains(name) || scope.folders.contains(name)) continue;
        for (const std::string& handle : handles)
            text += fmt::format("inline namespace {0}_clash {{ constexpr auto {1} = {0}; }}\n", handle, name);
    }
    return text;
}

std::string declare_handles(const std::string& name, const NameScope& scope) {
    std::string text = fmt::format("namespace {} {{\n", name);
    for (const auto& [handle, file] : scope.handles) {
        text += fmt::format("constexpr {} {}{{::reprise::asset_id({})}};\n", handle_type(file->kind), handle,
                            string_literal(file->path));
    }
    text += declare_ambiguous_names(scope);
    for (const auto& [inner_name, inner] : scope.folders) text += declare_handles(inner_name, inner);
    return text + fmt::format("}} // namespace {}\n", name);
}

} // namespace

std::string asset_header(const std::string& folder, const std::string& scope) {
    const Assets assets(folder);
    const NameScope root = name_assets(assets.list()).root;
    std::string paths;
    for (const AssetInfo& file : assets.list()) {
        if (file.kind != AssetKind::other) paths += fmt::format("    {},\n", string_literal(file.path));
    }
    // The variable's name differs between games, so that one program can hold the headers of several.
    return fmt::format("// Generated from the assets folder by each build. Do not edit.\n"
                       "#pragma once\n\n"
                       "#include <reprise/assets/detail/names.hpp>\n\n"
                       "// NOLINTBEGIN\n"
                       "{}\n"
                       "inline const bool reprise_assets_{:016x} = ::reprise::detail::note_asset_paths({{\n{}}});\n"
                       "// NOLINTEND\n",
                       declare_handles(scope, root), static_cast<std::uint64_t>(asset_id(paths)), paths);
}

std::vector<std::string> name_clashes(const std::string& folder, const Assets& assets) {
    std::vector<std::string> messages = name_assets(assets.list()).clashes;
    for (std::string& message : messages) message = fmt::format("{}: {}", folder, message);
    return messages;
}

void update_asset_header(const std::string& folder, const std::string& scope, const std::string& file) {
    const std::string text = asset_header(folder, scope);
    const std::shared_ptr<const FileTree> disk = open_folder("");
    if (!disk->stamp(file) || disk->read(file) != text) write_file(file, text);
}

} // namespace reprise
