#include "save/format_1.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "save/file_kind.hpp"

#include <reprise/core/json.hpp>

namespace reprise::detail {

// The layout of a save, in which each world is whole and no list is in pages. The fields' names are those in the files.

struct ValuesV1 {
    std::string type{};
    Bytes bytes{};
};

struct TableV1 {
    std::vector<Entity> entities{};
    std::vector<std::uint32_t> inactive_rows{};
    std::vector<ValuesV1> columns{};
};

struct EventV1 {
    EventId id = 0;
    EventId cause = 0;
    Tick due = 0;
    Tick ticket_due = 0;
    std::optional<Entity> to{};
    Entity from{};
    ValuesV1 event{};
};

struct SceneV1 {
    ValuesV1 scene{};
    Below lets_below{};
    Clock clock{};
    ClockState pace{};
    Tick now = 0;
    std::vector<ValuesV1> state{};
    std::vector<Name> paused{};
    std::vector<TableV1> tables{};
    std::vector<EventV1> events{};
};

struct RequestV1 {
    SceneChange change{};
    ValuesV1 value{};
    Below below{};
    EventId cause = 0;
};

struct TreeV1 {
    Tick tick = 0;
    EventId last_event = 0;
    std::uint64_t run_seed = 0;
    std::uint64_t seed = 0;
    InputNode input{};
    std::map<Name, Random> random{};
    std::vector<std::uint32_t> generations{};
    std::vector<std::uint32_t> free_slots{};
    std::vector<SceneV1> scenes{};
    std::optional<RequestV1> request{};
    std::uint64_t vault_hash = 0;
};

struct WorldV1 {
    TreeV1 image{};
    std::vector<Site> sources{}; ///< of the pending events, scene by scene
};

struct ContentsV1 {
    std::string engine{};
    std::string game{};
    int game_version = 0;
    std::vector<std::string> opened{};
    std::vector<std::string> assets{};
    WorldV1 world{};
    std::map<Name, std::vector<WorldV1>> checkpoints{};
    std::map<std::string, WorldV1> slots{};
};

/// The event that held a slot's file. Recordings and scripts name this type.
struct SlotRead {
    std::string slot{};
    std::string hex{};
};

namespace {

/// The engine's saved types that have been renamed: the name in release 0.1, and today's.
constexpr std::pair<std::string_view, std::string_view> renamed_types[] = {
    {"reprise::detail::BeginningTweens", "reprise::detail::Scratch"},
    {"reprise::detail::SaveDesk", "reprise::detail::SaveRequestQueue"},
    {"reprise::detail::SlotKept", "reprise::detail::SlotChanged"},
    {"reprise::detail::Soundscape", "reprise::detail::SoundState"},
};

std::string current_name(std::string_view type) {
    for (const auto& [old, current] : renamed_types) {
        if (type == old) return std::string{current};
    }
    // Template arguments had the compiler's spelling, as a name that `Describe` pins still may.
    const bool is_pinned = std::ranges::count(all_types(), type, &TypeInfo::name) > 0;
    return is_pinned ? std::string{type} : portable_name(type);
}

/// The engine has gained types since, such as `DeleteSlot`. A short name that a game's type has too means the game's.
std::string unambiguous_name(const std::string& name) {
    std::vector<std::string_view> matches;
    for (const TypeInfo* type : all_types()) {
        if (type->short_name == name) matches.push_back(type->name);
    }
    const auto is_engines = [](std::string_view match) { return match.starts_with("reprise::"); };
    return std::erase_if(matches, is_engines) > 0 && matches.size() == 1 ? std::string{matches.front()} : name;
}

Schema upgrade(const Schema& old) {
    std::vector<SavedType> types = old.types();
    for (SavedType& type : types) type.name = current_name(type.name);
    return Schema{std::move(types)};
}

/// The start of a Zstandard frame that states its size in the next 8 bytes. Each block has a header of 3 bytes: a bit
/// that marks the last, two that are 0 for a block that is not compressed, and its size.
constexpr std::string_view stored_frame_mark = "\x28\xb5\x2f\xfd\xe0";
constexpr std::size_t zstd_block_header_size = 3, largest_zstd_block = 1 << 17;

/// The content of a frame that `stored_format_1_body` wrote; nothing for any other.
std::optional<Bytes> stored_content(ByteView packed) {
    if (!text_of(packed).starts_with(stored_frame_mark)) return std::nullopt;
    ByteReader in{packed.subspan(stored_frame_mark.size())};
    const auto size = in.number<std::uint64_t>();
    if (size > max_stored_file_size) return std::nullopt;
    Bytes content;
    while (!in.rest().empty()) {
        const std::uint64_t header = little_endian(text_of(in.take(zstd_block_header_size)), 0, zstd_block_header_size);
        if ((header >> 1 & 3) != 0) return std::nullopt;
        append_bytes(content, in.take(header >> 3));
    }
    if (content.size() != size) fail("it is damaged: its content cannot be unpacked");
    return content;
}

Bytes zstd_decompress(ByteView packed) {
    if (std::optional<Bytes> content = stored_content(packed)) return std::move(*content);
    if (!has_zstd()) {
        fail("it is a save of format 1, from Reprise 0.1, and this build lacks the Zstandard library that reads it; "
             "load it in a Linux build that has that library, and save it again");
    }
    const std::optional<std::uint64_t> size = zstd_content_size(text_of(packed));
    if (!size) fail("it is damaged: its content cannot be unpacked");
    if (*size > max_stored_file_size) {
        fail("it unpacks to {} MB; the limit is {}", *size >> 20, max_stored_file_size >> 20);
    }
    Bytes bytes(*size);
    if (!decompress(text_of(packed), CompressedFormat::zstd, std::as_writable_bytes(std::span(bytes)))
             .has_size(*size)) {
        fail("it is damaged: its content cannot be unpacked");
    }
    return bytes;
}

template <class Item>
std::vector<Item> page_of(const std::vector<Item>& items, std::size_t first, std::size_t size) {
    return {items.data() + first, items.data() + std::min(first + size, items.size())};
}

NumberPages upgrade(const std::vector<std::uint32_t>& numbers) {
    NumberPages pages;
    for (std::size_t first = 0; first < numbers.size(); first += Entities::page_slots) {
        pages.edit().emplace_back(page_of(numbers, first, Entities::page_slots));
    }
    return pages;
}

ValueNode upgrade(ValuesV1 values) { return {{current_name(values.type)}, {std::move(values.bytes)}}; }

TableNode upgrade(const TableV1& old, const Schema& schema) {
    constexpr std::size_t page_rows = Table::page_rows;
    TableNode table;
    for (std::size_t first = 0; first < old.entities.size(); first += page_rows) {
        table.pages.emplace_back().edit().rows.edit().entities = page_of(old.entities, first, page_rows);
    }
    for (const std::uint32_t row : old.inactive_rows) {
        if (row >= old.entities.size()) fail("it is damaged: an inactive entity does not exist");
        table.pages[row / page_rows].edit().rows.edit().inactive_rows.push_back(static_cast<std::uint8_t>(row));
    }
    for (const ValuesV1& column : old.columns) {
        table.types.edit().push_back({current_name(column.type)});
        const TypeNumber type = schema.named(table.types->back().name);
        ValueReader in{schema, column.bytes};
        for (Shared<PageNode>& page : table.pages) {
            const ByteView start = in.rest();
            for (std::size_t row = 0; row < page->rows->entities.size() && schema.fixed_size(type) != 0; ++row) {
                in.skip(type);
            }
            const ByteView bytes = in.since(start);
            Shared<Encoded>& part = page.edit().columns.emplace_back();
            if (!bytes.empty()) part.edit().bytes.assign(bytes.begin(), bytes.end());
        }
        in.expect_end();
    }
    return table;
}

SceneNode upgrade(SceneV1 old, std::span<const Site>& sources, const Schema& schema) {
    SceneNode scene{Shared{upgrade(std::move(old.scene))}, old.lets_below, old.clock, old.pace, old.now};
    for (ValuesV1& state : old.state) scene.state.emplace_back(upgrade(std::move(state)));
    scene.paused = std::move(old.paused);
    for (const TableV1& table : old.tables) scene.tables.edit().emplace_back(upgrade(table, schema));
    for (EventV1& event : old.events) {
        if (scene.events.find(event.id)) fail("it is damaged: two pending events have the same id");
        const Site site = sources.empty() ? Site{} : std::exchange(sources, sources.subspan(1)).front();
        scene.events.set(event.id, Shared{EventNode{event.id, event.cause, event.due, event.ticket_due, event.to,
                                                    event.from, upgrade(std::move(event.event)), site}});
    }
    return scene;
}

StateTree upgrade(WorldV1 world, const Schema& schema) {
    TreeV1& old = world.image;
    StateTree tree{old.tick, old.last_event, old.run_seed, old.seed, std::move(old.input), std::move(old.random)};
    tree.generations = upgrade(old.generations);
    tree.free_slots = upgrade(old.free_slots);
    std::span<const Site> sources = world.sources;
    for (SceneV1& scene : old.scenes) tree.scenes.push_back(upgrade(std::move(scene), sources, schema));
    if (auto& request = old.request) {
        tree.requests = {{request->change, Shared{upgrade(std::move(request->value))}, request->below, request->cause}};
    }
    return tree;
}

} // namespace

SaveFile read_save_format_1(ByteView packed) {
    ContentsV1 old;
    SaveFile save{upgrade(read_described(zstd_decompress(packed), type_of<ContentsV1>(), &old))};
    const auto tree_of = [&](WorldV1& world) { return upgrade(std::move(world), save.schema); };
    save.contents = {old.engine, old.game,          old.game_version, with_own_asset_paths(old.opened),
                     old.assets, tree_of(old.world)};
    save.format = 1;
    for (auto& [list, worlds] : old.checkpoints) {
        for (WorldV1& world : worlds) save.contents.checkpoints[list].worlds.emplace_back(tree_of(world));
    }
    for (auto& [slot, world] : old.slots) save.contents.slots[slot] = Shared{tree_of(world)};
    return save;
}

Bytes stored_format_1_body(ByteView packed) {
    const Bytes content = zstd_decompress(packed);
    Bytes frame;
    append_bytes(frame, bytes_of(stored_frame_mark));
    append_number(frame, std::uint64_t{content.size()});
    ByteReader in{content};
    do {
        const ByteView block = in.take(std::min(in.rest().size(), largest_zstd_block));
        const std::size_t header = block.size() << 3 | (in.rest().empty() ? 1 : 0);
        for (std::size_t byte = 0; byte < zstd_block_header_size; ++byte)
            frame.push_back(static_cast<std::uint8_t>(header >> 8 * byte));
        append_bytes(frame, block);
    } while (!in.rest().empty());
    return frame;
}

void upgrade_format_1_input(InputFrame& frame) {
    for (Injection& injection : std::exchange(frame.injections, {})) {
        injection.type = unambiguous_name(current_name(injection.type));
        if (injection.type == type_of<SlotRead>().name) {
            const auto read = from_json<SlotRead>(injection.json, "SlotRead");
            frame.slot_files.push_back({read.slot, from_hex(read.hex).value_or("")});
        } else {
            frame.injections.push_back(std::move(injection));
        }
    }
}

} // namespace reprise::detail
