#include "canvas/internal.hpp"
#include "cli/map.hpp"
#include "core/internal.hpp"
#include "level/internal.hpp"
#include "render/internal.hpp"

#include <reprise/components/camera.hpp>
#include <reprise/platform/window.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

namespace reprise::cli {
namespace {

/// What `map view` shows and how its user controls it, apart from the window.
class MapViewer {
public:
    MapViewer(const Assets& assets, Map map, std::string level) : assets_(assets), map_(map), level_(std::move(level)) {
        choose_levels();
    }

    /// Call it again when the file has been reloaded.
    void choose_levels() {
        const Level& file = assets_.get(map_);
        const Level& first = file.level(level_);
        placed_.clear();
        if (!level_.empty() || file.levels.empty()) placed_.push_back({{map_, level_}, {}});
        for (const Level& part : file.levels)
            if (level_.empty() && part.world == first.world && part.depth == first.depth)
                placed_.push_back({{map_, detail::full_name_of(part)}, part.position});
    }

    void resize(Vec2i screen) {
        if (std::exchange(screen_, screen) == Vec2i{}) show_all();
    }

    void take(const DeviceEvent& event) {
        if (event.kind == DeviceEvent::Kind::pointer) {
            if (held(Control::mouse_left) || held(Control::mouse_middle))
                camera_.center -= (event.position - pointer_) / camera_.zoom;
            pointer_ = event.position;
        } else if (event.kind == DeviceEvent::Kind::scroll) {
            zoom_by(-event.position.y, pointer_);
        } else if (event.kind == DeviceEvent::Kind::control) {
            levels_[static_cast<int>(event.control)] = event.level;
            if (event.level > 0) press(event.control);
        }
    }

    void advance(float seconds) {
        constexpr float pixels_a_second = 900;
        for (const Directions keys : {arrow_keys, wasd_keys}) {
            const Vec2i way{held(keys.right) - held(keys.left), held(keys.down) - held(keys.up)};
            camera_.center += Vec2(way) * (pixels_a_second * seconds / camera_.zoom);
        }
        time_ += seconds;
    }

    void draw(detail::FrameCanvas& canvas) {
        canvas.begin_frame(Color::rgb(0x22232b));
        canvas.set_time(time_);
        canvas.look_through(camera_);
        std::string status = fmt::format("{:.0f}%", camera_.zoom * 100);
        for (const Placed& placed : placed_) {
            const MapView map(assets_, placed.map, placed.position);
            // Tiled shows each map of a world as it would alone, while LDtk keeps a level to its box.
            const bool boxed = placed_.size() > 1 && map.level().editor == LevelEditor::ldtk;
            const Canvas::Scope scope(canvas);
            if (boxed) canvas.clip(map.bounds());
            map_renderer_.draw(canvas, map, {.parallax = !boxed, .scenery = objects_, .markers = objects_});
            if (const Vec2i cell = map.cell_at(camera_.to_world(pointer_, Vec2(screen_))); map.area().contains(cell))
                status += fmt::format("   {}: cell {}, {}", map.level().name, cell.x, cell.y);
        }
        draw_status(canvas, status);
    }

    bool closed() const { return closed_; }

private:
    struct Placed {
        TileMap map;
        Vec2 position;
    };

    bool held(Control control) const { return levels_[static_cast<int>(control)] > 0; }

    void press(Control control) {
        if (control == Control::equals || control == Control::keypad_plus) zoom_by(1, Vec2(screen_) / 2);
        if (control == Control::minus || control == Control::keypad_minus) zoom_by(-1, Vec2(screen_) / 2);
        if (control == Control::digit_0 || control == Control::home) show_all();
        if (control == Control::o) objects_ = !objects_;
        if (control == Control::escape || control == Control::q) closed_ = true;
    }

