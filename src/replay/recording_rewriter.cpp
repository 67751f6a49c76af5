// Writing a parsed recording anew would change it: how the input of format 1 is read depends on the game's types, and
// how a path is read on the machine. So this copies the bytes, and changes only the files and the checksums.
#include "replay/recording_format.hpp"

#include "core/internal.hpp"

namespace reprise::detail {
namespace {

std::optional<std::string> with_header_save_replaced(std::string_view described, const FileReplacers& replacers) {
    RecordingHeader header;
    read_described(bytes_of(described), type_of<RecordingHeader>(), &header);
    std::optional<std::string> save = header.save.empty() ? std::nullopt : replacers.save(header.save);
    if (!save) return std::nullopt;
    header.save = std::move(*save);
    Bytes bytes;
    write_described({}, type_of<RecordingHeader>(), &header, bytes);
    return std::string(text_of(bytes));
}

/// In format 1, a slot's file is the member "hex" of an event.
std::optional<std::string> with_hex_save_replaced(std::string_view json, const FileReplacers& replacers) {
    std::string hex;
    scan_json(json, {}, [&](const JsonToken& token) {
        if (token.key == "hex") hex = token.text;
    });
    const std::optional<std::string> save = replacers.save(from_hex(hex).value_or(""));
    const std::size_t at = json.find(hex);
    if (!save || at == std::string_view::npos) return std::nullopt;
    return std::string(json).replace(at, hex.size(), to_hex(*save));
}

std::optional<std::string> replaced_part(const RecordingPart& part, const FileReplacers& replacers) {
    switch (part.kind) {
    case RecordingPart::header: return with_header_save_replaced(part.content, replacers);
    case RecordingPart::file_version: return replacers.version(std::string(part.path), part.content);
    case RecordingPart::slot_file: return replacers.save(part.content);
    case RecordingPart::format_1_slot_file: return with_hex_save_replaced(part.content, replacers);
    case RecordingPart::checksum: break;
    }
    return std::nullopt;
}

void append_counted_text(std::string& out, std::string_view text) {
    std::size_t count = text.size();
    for (; count >= 0x80; count >>= 7) out += static_cast<char>(count | 0x80);
    out += static_cast<char>(count);
    out += text;
}

} // namespace

std::optional<std::string> with_files_replaced(std::string_view recording, std::string_view origin,
                                               const FileReplacers& replacers) {
    std::vector<RecordingPart> parts;
    const bool is_finished = read_recording(bytes_of(recording), origin, &parts).final_hash.has_value();
    // A last record that is cut short never counted.
    while (parts.back().kind != RecordingPart::checksum) parts.pop_back();

    std::string out;
    std::size_t copied = 0, summed = 0;
    std::uint32_t crc = 0;
    bool has_changed = false;
    for (const RecordingPart& part : parts) {
        const std::optional<std::string> replacement = replaced_part(part, replacers);
        if (!replacement && part.kind != RecordingPart::checksum) continue;
        out += recording.substr(copied, part.offset - copied);
        copied = static_cast<std::size_t>(part.content.data() - recording.data()) + part.content.size();
        if (replacement) {
            append_counted_text(out, *replacement);
            has_changed = true;
            continue;
        }
        crc = crc_of(crc, bytes_of(out).subspan(summed));
        for (std::size_t byte = 0; byte < part.content.size(); ++byte) out += static_cast<char>(crc >> 8 * byte);
        summed = out.size();
    }
    if (!has_changed) return std::nullopt;
    if (is_finished) out += end_mark;
    return out;
}

} // namespace reprise::detail
