#include "save/save_file.hpp"

#include "assets/inside.hpp"
#include "core/catalogue.hpp"
#include "core/fail.hpp"
#include "save/file_kind.hpp"
#include "save/placer.hpp"
#include "save/soundness.hpp"
#include "world/universe.hpp"

#include <reprise/assets/assets.hpp>

#include <zlib.h>

namespace reprise::detail {
namespace {

/// Adds the types of the game's values to a schema, and throws for what a later load would have to refuse.
class Describer {
public:
    explicit Describer(Schema& schema) : schema_(schema) {}

    void describe(const SharedPart& part) {
        if (const auto* value = part.get_if<ValueImage>()) describe(value->type, value->data, 1);
        if (const auto* pending = part.get_if<EventImage>()) describe(pending->event.type, pending->event.data, 1);
        const auto* table = part.get_if<TableImage>();
        if (!table) return;
        for (const NamedType& type : *table->types) describe(type, {}, 0);
        for (const Shared<PageImage>& page : table->pages) {
            if (!pages_.insert(&*page).second) continue;
            for (std::size_t i = 0; i < page->columns.size(); ++i) {
                describe((*table->types)[i], *page->columns[i], page->rows->entities.size());
            }
        }
    }

private:
    void describe(const NamedType& named, const Encoded& values, std::size_t count) {
        if (!named.info.value) return;
        const std::size_t known = schema_.types().size();
        const TypeNumber type = schema_.add(*named.info.value);
        if (schema_.types().size() > known || schema_.named(named.name) != type) find_type(named.name);
        ValueReader reader{schema_, values.bytes};
        try {
            for (std::size_t i = 0; i < count && !schema_.fixed_size(type); ++i) reader.skip(type);
        } catch (const Error& error) {
            fail("cannot save a {}: {}", named.info.value->short_name, error.what());
        }
    }

    Schema& schema_;
    std::set<const PageImage*> pages_;
};

Bytes inflated(ByteView packed) {
    ByteReader in{packed};
    const auto size = in.number<std::uint64_t>();
    if (size > max_stored_file_size) {
        fail("it unpacks to {} MB; the limit is {}", size >> 20, max_stored_file_size >> 20);
    }
    Bytes bytes(size);
    auto written = static_cast<uLongf>(size);
    if (uncompress(bytes.data(), &written, in.rest().data(), in.rest().size()) != Z_OK || written != size) {
        fail("it is damaged: its content cannot be unpacked");
    }
    return bytes;
}

SaveFile read_content(ByteView plain) {
    ByteReader in{plain};
    Shared<Schema::Pieces> pieces;
    for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
        const auto key = in.number<std::uint64_t>();
        const ByteView bytes = in.take(in.number<std::uint32_t>());
        pieces.edit().try_emplace(key, bytes.begin(), bytes.end());
    }
    SaveFile save;
    save.schema = read_described(in.rest(), type_of<SaveContents>(), &save.contents, pieces);
    return save;
}

SaveFile read_save(ByteView bytes) {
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

    SaveFile save = version == 1 ? read_save_format_1(packed) : read_content(inflated(packed));
    if (save.contents.world.scenes.empty()) fail("it is damaged: it holds no world");
    check_shapes(save.contents);
    check_image(save.contents.world);
    return save;
}

} // namespace

SaveFile make_save(const Universe& universe, const StateImage& image, std::string game) {
    try {
        check_size(image);
    } catch (const Error& error) {
        fail("cannot save: {}", error.what());
    }
    SaveFile save;
    SaveContents& contents = save.contents;
    contents.engine = engine_version();
    contents.game = std::move(game);
    contents.game_version = universe.rules.book().migrations().version();
    contents.opened = detail::inside(universe.assets).opened();
    for (const AssetInfo& asset : universe.assets.list()) contents.assets.push_back(asset.path);
    contents.world = image;
    contents.world.vault = {};
    contents.slots = image.vault->slots;
    for (const auto& [name, list] : image.vault->checkpoints) {
        SavedCheckpoints& saved = contents.checkpoints[name] = {list.first};
        list.worlds.each([&](std::uint64_t, const Shared<StateImage>& world) { saved.worlds.push_back(world); });
    }

    Describer describer{save.schema};
    std::set<std::pair<std::uint64_t, std::uint32_t>> seen;
    each_shared(type_of<SaveContents>(), &contents, [&](const SharedPart& part, auto bytes) {
        if (!seen.emplace(part.node().hash, part.type->index).second) return false;
        describer.describe(part);
        save.schema.pieces.edit().try_emplace(part.node().hash, bytes());
        return true;
    });
    return save;
}

Bytes plain_save(const SaveFile& save) {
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

Bytes pack_save(const SaveFile& save) { return seal_save(plain_save(save)); }

Bytes seal_save(ByteView plain) {
    if (plain.size() > max_stored_file_size) {
        fail("cannot save: the state takes {} MB; the limit is {}", plain.size() >> 20, max_stored_file_size >> 20);
    }
    uLongf size = compressBound(plain.size());
    Bytes packed(size);
    if (const int result = compress2(packed.data(), &size, plain.data(), plain.size(), Z_BEST_SPEED); result != Z_OK) {
        fail("cannot save: {}", zError(result));
    }

    Bytes file;
    begin_file(save_kind, file);
    append_number(file, std::uint64_t{sizeof(std::uint64_t) + size});
    append_number(file, std::uint64_t{plain.size()});
    append_bytes(file, ByteView{packed}.first(size));
    append_number(file, hash_bytes(file));
    return file;
}

SaveFile unpack_save(ByteView bytes, std::string_view origin) {
    try {
        return read_save(bytes);
    } catch (const Error& error) {
        fail("{}: {}", origin, error.what());
    }
}

} // namespace reprise::detail
