// Levels of Tiled and LDtk, and tile maps.
#include "assets.hpp"
#include "stage.hpp"

namespace compat {

struct Bat {
    float speed = 0;
    rp::Entity mate{};
};

CASE(cells_lie_on_a_grid) {
    constexpr rp::CellArea area{.x = 1, .y = 2, .width = 3, .height = 4};
    CHECK(area.right() == 4 && area.bottom() == 6 && area.contains({1, 2}) && area.clipped({9, 9, 1, 1}).empty());
    CHECK(area.joined({0, 0, 1, 1}) == rp::CellArea{0, 0, 4, 6});
    rp::Cells<int> cells;
    cells[{-5, 90}] = 7;
    CHECK(cells.at({-5, 90}) == 7 && cells.at({0, 0}) == 0 && cells.area().contains({-5, 90}));

    rp::CellGrid square{.orientation = rp::Orientation::orthogonal,
                        .cell_size = {16, 8},
                        .stagger_columns = false,
                        .stagger_even = false,
                        .hex_side = 8,
                        .skew = {2, 0},
                        .origin = {100, 0}};
    square.skew = {};
    CHECK(square.center_of({1, 1}) == rp::Vec2{124, 12} && square.foot_of({1, 1}) == rp::Vec2{116, 16});
    CHECK(square.corners_of({0, 0}).size() == 4 && square.bounds_of({0, 0, 2, 1}) == rp::Rect{100, 0, 32, 8});
    CHECK(square.cells_near({120, 10, 1, 1}).contains({1, 1}));
    using enum rp::Orientation;
    for (const rp::Orientation shape : {isometric, staggered, hexagonal, oblique}) {
        square.orientation = shape;
        CHECK(square.cell_at(square.center_of({2, 3})) == rp::Vec2i{2, 3});
    }
}

CASE(a_tiled_map_loads) {
    const rp::Assets assets{"assets"};
    const rp::Level& yard = assets.get(files::yard);
    CHECK(yard.name == "yard" && contains(yard.file, "yard.tmx") && yard.editor == rp::LevelEditor::tiled);
    CHECK(yard.type == "Outdoors" && yard.grid.cell_size == rp::Vec2i{8, 8} && yard.size == rp::Vec2i{4, 3});
    CHECK(!yard.infinite && yard.area == rp::CellArea{0, 0, 4, 3} && yard.bounds == rp::Rect{0, 0, 32, 24});
    CHECK(yard.background == rp::Color::rgb(0x0000ff) && yard.parallax_origin.x == 2 && yard.memory() > 0);
    using Order = rp::TileOrder;
    CHECK(yard.order == Order::right_down);
    for (const Order other : {Order::right_up, Order::left_down, Order::left_up}) CHECK(yard.order != other);

    const rp::LevelLayer& ground = yard.layer("ground");
    CHECK(ground.kind == rp::LayerKind::tiles && ground.type == "Soil" && ground.visible && ground.grid == yard.grid);
    CHECK(ground.tiles.at({3, 2}) == rp::Tile{.id = 1, .flips = rp::Tile::flip_x} && !ground.tiles.at({0, 0}));
    CHECK((rp::Tile::flip_x | rp::Tile::flip_y | rp::Tile::flip_diagonal | rp::Tile::turn_120) == 15);
    const rp::LevelLayer& sky = yard.layers.at(yard.layer_index("sky"));
    CHECK(sky.kind == rp::LayerKind::image && sky.name == "sky" && sky.groups.at(0) == "far" && sky.opacity == 0.5f);
    CHECK(sky.tint.g == 0 && sky.blend == rp::Blend::add && sky.offset.x == 3 && sky.parallax.x == 0.25f);
    CHECK(sky.image == files::tiles && sky.image_source.width == 16 && sky.image_size == rp::Vec2{16, 8});
    CHECK(sky.repeat_x && !sky.repeat_y && sky.properties.all.empty());

    const rp::LevelTileset& numbered = *yard.tileset_of({2});
    const rp::Tileset& set = *numbered.tileset;
    CHECK(&numbered == &yard.tilesets.at(0) && numbered.first_id == 1 && set.name == "tiles" && set.tiles.size() == 2);
    CHECK(set.tile_size == rp::Vec2i{8, 8} && set.offset == rp::Vec2{} && set.object_anchor == rp::Vec2{0.5f, 0.5f});
    CHECK(set.fit_cells && set.keep_aspect && set.properties.all.empty());
    const rp::TileKind& bush = *yard.kind_of({2});
    CHECK(bush.image == files::tiles && bush.source == rp::Rect{8, 0, 8, 8} && bush.type == "Bush");
    CHECK(bush.shapes.size() == 1 && bush.animation.at(1) == rp::TileFrame{.index = 0, .milliseconds = 200});
    CHECK(yard.has({0, 2}, "solid") && yard.kind_of({1})->properties.flag("solid"));
}

CASE(objects_have_shapes_and_properties) {
    const rp::Assets assets{"assets"};
    const rp::Level& yard = assets.get(files::yard);
    const rp::LevelLayer& things = yard.layer("things");
    CHECK(things.kind == rp::LayerKind::objects && things.objects_by_y);
    std::vector<rp::ObjectShape> shapes;
    shapes.reserve(things.objects.size());
    for (const rp::LevelObject& object : things.objects) shapes.push_back(object.shape);
    using Shape = rp::ObjectShape;
    CHECK(shapes == std::vector{Shape::rectangle, Shape::point, Shape::ellipse, Shape::capsule, Shape::polygon,
                                Shape::polyline, Shape::tile, Shape::text});

    const rp::LevelObject& bat = *yard.find_object("1");
    CHECK(bat.id == "1" && bat.name == "Bob" && bat.type == "Bat" && yard.objects("bat").at(0) == &bat);
    CHECK(bat.position == rp::Vec2{8, 0} && bat.center == rp::Vec2{12, 4} && bat.size == rp::Vec2{8, 8});
    CHECK(bat.rotation == 0 && bat.outline.size() == 4 && bat.opacity == 1 && bat.visible);
    CHECK(bat.bounds() == rp::Rect{8, 0, 8, 8} && bat.contains({9, 1}) &&
          yard.cells_of(bat) == yard.cells_marked("Bat"));
    const rp::ObjectText sign{.text = "Hi", .size = 8, .color = rp::Color::rgb(0), .wrap = true, .align = {1, 0}};
    CHECK(things.objects.at(6).tile.id == 2 && things.objects.at(7).text == sign);

    const rp::Properties& all = yard.properties;
    CHECK(all.flag("sunny") && all.integer("Crows") == 3 && all.number("wind") == 1.5f && all.integer("none", 9) == 9);
    CHECK(all.text("title") == "The yard" && all.color("light") == rp::Color::rgb(0xff8000));
    using Kind = rp::PropertyKind;
    std::vector<Kind> kinds;
    for (const char* name : {"sunny", "crows", "wind", "title", "light", "icon", "boss", "gate"})
        kinds.push_back(all.find(name)->kind);
    CHECK(kinds == std::vector{Kind::boolean, Kind::integer, Kind::real, Kind::text, Kind::color, Kind::file,
                               Kind::object, Kind::group});
    const rp::Property& gate = *all.find("gate");
    CHECK(gate.name == "gate" && gate.type == "Gate" && gate.items.at(0).number == 2);
    CHECK(all.find("icon")->text == "tiles.png" && all.find("light")->color.g == 128);
}

CASE(an_ldtk_project_loads) {
    const rp::Assets assets{"assets"};
    const rp::Level& project = assets.get(files::house);
    const rp::Level& hall = project.level("Hall");
    CHECK(project.editor == rp::LevelEditor::ldtk && &hall == &project.levels.at(0));
    CHECK(hall.position == rp::Vec2{64, 0} && hall.depth == 1 && hall.world.empty());
    const rp::LevelLayer& walls = hall.layer("Walls");
    const rp::GridValue& rock = walls.legend.at(0);
    CHECK(walls.values.at({0, 1}) == 1 && walls.shows_values && rock.value == 1 && rock.name == "rock");
    const rp::LooseTile& moss = hall.layer("Decor").loose_tiles.at(0);
    CHECK(moss.cell == rp::Vec2i{1, 0} && moss.tile.id == 2 && moss.shift == rp::Vec2{} && moss.opacity == 0.5f);
    CHECK(moss.order >= 0 && rock.color.r == 128);

    const rp::LevelObject& guard = *hall.objects("Guard").at(0);
    CHECK(guard.image == files::tiles && guard.image_source == rp::Rect{8, 0, 8, 8});
    CHECK(guard.image_area.size() == rp::Vec2{8, 8});
    const rp::Property& patrol = *guard.properties.find("patrol");
    CHECK(patrol.kind == rp::PropertyKind::list && patrol.items.at(0).kind == rp::PropertyKind::point);
    CHECK(patrol.items[0].cell == rp::Vec2i{1, 0} && patrol.items[0].point == rp::Vec2{12, 4});
    CHECK(guard.properties.find("motto")->kind == rp::PropertyKind::none);

    const rp::TileMap map{files::house, "Hall"};
    const rp::MapView view{assets, map};
    CHECK(view.value({0, 1}, hall.layer_index("Walls")) == 1 && view.has({0, 1}, "rock"));
    const rp::SolidOutline outline = rp::solid_outlines(view).at(0);
    CHECK(outline.chain.loop && outline.chain.points.size() == 4 && !outline.one_way);
}

CASE(a_tile_map_spawns_collides_and_changes) {
    Stage stage;
    rp::World& world = stage.world();
    const auto map = world.spawn(rp::TileMap{files::yard}, rp::MapCollider{}, rp::Transform{{100, 0}});
    const rp::ObjectPrefab stairs{"stairs", Bat{}};
    const rp::ObjectPrefabs cast{{"Bat", Bat{}, rp::Collider{.shape = rp::object_shape, .sensor = true}}, stairs};
    const std::vector<rp::Entity> spawned = rp::spawn_objects(world, map, cast);
    const Bat bat = world.get<Bat>(spawned.at(0));
    CHECK(bat.speed == 2.5f && bat.mate == spawned.at(1) && stage.position(spawned[0]) == rp::Vec2{112, 4});
    const rp::MapObject origin = world.get<rp::MapObject>(spawned[0]);
    CHECK(origin.id == "1" && origin.name == "Bob" && origin.size == rp::Vec2{8, 8});
    CHECK(std::get<rp::Box>(world.get<rp::Collider>(spawned[0]).shape).size == rp::Vec2{8, 8});
    CHECK(stairs.type() == "stairs" && world.has<Bat>(stairs.spawn(world)));
    stage.sim.step(2);
    CHECK(near(rp::cast_ray(world, {104, 0}, {104, 50}).value().point, {104, 16}, 1));

    world.get(map).set({0, 0}, {1});
    world.get(map).fill({0, 2, 2, 1}, {});
    world.get(map).tint({0, 0}, {1, 2, 3});
    const rp::MapView view{world};
    CHECK(&view.component() == &rp::MapView(world, map).component() && view.level().name == "yard");
    CHECK(view.position().x == 100 && view.grid().cell_size.x == 8 && view.area().width == 4 && view.bounds().x == 100);
    CHECK(view.cell_at(view.center_of({2, 1})) == rp::Vec2i{2, 1} && view.layer(0).name == "ground");
    CHECK(view.layer_count() == 3 && rp::TileMap::max_layers >= 1024);
    const rp::CellChange change = view.change({0, 0});
    CHECK(change.replaced && change.tile == view.tile({0, 0}) && change.tint == rp::Color{1, 2, 3});
    CHECK(view.solid({0, 0}) && !view.solid({1, 2}) && view.properties({0, 0}).flag("solid"));
}

} // namespace compat
