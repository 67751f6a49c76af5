// Reads a save of format 1, in which each world is whole and no list is in pages.

#include "core/internal.hpp"
#include "save/file_kind.hpp"
#include "save/placer.hpp"
#include "save/save_file.hpp"
#include "world/internal.hpp"

#include <zstd.h>

namespace reprise::detail {
namespace format_1 {

struct Values {
    std::string type{};
    Bytes bytes{};
};

struct Table {
    std::vector<Entity> entities{};
    std::vector<std::uint32_t> inactive_rows{};
    std::vector<Values> columns{};
};

struct Event {
    EventId id = 0;
    EventId cause = 0;
    Tick due = 0;
    Tick ticket_due = 0;
    std::optional<Entity> to{};
    Entity from{};
    Values event{};
};

struct Scene {
    Values scene{};
    Below lets_below{};
    Clock clock{};
    ClockState pace{};
    Tick now = 0;
    std::vector<Values> state{};
    std::vector<Name> paused{};
    std::vector<Table> tables{};
    std::vector<Event> events{};
};

struct Request {
    SceneChange change{};
    Values value{};
    Below below{};
    EventId cause = 0;
};

struct Image {
    Tick tick = 0;
    EventId last_event = 0;
    std::uint64_t run_seed = 0;
    std::uint64_t seed = 0;
    InputNode input{};
    std::map<Name, Random> random{};
    std::vector<std::uint32_t> generations{};
    std::vector<std::uint32_t> free_slots{};
    std::vector<Scene> scenes{};
    std::optional<Request> request{};
    std::uint64_t vault_hash = 0;
};

struct World {
    Image image{};
    std::vector<Site> sources{}; ///< of the pending events, scene by scene
};

struct Contents {
    std::string engine{};
    std::string game{};
    int game_version = 0;
    std::vector<std::string> opened{};
    std::vector<std::string> assets{};
    World world{};
    std::map<Name, std::vector<World>> checkpoints{};
    std::map<std::string, World> slots{};
};

namespace {

Bytes unpacked(ByteView packed) {
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR) fail("it is damaged: its content cannot be unpacked");
    if (size > max_stored_file_size) {
        fail("it unpacks to {} MB; the limit is {}", size >> 20, max_stored_file_size >> 20);
    }
    Bytes bytes(size);
    if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) {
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

ValueNode upgrade(Values values) { return {{std::move(values.type)}, {std::move(values.bytes)}}; }

TableNode upgrade(const Table& old, const Schema& schema) {
    constexpr std::size_t page_rows = detail::Table::page_rows;
    TableNode table;
    for (std::size_t first = 0; first < old.entities.size(); first += page_rows) {
        table.pages.emplace_back().edit().rows.edit().entities = page_of(old.entities, first, page_rows);
    }
    for (const std::uint32_t row : old.inactive_rows) {
        if (row >= old.entities.size()) fail("it is damaged: an inactive entity does not exist");
        table.pages[row / page_rows].edit().rows.edit().inactive_rows.push_back(static_cast<std::uint8_t>(row));
    }
    for (const Values& column : old.columns) {
        table.types.edit().push_back({column.type});
        const TypeNumber type = schema.named(column.type);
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

SceneNode upgrade(Scene old, std::span<const Site>& sources, const Schema& schema) {
    SceneNode scene{Shared{upgrade(std::move(old.scene))}, old.lets_below, old.clock, old.pace, old.now};
    for (Values& state : old.state) scene.state.emplace_back(upgrade(std::move(state)));
    scene.paused = std::move(old.paused);
    for (const Table& table : old.tables) scene.tables.edit().emplace_back(upgrade(table, schema));
    for (Event& event : old.events) {
        if (scene.events.find(event.id)) fail("it is damaged: two pending events have the same id");
        const Site site = sources.empty() ? Site{} : std::exchange(sources, sources.subspan(1)).front();
        scene.events.set(event.id, Shared{EventNode{event.id, event.cause, event.due, event.ticket_due, event.to,
                                                    event.from, upgrade(std::move(event.event)), site}});
    }
    return scene;
}

StateTree upgrade(World world, const Schema& schema) {
    Image& old = world.image;
    StateTree tree{old.tick, old.last_event, old.run_seed, old.seed, std::move(old.input), std::move(old.random)};
    tree.generations = upgrade(old.generations);
    tree.free_slots = upgrade(old.free_slots);
    std::span<const Site> sources = world.sources;
    for (Scene& scene : old.scenes) tree.scenes.push_back(upgrade(std::move(scene), sources, schema));
    if (auto& request = old.request) {
        tree.requests = {{request->change, Shared{upgrade(std::move(request->value))}, request->below, request->cause}};
    }
    return tree;
}

} // namespace
} // namespace format_1

SaveFile read_save_format_1(ByteView packed) {
    format_1::Contents old;
    SaveFile save{read_described(format_1::unpacked(packed), type_of<format_1::Contents>(), &old)};
    const auto upgrade = [&](format_1::World& world) { return format_1::upgrade(std::move(world), save.schema); };
    save.contents = {old.engine, old.game,          old.game_version, with_own_asset_paths(old.opened),
                     old.assets, upgrade(old.world)};
    save.format = 1;
    for (auto& [list, worlds] : old.checkpoints) {
        for (format_1::World& world : worlds) save.contents.checkpoints[list].worlds.emplace_back(upgrade(world));
    }
    for (auto& [slot, world] : old.slots) save.contents.slots[slot] = Shared{upgrade(world)};
    return save;
}

} // namespace reprise::detail
