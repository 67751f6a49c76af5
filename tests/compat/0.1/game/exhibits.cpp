// Each of the engine's structs that a game may keep in its state, with its fields in order and none at its default,
// and each enumerator. stored/run.save holds them all.
#include "assets.hpp"
#include "garden.hpp"

namespace garden {
namespace {

constexpr rp::Entity someone{900, 1};
constexpr rp::Vec2 point{3, 4};
constexpr rp::Rect area{1, 2, 3, 4};
constexpr rp::Color plum{90, 20, 70, 200};
constexpr rp::Effect effect{.shader = assets::paint, .values = {1, 2, 3, 4}};
constexpr rp::Transform place{.position = point, .rotation = 1, .scale = {2, 3}};
constexpr rp::TextStyle lettering{.font = assets::squares,
                                  .size = 9,
                                  .color = plum,
                                  .align = rp::Align::center,
                                  .vertical_align = rp::VerticalAlign::bottom,
                                  .wrap_width = 50,
                                  .line_spacing = 2,
                                  .shadow = plum,
                                  .outline = plum};

template <class Show>
void show_looks(Show show) {
    show(place);
    show(rp::Sprite{.image = assets::tiles,
                    .sheet = assets::hero,
                    .cell = {8, 8},
                    .frame = 1,
                    .source = area,
                    .size = point,
                    .origin = {0, 1},
                    .tint = plum,
                    .flash = plum,
                    .flip_x = true,
                    .flip_y = true,
                    .layer = 2,
                    .y_sort = true,
                    .sort_offset = 3,
                    .blend = rp::Blend::screen,
                    .effect = effect,
                    .visible = false});
    show(rp::Text{.text = "Zoë", .style = lettering, .layer = 2});
    show(rp::Camera{.center = point,
                    .follow = someone,
                    .lag = 1,
                    .dead_zone = point,
                    .offset = point,
                    .bounds = area,
                    .zoom = 2,
                    .rotation = 1,
                    .shake = 3,
                    .viewport = area,
                    .background = plum,
                    .order = 4,
                    .first_layer = 5,
                    .last_layer = 6});
    show(rp::Animation{.tag = "walk",
                       .first = 1,
                       .last = 0,
                       .fps = 5,
                       .loop = false,
                       .speed = 2,
                       .then_destroy = true,
                       .step = 1,
                       .elapsed = 0.5f,
                       .ended = true});
    show(rp::Parent{.entity = someone, .local = place});
    const rp::Particles sparks{.count = 2,
                               .seconds = {.low = 1, .high = 2},
                               .speed = {3, 4},
                               .angle = 1,
                               .spread = 2,
                               .area = point,
                               .color = plum,
                               .end_tint = plum,
                               .gravity = point,
                               .drag = 1,
                               .size = {5, 6},
                               .end_scale = 2,
                               .spin = {7, 8},
                               .image = assets::tiles,
                               .source = area,
                               .blend = rp::Blend::add,
                               .layer = 3,
                               .age = 0.5f,
                               .seed = 9};
    show(sparks);
    show(rp::Emitter{.particles = sparks, .per_second = 2, .offset = point});
    show(rp::TweenOptions{.seconds = 1,
                          .ease = rp::Ease::in_back,
                          .delay = 2,
                          .repeats = 3,
                          .ping_pong = true,
                          .then_destroy = true,
                          .name = "open"});
    show(rp::FadeOut{.reason = "door", .seconds = 1, .color = plum, .stay = true});
    const rp::NineSlice frame{.image = assets::tiles, .source = area, .left = 1, .top = 2, .right = 3, .bottom = 4};
    const rp::Look look{.fill = plum, .border = plum, .text = plum, .image = frame};
    show(rp::Theme{.text = lettering,
                   .title = lettering,
                   .accent = plum,
                   .panel = look,
                   .control = look,
                   .focused = look,
                   .pressed = look,
                   .disabled = look,
                   .well = look,
                   .tooltip = look,
                   .margin = 1,
                   .gap = 2,
                   .panel_padding = 3,
                   .control_padding = point,
                   .field_width = 4,
                   .tooltip_width = 5,
                   .move_sound = assets::beep,
                   .press_sound = assets::beep,
                   .refuse_sound = assets::beep,
                   .repeat_delay = 6,
                   .repeat_interval = 7,
                   .tooltip_delay = 8});
}

template <class Show>
void show_sounds(Show show) {
    show(rp::PlaySound{.sound = assets::beep,
                       .volume = 2,
                       .pitch = 3,
                       .pan = 1,
                       .position = point,
                       .loop = true,
                       .tag = 4,
                       .priority = 5});
    show(rp::StopSound{.sound = assets::beep, .tag = 1, .fade_seconds = 2});
    show(rp::AdjustSound{.sound = assets::beep, .tag = 1, .volume = 2, .pitch = 3, .pan = 1, .position = point});
    show(rp::PlayMusic{.music = assets::music::theme, .volume = 2, .fade_seconds = 3, .loop = false});
    show(rp::StopMusic{.fade_seconds = 1});
    show(rp::SetVolumes{.master = 0.25f, .music = 0.5f, .effects = 0.75f});
}

template <class Show>
void show_physics(Show show) {
    show(rp::Physics{.gravity = point, .pixels_per_meter = 16, .substeps = 2, .continuous = false});
    show(rp::Body{.type = rp::BodyType::kinematic,
                  .velocity = point,
                  .angular_velocity = 1,
                  .mass = 2,
                  .damping = 3,
                  .angular_damping = 4,
                  .gravity_scale = 5,
                  .fixed_rotation = true,
                  .bullet = true,
                  .drop = true,
                  .can_sleep = false,
                  .asleep = true,
                  .force = point,
                  .torque = 6,
                  .angular_impulse = 7,
                  .teleported = true});
    show(rp::Collider{.shape = rp::Shape{rp::Circle{.radius = 3}},
                      .offset = point,
                      .rotation = 1,
                      .sensor = true,
                      .one_way = true,
                      .layers = 2,
                      .mask = 4,
                      .friction = 1,
                      .bounce = 0.5f});
    const std::vector<rp::Vec2> corners{{0, 0}, {8, 0}, {0, 8}};
    show(rp::Colliders{.list = {{rp::Box{.size = point}},
                                {rp::Capsule{.size = point}},
                                {rp::Polygon{.points = corners}},
                                {rp::Chain{.points = corners, .loop = true}}}});
    show(rp::Joint{.kind = rp::JointKind::wheel,
                   .body = someone,
                   .base = someone,
                   .anchor = point,
                   .base_anchor = point,
                   .axis = {1, 0},
                   .length = 2,
                   .angle = 1,
                   .limits = rp::JointLimits{.low = 1, .high = 2},
                   .motor = rp::JointMotor{.speed = 3, .strength = 4},
                   .spring = rp::JointSpring{.frequency = 5, .damping = 1},
                   .break_force = 6,
                   .collide = true});
    show(rp::Platformer{.move = 1,
                        .jump = true,
                        .drop = true,
                        .speed = 2,
                        .acceleration = 3,
                        .air_acceleration = 4,
                        .jump_height = 5,
                        .jump_cut = 0.5f,
                        .fall_speed = 6,
                        .steepest_slope = 1,
                        .step_height = 7,
                        .late_jump = 8,
                        .early_jump = 9,
                        .ground = someone,
                        .ground_normal = {1, 0},
                        .wall = -1});
}

template <class Show>
void show_levels(Show show) {
    const rp::CellGrid hexes{rp::Orientation::hexagonal, {8, 8}, true, true, 4, {1, 2}, point};
    const rp::ValueShape ramp{.value = "ramp", .outline = {{0, 1}, {1, 0}, {1, 1}}, .one_way = true};
    show(rp::TileMap{.map = assets::house,
                     .level = "Hall",
                     .size = {3, 4},
                     .tileset = assets::tiles,
                     .tile_size = {8, 8},
                     .grid = hexes,
                     .solid_tiles = {2},
                     .solid_values = {"rock"},
                     .value_shapes = {ramp},
                     .layer = 1,
                     .hidden_objects = {"Guard"}});
    show(rp::MapCollider{.layers = 2, .mask = 4, .friction = 1, .bounce = 0.5f});
    show(rp::MapObject{.id = "7", .name = "Bob", .size = point});
    rp::grid::Board board{.area = {1, 2, 3, 4}, .grid = hexes};
    board.cells[{2, 3}] = {true, true, 5};
    show(board);
    show(rp::grid::Walker{.cell = {1, 2},
                          .facing = rp::grid::Direction::left,
                          .step_ticks = 3,
                          .stairs_ticks = 4,
                          .solid = false,
                          .frozen = true,
                          .step = rp::grid::Step{{0, 2}, true, 4, 1, {9000, 5}}});
    show(rp::grid::Steered{.player = 1});
}

struct Enumerators {
    std::vector<rp::Control> controls;
    std::vector<rp::Ease> eases;
    std::vector<rp::Blend> blends;
    std::vector<rp::Align> aligns;
    std::vector<rp::VerticalAlign> vertical_aligns;
    std::vector<rp::Anchor> anchors;
    std::vector<rp::BodyType> body_types;
    std::vector<rp::JointKind> joint_kinds;
};

std::vector<rp::Control> all_controls() {
    using enum rp::Control;
    // clang-format off
    return {none, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
            digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
            enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
            semicolon, apostrophe, grave, comma, period, slash, caps_lock,
            f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
            print_screen, scroll_lock, pause, insert, home, page_up, forward_delete, end, page_down,
            right, left, down, up,
            num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
            keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
            keypad_period, iso_backslash,
            left_ctrl, left_shift, left_alt, left_super, right_ctrl, right_shift, right_alt, right_super,
            mouse_left, mouse_middle, mouse_right, mouse_back, mouse_forward,
            pad_a, pad_b, pad_x, pad_y, pad_back, pad_guide, pad_start, pad_left_stick, pad_right_stick,
            pad_left_shoulder, pad_right_shoulder, pad_up, pad_down, pad_left, pad_right,
            left_stick_left, left_stick_right, left_stick_up, left_stick_down,
            right_stick_left, right_stick_right, right_stick_up, right_stick_down, left_trigger, right_trigger};
    // clang-format on
}

Enumerators all_enumerators() {
    Enumerators all;
    all.controls = all_controls();
    {
        using enum rp::Ease;
        all.eases = {linear,         in_sine,   out_sine,   in_out_sine,  in_quad,    out_quad,
                     in_out_quad,    in_cubic,  out_cubic,  in_out_cubic, in_expo,    out_expo,
                     in_out_expo,    in_back,   out_back,   in_out_back,  in_elastic, out_elastic,
                     in_out_elastic, in_bounce, out_bounce, in_out_bounce};
    }
    {
        using enum rp::Anchor;
        all.anchors = {top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right};
    }
    {
        using enum rp::JointKind;
        all.joint_kinds = {revolute, prismatic, distance, weld, wheel};
    }
    all.blends = {rp::Blend::alpha, rp::Blend::add, rp::Blend::multiply, rp::Blend::screen, rp::Blend::erase};
    all.aligns = {rp::Align::left, rp::Align::center, rp::Align::right};
    all.vertical_aligns = {rp::VerticalAlign::top, rp::VerticalAlign::middle, rp::VerticalAlign::bottom};
    all.body_types = {rp::BodyType::dynamic, rp::BodyType::kinematic, rp::BodyType::fixed};
    return all;
}

template <class Show>
void show_all(Show show) {
    show_looks(show);
    show_sounds(show);
    show_physics(show);
    show_levels(show);
    show(all_enumerators());
}

} // namespace

std::vector<rp::Entity> spawn_exhibits(rp::World& world) {
    std::vector<rp::Entity> exhibits;
    show_all([&](const auto& exhibit) { world.set_active(exhibits.emplace_back(world.spawn(exhibit)), false); });
    return exhibits;
}

std::vector<std::string> describe_exhibits(const rp::World& world, const std::vector<rp::Entity>& exhibits) {
    std::vector<std::string> texts;
    show_all([&]<class T>(const T&) { texts.push_back(rp::to_json(world.get<T>(exhibits.at(texts.size())))); });
    return texts;
}

} // namespace garden
