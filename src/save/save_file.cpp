#include "save/save_file.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "save/file_kind.hpp"
#include "save/format_1.hpp"
#include "save/validation.hpp"

namespace reprise::detail {
namespace {

/// Appends the size of `plain`, and that as a zlib stream.
void deflate_into(Bytes& out, ByteView plain) {
    append_number(out, std::uint64_t{plain.size()});
    append_bytes(out, bytes_of(zlib_compress(text_of(plain), CompressionLevel::fastest)));
}

Bytes inflated(ByteView packed, std::size_t max_size) {
    ByteReader in{packed};
    const auto size = in.number<std::uint64_t>();
    if (size > max_size) fail("it unpacks to {} MB; the limit is {}", size >> 20, max_size >> 20);
    Bytes bytes(size);
    if (!decompress(text_of(in.rest()), CompressedFormat::zlib, std::as_writable_bytes(std::span(bytes)))
             .has_size(size)) {
        fail("it is damaged: its content cannot be unpacked");
    }
    return bytes;
}

Bytes file_with(const SaveLabel& label, ByteView packed_content) {
    Bytes plain_label, packed_label;
    write_described({}, type_of<SaveLabel>(), &label, plain_label);
    deflate_into(packed_label, plain_label);

    Bytes file;
    begin_file(save_kind, file);
    append_number(file, std::uint64_t{sizeof(std::uint32_t) + packed_label.size() + packed_content.size()});
    append_number(file, static_cast<std::uint32_t>(packed_label.size()));
    append_bytes(file, packed_label);
    append_bytes(file, packed_content);
    append_number(file, hash_bytes(file));
    return file;
}

SaveLabel take_label(ByteReader& in) {
    constexpr std::size_t max_size = std::size_t{4} << 20;
    SaveLabel label;
    read_described(inflated(in.take(in.number<std::uint32_t>()), max_size), type_of<SaveLabel>(), &label);
    const Pixels& picture = label.picture;
    constexpr int longest_side = 1024;
    if (std::min(picture.width, picture.height) < 0 || std::max(picture.width, picture.height) > longest_side ||
        picture.width * picture.height != std::ssize(picture.colors)) {
        fail("it is damaged: its picture has the wrong size");
    }
    return label;
}

SaveFile read_format_2(ByteView packed) {
    ByteReader parts{packed};
    SaveFile save{.label = take_label(parts)};
    const Bytes plain = inflated(parts.rest(), max_stored_file_size);
    ByteReader in{plain};
    Shared<Schema::Pieces> pieces;
    for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
        const auto key = in.number<std::uint64_t>();
        const ByteView bytes = in.take(in.number<std::uint32_t>());
        pieces.edit().try_emplace(key, bytes.begin(), bytes.end());
    }
    save.schema = read_described(in.rest(), type_of<SaveContents>(), &save.contents, pieces);
    return save;
}

/// A save's version, and what lies between its size and its checksum.
std::pair<std::uint32_t, ByteView> checked_body(ByteView bytes) {
    ByteReader in{bytes};
    const std::uint32_t version = expect_file(save_kind, in);
    constexpr std::size_t two_numbers = 16;
    if (in.rest().size() < two_numbers) fail("it is cut short, after {} bytes", bytes.size());
    const auto size = in.number<std::uint64_t>();
    if (size > in.rest().size() - 8) {
        fail("it is cut short or damaged: {} bytes are missing", size - (in.rest().size() - 8));
    }
    const ByteView packed = in.take(size);
    const std::uint64_t checksum = hash_bytes(in.since(bytes));
    if (in.number<std::uint64_t>() != checksum) fail("it is damaged: its checksum is wrong");
    if (!in.rest().empty()) fail("it is damaged: {} bytes follow its end", in.rest().size());
    return {version, packed};
}

} // namespace

Bytes serialize_content(const SaveFile& save) {
    // The contents may have changed since the schema got its pieces.
    Shared<Schema::Pieces> pieces = save.schema.pieces;
    each_shared(type_of<SaveContents>(), &save.contents, [&](const SharedPart& part, auto bytes) {
        return !pieces->contains(part.node().hash) && pieces.edit().try_emplace(part.node().hash, bytes()).second;
    });
    Bytes plain;
    encode(type_of<Schema::Pieces>(), &*pieces, 1, plain);
    write_described(save.schema, type_of<SaveContents>(), &save.contents, plain);
    return plain;
}

Bytes pack_save(const SaveFile& save) { return pack_content(serialize_content(save), save.label); }

Bytes pack_content(ByteView plain, const SaveLabel& label) {
    if (plain.size() > max_stored_file_size) {
        fail("cannot save: the state takes {} MB; the limit is {}", plain.size() >> 20, max_stored_file_size >> 20);
    }
    Bytes packed;
    deflate_into(packed, plain);
    return file_with(label, packed);
}

SplitSave split_label(ByteView save, std::string_view origin) try {
    const auto [version, body] = checked_body(save);
    if (version == 1) return {{}, {save.begin(), save.end()}};
    ByteReader parts{body};
    SaveLabel label = take_label(parts);
    return {std::move(label), file_with({}, parts.rest())};
} catch (const Error& error) {
    fail("{}: {}", origin, error.what());
}

std::optional<std::string> save_without_zstd(std::string_view save) try {
    const auto [version, body] = checked_body(bytes_of(save));
    if (version != 1) return std::nullopt;
    const Bytes stored = stored_format_1_body(body);
    Bytes file;
    append_bytes(file, bytes_of(save_kind.magic));
    append_number(file, version);
    append_number(file, std::uint64_t{stored.size()});
    append_bytes(file, stored);
    append_number(file, hash_bytes(file));
    return std::string(text_of(file));
} catch (const Error&) {
    return std::nullopt; // Loading it gives the same error, to someone who can report it.
}

bool is_intact_save(ByteView bytes) {
    constexpr std::size_t checksum_size = 8;
    return bytes.size() > checksum_size && ByteReader{bytes.last(checksum_size)}.number<std::uint64_t>() ==
                                               hash_bytes(bytes.first(bytes.size() - checksum_size));
}

SaveLabel read_save_label(ByteView start) {
    ByteReader in{start};
    if (expect_file(save_kind, in) == 1) return {};
    in.number<std::uint64_t>();
    return take_label(in);
}

SaveFile unpack_save(ByteView bytes, std::string_view origin) try {
    const auto [version, body] = checked_body(bytes);
    SaveFile save = version == 1 ? read_save_format_1(body) : read_format_2(body);
    if (save.contents.world.scenes.empty()) fail("it is damaged: it holds no world");
    if (save.contents.ticks_per_second < 0 || save.contents.ticks_per_second > 1000)
        fail("it is damaged: its tick rate is impossible");
    validate_nodes(save.contents);
    validate_tree(save.contents.world);
    return save;
} catch (const Error& error) {
    fail("{}: {}", origin, error.what());
}

} // namespace reprise::detail