    /// No further out than keeps the cells in view to a number that draws at once.
    void set_zoom(float zoom) {
        constexpr float most_cells = 1 << 18;
        double cells = 0;
        for (const Placed& placed : placed_) {
            const CellArea area = MapView(assets_, placed.map).area();
            cells += static_cast<double>(area.width) * area.height;
        }
        const Vec2 across = Vec2(screen_) / Vec2(MapView(assets_, placed_.front().map).grid().cell_size);
        const float least = cells > most_cells ? std::sqrt(across.x * across.y / most_cells) : 1.f / 256;
        camera_.zoom = std::min(std::max(zoom, least), 64.f);
    }

    /// Two steps double the size, and the pixel at `fixed` stays where it is.
    void zoom_by(float steps, Vec2 fixed) {
        const Vec2 before = camera_.to_world(fixed, Vec2(screen_));
        set_zoom(camera_.zoom * std::exp2(steps / 2));
        camera_.center += before - camera_.to_world(fixed, Vec2(screen_));
    }

    void show_all() {
        std::vector<Vec2> corners;
        for (const Placed& placed : placed_) {
            const Rect box = MapView(assets_, placed.map, placed.position).bounds();
            corners.insert(corners.end(), {box.position(), box.position() + box.size()});
        }
        const Rect all = detail::bounds_of(corners);
        const Vec2 room = Vec2(screen_) / all.size();
        camera_.center = all.center();
        set_zoom(std::exp2(std::floor(std::log2(std::min(room.x, room.y)) * 2) / 2));
    }

    void draw_status(detail::FrameCanvas& canvas, const std::string& status) const {
        const float size = 8 * static_cast<float>(std::max(screen_.x / 900, 1));
        const Rect bar{0, static_cast<float>(screen_.y) - size * 2, static_cast<float>(screen_.x), size * 2};
        canvas.reset(highest_layer);
        canvas.set_space(Space::screen);
        canvas.rect(bar, {0, 0, 0, 200});
        canvas.text(status, {size, bar.center().y}, {.size = size, .vertical_align = VerticalAlign::middle});
        canvas.text("drag: pan   wheel: zoom   0: all   O: objects   Esc: close", {bar.width - size, bar.center().y},
                    {.size = size,
                     .color = Color::rgb(0xa0a4b8),
                     .align = Align::right,
                     .vertical_align = VerticalAlign::middle});
    }

    const Assets& assets_;
    Map map_;
    std::string level_;
    std::vector<Placed> placed_;
    detail::MapRenderer map_renderer_;
    Camera camera_;
    Vec2i screen_;
    Vec2 pointer_;
    std::array<float, detail::control_count> levels_{};
    double time_ = 0;
    bool objects_ = true;
    bool closed_ = false;
};

} // namespace

void view_map(Assets& assets, Map map, const MapOptions& options) {
    MapViewer viewer(assets, map, options.level);
    const Vec2i first_size{1280, 720};
    Window window({options.file, first_size});
    Renderer renderer(assets);
    std::optional<detail::FrameCanvas> canvas;
    using Clock = std::chrono::steady_clock;
    for (Clock::time_point last = Clock::now(), reloaded = last; !window.closed() && !viewer.closed();) {
        Vec2i size = window.drawable_size();
        if (size.x <= 0 || size.y <= 0) size = canvas ? canvas->size() : first_size;
        if (!canvas || canvas->size() != size) canvas.emplace(assets, size);
        viewer.resize(size);
        for (const DeviceEvent& event : window.poll()) viewer.take(event);

        const Clock::time_point now = Clock::now();
        viewer.advance(std::chrono::duration<float>(now - std::exchange(last, now)).count());
        if (now - reloaded > std::chrono::milliseconds{250}) {
            if (!assets.reload_changed().empty()) viewer.choose_levels();
            reloaded = now;
        }
        viewer.draw(*canvas);
        renderer.show(*canvas, size);
        window.present();
    }
    if (canvas && !options.picture.empty()) write_png(renderer.capture(*canvas), options.picture);
}

} // namespace reprise::cli
