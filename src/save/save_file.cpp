#include "save/save_file.hpp"

#include "assets/inside.hpp"
#include "core/catalogue.hpp"
#include "core/fail.hpp"
#include "save/file_kind.hpp"
#include "save/placer.hpp"
#include "save/vault.hpp"
#include "world/universe.hpp"

#include <reprise/assets/assets.hpp>

#include <zstd.h>

namespace reprise::detail {
namespace {

SavedWorld describe_world(const StateImage& image, Schema& schema) {
    each_values(image, [&](const Values& values, std::size_t count) {
        const std::size_t known = schema.types().size();
        const TypeNumber type = schema.add(*values.info.value);
        // Both throw for what a later load would have to refuse.
        if (schema.types().size() > known || schema.named(values.type) != type) find_type(values.type);
        ValueReader reader{schema, values.bytes};
        try {
            for (std::size_t i = 0; i < count; ++i) reader.skip(type);
        } catch (const Error& error) {
            fail("cannot save a {}: {}", values.info.value->short_name, error.what());
        }
    });
    SavedWorld world{image};
    world.image.vault = {};
    for (const SceneImage& scene : image.scenes) {
        for (const EventImage& event : scene.events) {
            const SourceLine site = event.source.value;
            world.sources.push_back({site.file ? site.file : "", site.line});
        }
    }
    return world;
}

Bytes unpacked(ByteView packed) {
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR) fail("it is damaged: its content cannot be unpacked");
    if (size > max_stored_file_size)
        fail("it unpacks to {} MB; the limit is {}", size >> 20, max_stored_file_size >> 20);
    Bytes bytes(size);
    if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) {
        fail("it is damaged: its content cannot be unpacked");
    }
    return bytes;
}

SaveFile read_save(ByteView bytes) {
    ByteReader in{bytes};
    expect_file(save_kind, in);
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

    SaveFile save;
    save.schema = read_described(unpacked(packed), type_of<SaveContents>(), &save.contents);
    if (save.contents.world.image.scenes.empty()) fail("it is damaged: it holds no world");
    return save;
}

} // namespace

void each_values(const StateImage& image, FunctionRef<void(const Values&, std::size_t)> visit) {
    for (const SceneImage& scene : image.scenes) {
        if (!scene.scene.type.empty()) visit(scene.scene, 1);
        for (const Values& state : scene.state) visit(state, 1);
        for (const TableImage& table : scene.tables) {
            for (const Values& column : table.columns) visit(column, table.entities.size());
        }
        for (const EventImage& event : scene.events) visit(event.event, 1);
    }
    if (image.request && !image.request->value.type.empty()) visit(image.request->value, 1);
}

SaveFile make_save(const Universe& universe, const StateImage& image, std::string game) {
    SaveFile save;
    SaveContents& contents = save.contents;
    contents.engine = engine_version();
    contents.game = std::move(game);
    contents.game_version = universe.rules.book().migrations().version();
    contents.opened = detail::inside(universe.assets).opened();
    for (const AssetInfo& asset : universe.assets.list()) contents.assets.push_back(asset.path);
    contents.world = describe_world(image, save.schema);
    if (const Vault* vault = image.vault.value.get()) {
        for (const auto& [list, worlds] : vault->checkpoints) {
            for (const Kept& world : worlds)
                contents.checkpoints[list].push_back(describe_world(world->image, save.schema));
        }
        for (const auto& [slot, world] : vault->slots) contents.slots[slot] = describe_world(world->image, save.schema);
    }
    return save;
}

Bytes pack_save(const SaveFile& save) {
    Bytes plain;
    write_described(save.schema, type_of<SaveContents>(), &save.contents, plain);
    return seal_save(plain);
}

Bytes seal_save(ByteView plain) {
    if (plain.size() > max_stored_file_size) {
        fail("cannot save: the state takes {} MB; the limit is {}", plain.size() >> 20, max_stored_file_size >> 20);
    }
    Bytes packed(ZSTD_compressBound(plain.size()));
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 3);
    if (ZSTD_isError(size)) fail("cannot save: {}", ZSTD_getErrorName(size));

    Bytes file;
    begin_file(save_kind, file);
    append_number(file, std::uint64_t{size});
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
