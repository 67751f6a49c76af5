// tiles/large  A frame of a Tiled map of 2,048 x 2,048 cells in two layers: a tick, composing, and handing the frame to
//              the driver, which GALLIUM_NOOP takes out. The peer `small` is the same engine with a map of 64 x 64. The
//              large map repeats the small one, and the camera glides over the same tiles in the middle of each; the
//              checksum is of every tile drawn, and where on the screen.
#include "../suite.hpp"
#include "canvas/frame_canvas.hpp"
#include "dig.hpp"
#include "render/gl_api.hpp"

#include "canvas/draw_list.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/canvas/canvas.hpp>
#include <reprise/components/camera.hpp>
#include <reprise/level/tile_map.hpp>
#include <reprise/platform/offscreen.hpp>
#include <reprise/render/presenter.hpp>
#include <reprise/sim/simulation.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>

namespace reprise::bench {

struct Plain {};

namespace {

constexpr Vec2i screen{640, 360};
constexpr int tile_side = 16, small_side = 64, large_side = 2048;
constexpr Map plain_map{asset_id("plain.tmx")};

/// A folder with a square map, for as long as this lives.
class MapFolder {
public:
    explicit MapFolder(int side) {
        std::filesystem::create_directory(path);
        write_png({128, 128, std::vector<Color>(128 * 128)}, path / "tiles.png");
        std::ofstream file(path / "plain.tmx");
        file << fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="{1}" tileheight="{1}">
            <tileset firstgid="1" tilewidth="{1}" tileheight="{1}"><image source="tiles.png"/></tileset>)",
                            side, tile_side);
        for (const int one_in : {1, 3}) {
            file << "<layer><data encoding='csv'>";
            for (int cell = 0; cell < side * side; ++cell) {
                const int x = cell % side % small_side, y = cell / side % small_side;
                file << (cell > 0 ? "," : "") << ((x + y * y) % one_in == 0 ? 1 + (x * 7 + y * 13) % 64 : 0);
            }
            file << "</data></layer>";
        }
        file << "</map>";
    }
    ~MapFolder() { std::filesystem::remove_all(path); }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("reprise-tiles-{}", std::random_device{}());
};

/// Both sides draw with one context.
void start_driver() {
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_THREAD", "0", 1);
    static const OffscreenContext context{screen};
}

Rulebook no_rules() {
    Rulebook rules;
    rules.first_scene<Plain>().scene<Plain>();
    return rules;
}

class MapFrames {
public:
    explicit MapFrames(int side) : folder_(side), corner_(static_cast<float>((side / 2 & -small_side) * tile_side)) {
        start_driver();
        finish_ = gl::Symbol{"glFinish"};
        sim_.start();
        sim_.world().spawn(TileMap{plain_map});
        camera_ = sim_.world().spawn(Camera{});
    }

    void run() {
        const auto glide = static_cast<float>(sim_.tick() % 256);
        sim_.world().get(camera_).center = {corner_ + 384 + glide, corner_ + 448 + glide / 2};
        sim_.step();
        canvas_ = &detail::FrameCanvas::of(presenter_.compose());
        presenter_.show(screen);
        finish_();
    }

    std::uint64_t checksum() const {
        if (presenter_.stats().quads < 1000) throw std::runtime_error("the map was not drawn");
        std::uint64_t sum = 0;
        for (const detail::QuadCommand& quad : canvas_->draw_list().quads)
            for (const float value :
                 {quad.corners[0].x - corner_, quad.corners[0].y - corner_, quad.source.x, quad.source.y})
                sum = sum * 31 + static_cast<std::int64_t>(value);
        return sum;
    }

private:
    MapFolder folder_;
    /// Where the copy of the small map that is in view begins.
    float corner_;
    Assets assets_{folder_.path};
    Simulation sim_{no_rules(), assets_, {.screen_size = screen}};
    Presenter presenter_{sim_, {screen}};
    Handle<Camera> camera_;
    void (*finish_)() = nullptr;
    const detail::FrameCanvas* canvas_ = nullptr;
};

struct LoadCost {
    double seconds, megabytes;
};

LoadCost cost_of_loading(int side) {
    const MapFolder folder(side);
    std::vector<double> times;
    double bytes = 0;
    for (int run = 0; run < 3; ++run) {
        const Assets assets(folder.path);
        const std::size_t before = heap_in_use();
        times.push_back(seconds_of([&] { assets.get(plain_map); }));
        bytes = static_cast<double>(heap_in_use() - before);
    }
    return {median(times), bytes / 1e6};
}

std::string growth() {
    constexpr int tenth_side = 648;
    const LoadCost tenth = cost_of_loading(tenth_side), whole = cost_of_loading(large_side);
    return fmt::format("10 times the cells: {:.1f} times the time to load ({}), {:.1f} times the memory ({:.0f} MB)",
                       whole.seconds / tenth.seconds, show_time(whole.seconds), whole.megabytes / tenth.megabytes,
                       whole.megabytes);
}

} // namespace

void add_rows(Suite& suite) {
    const Row row{"tiles/large", 1, "frame"};
    suite.add<MapFrames>(row, ours, large_side);
    suite.add<MapFrames>(row, "small", small_side);
    add_digging(suite);
    suite.add_figure("tiles/growth", growth);
}

} // namespace reprise::bench
