// 50,000 rotated, tinted sprites of 8 x 8 pixels on a screen of 1280 x 720. Each side starts from the same list, which
// changes between frames, and clears the screen, works out the corners, draws and hands the frame to the driver. Ours
// calls Canvas::image for each sprite, and Presenter::show.
//
// sprites/one-texture     SFML fills one vertex array of quads in place, and draws it with one call.
// sprites/eight-textures  Each sprite has one of eight textures, and both sides sort by y. SDL's side sorts packed keys
//                         with std::sort, and calls SDL_RenderGeometry once for each run of one texture.
// sprites/frame           The same, until the driver has drawn the last pixel.
//
// The first two take Mesa's driver out with GALLIUM_NOOP, so their checksums count sprites. sprites/pictures draws one
// frame of each with the driver in, and fails unless the pictures agree. SFML needs an X display.
#include "../suite.hpp"
#include "render/gl_api.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/canvas/canvas.hpp>
#include <reprise/platform/offscreen.hpp>
#include <reprise/render/presenter.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/world/random.hpp>

#include <SDL.h>
#include <fmt/format.h>
#ifdef REPRISE_BENCH_SFML
#include <SFML/Graphics.hpp>
#endif

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace reprise::bench {
namespace {

constexpr Vec2i screen{1280, 720};
constexpr int sprite_count = 50'000;
constexpr int side = 8;

struct Work {
    int textures = 1;
    bool sorted = false;
    bool driver = true;
};

struct Mote {
    Vec2 position;
    float rotation;
    Color tint;
    int texture;
};

/// What every side draws.
class Swarm {
public:
    explicit Swarm(Work chosen) : work(chosen) {
        if (!work.driver) {
            setenv("GALLIUM_NOOP", "1", 1);
            setenv("GALLIUM_THREAD", "0", 1);
        }
        const auto channel = [&] { return static_cast<std::uint8_t>(random_.between(64, 255)); };
        for (int i = 0; i < sprite_count; ++i) {
            motes.push_back({random_.point_in(Rect::at({}, Vec2(screen))), random_.uniform(0, 2 * pi),
                             Color{channel(), channel(), channel()}, random_.between(0, work.textures - 1)});
        }
    }

    void stir() {
        for (Mote& mote : motes) {
            const Vec2 moved = mote.position + random_.point_in({-2, -2, 4, 4});
            if (Rect::at({}, Vec2(screen)).contains(moved)) mote.position = moved;
            mote.rotation = std::fmod(mote.rotation + 0.02f, 2 * pi);
        }
    }

    static Pixels picture(int texture) {
        Pixels pixels{side, side};
        for (int i = 0; i < side * side; ++i) {
            const auto level = static_cast<std::uint8_t>(255 - 20 * texture);
            pixels.colors.push_back(i % side < side / 2 ? Color{level, 255, 255} : Color{255, level, 128, 192});
        }
        return pixels;
    }

    const Work work;
    std::vector<Mote> motes;

private:
    Random random_{7};
};

/// From the middle of a sprite to its corners, as a peer's user works them out.
[[gnu::always_inline]] inline std::array<Vec2, 4> reach_of(const Mote& mote) {
    const float c = std::cos(mote.rotation) * side / 2, s = std::sin(mote.rotation) * side / 2;
    return {{{s - c, -s - c}, {c + s, s - c}, {c - s, s + c}, {-c - s, c - s}}};
}
constexpr std::array<Vec2, 4> unit_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

class SdlContext {
public:
    void activate() const { SDL_GL_MakeCurrent(window_, current_); }

private:
    OffscreenContext context_{screen};
    SDL_Window* window_ = SDL_GL_GetCurrentWindow();
    SDL_GLContext current_ = SDL_GL_GetCurrentContext();
};

/// Two libraries cannot take turns with contexts of different makes, so ours borrows one from its peer's.
template <class Context>
class OurSprites {
public:
    explicit OurSprites(Work work) : swarm_(work) {
        for (int i = 0; i < work.textures; ++i) images_.push_back(assets_.add(std::to_string(i), Swarm::picture(i)));
    }
    ~OurSprites() { context_.activate(); }

    void run() {
        context_.activate();
        Canvas& canvas = presenter_.compose();
        for (const Mote& mote : swarm_.motes) {
            if (swarm_.work.sorted) canvas.set_sort_y(mote.position.y);
            canvas.image(images_[mote.texture], mote.position, {.rotation = mote.rotation, .tint = mote.tint});
        }
        presenter_.show(screen);
        finish_();
    }
    std::uint64_t checksum() {
        swarm_.stir();
        return presenter_.stats().quads;
    }
    Pixels picture() {
        run();
        return presenter_.capture();
    }

private:
    Swarm swarm_;
    Context context_;
    void (*finish_)() = gl::Symbol{"glFinish"};
    Assets assets_;
    std::vector<Image> images_;
    Simulation empty_{Rulebook{}, assets_, {.screen_size = screen}};
    Presenter presenter_{empty_, {.size = screen}};
};

class SdlSprites {
public:
    explicit SdlSprites(Work work) : swarm_(work), vertices_(std::size_t{sprite_count} * 4), order_(sprite_count) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_GL_ResetAttributes();
        window_.reset(SDL_CreateWindow("", 0, 0, screen.x, screen.y, SDL_WINDOW_HIDDEN | SDL_WINDOW_OPENGL));
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED));
        if (!renderer_) throw std::runtime_error(SDL_GetError());
        for (int i = 0; i < work.textures; ++i) {
            SDL_Texture* texture =
                SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side);
            SDL_UpdateTexture(texture, nullptr, Swarm::picture(i).colors.data(), side * sizeof(Color));
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
            textures_.push_back(texture);
        }
        for (int quad = 0; quad < sprite_count; ++quad)
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(quad * 4 + corner);
    }

    void run() {
        // No y is negative, so their bits are in their order.
        for (std::uint32_t i = 0; i < sprite_count; ++i)
            order_[i] = std::uint64_t{std::bit_cast<std::uint32_t>(swarm_.motes[i].position.y)} << 32 | i;
        std::sort(order_.begin(), order_.end());

        SDL_RenderClear(renderer_.get());
        drawn_ = 0;
        int texture = 0, waiting = 0;
        const auto flush = [&] {
            const int fault = SDL_RenderGeometry(renderer_.get(), textures_[texture], vertices_.data(), waiting * 4,
                                                 indices_.data(), waiting * 6);
            if (fault == 0) drawn_ += waiting;
            waiting = 0;
        };
        for (const std::uint64_t key : order_) {
            const Mote& mote = swarm_.motes[static_cast<std::uint32_t>(key)];
            if (mote.texture != texture && waiting > 0) flush();
            texture = mote.texture;
            const auto reach = reach_of(mote);
            for (int corner = 0; corner < 4; ++corner) {
                const Vec2 at = mote.position + reach[corner], uv = unit_corners[corner];
                vertices_[waiting * 4 + corner] = {{at.x, at.y}, std::bit_cast<SDL_Color>(mote.tint), {uv.x, uv.y}};
            }
            ++waiting;
        }
        flush();
        SDL_RenderFlush(renderer_.get());
        finish_();
    }
    std::uint64_t checksum() {
        swarm_.stir();
        return drawn_;
    }
    Pixels picture() {
        run();
        Pixels pixels{screen.x, screen.y, std::vector<Color>(std::size_t{screen.x} * screen.y)};
        SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, pixels.colors.data(),
                             screen.x * sizeof(Color));
        return pixels;
    }

private:
    Swarm swarm_;
    OffscreenContext video_;
    void (*finish_)() = gl::Symbol{"glFinish"};
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
    std::vector<SDL_Texture*> textures_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::vector<std::uint64_t> order_;
    std::uint64_t drawn_ = 0;
};

#ifdef REPRISE_BENCH_SFML
class SfmlContext {
public:
    /// The engine finds OpenGL's functions through SDL, also for a context that SDL did not make.
    SfmlContext() {
        if (SDL_VideoInit("offscreen") != 0 || SDL_GL_LoadLibrary(nullptr) != 0)
            throw std::runtime_error(SDL_GetError());
    }

    void activate() { context_.setActive(true); }

private:
    sf::Context context_{sf::ContextSettings{0, 0, 0, 3, 3, sf::ContextSettings::Core}, screen.x, screen.y};
};

class SfmlSprites {
public:
    explicit SfmlSprites(Work work) : swarm_(work) {
        if (!target_.create(screen.x, screen.y) || !texture_.create(side, side))
            throw std::runtime_error("SFML cannot make its textures");
        texture_.update(&Swarm::picture(0).colors[0].r);
        for (std::size_t i = 0; i < vertices_.getVertexCount(); ++i)
            vertices_[i].texCoords = {unit_corners[i % 4].x * side, unit_corners[i % 4].y * side};
    }

    void run() {
        context_.setActive(true);
        sf::Vertex* vertex = &vertices_[0];
        for (const Mote& mote : swarm_.motes) {
            for (const Vec2 reach : reach_of(mote)) {
                vertex->position = {mote.position.x + reach.x, mote.position.y + reach.y};
                vertex->color = std::bit_cast<sf::Color>(mote.tint);
                ++vertex;
            }
        }
        target_.clear();
        target_.draw(vertices_, &texture_);
        target_.display();
        finish_();
    }
    std::uint64_t checksum() {
        swarm_.stir();
        return vertices_.getVertexCount() / 4;
    }
    Pixels picture() {
        run();
        const sf::Image image = target_.getTexture().copyToImage();
        const auto* first = reinterpret_cast<const Color*>(image.getPixelsPtr());
        return {screen.x, screen.y, {first, first + std::size_t{screen.x} * screen.y}};
    }

private:
    Swarm swarm_;
    sf::Context context_;
    sf::GlFunctionPointer finish_ = sf::Context::getFunction("glFinish");
    sf::RenderTexture target_;
    sf::Texture texture_;
    sf::VertexArray vertices_{sf::Quads, std::size_t{sprite_count} * 4};
};
#endif

/// Rasterising rules leave room for a few pixels at the sprites' edges to differ.
template <class Context, class Peer>
std::string compare_pictures(Work work) {
    const Pixels our = OurSprites<Context>{work}.picture(), their = Peer{work}.picture();
    int alike = 0;
    for (std::size_t i = 0; i < our.colors.size(); ++i) {
        const Color a = our.colors[i], b = their.colors[i];
        alike += std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= 3;
    }
    const double share = 100.0 * alike / static_cast<double>(our.colors.size());
    if (share < 99) throw std::runtime_error(fmt::format("only {:.1f}% of the pixels agree", share));
    return fmt::format("{:.1f}% of the pixels agree", share);
}

} // namespace

void add_rows(Suite& suite) {
#ifdef REPRISE_BENCH_SFML
    if (std::getenv("DISPLAY")) {
        const Row one{"sprites/one-texture", 1, "frame"};
        suite.add<OurSprites<SfmlContext>>(one, ours, Work{.driver = false});
        suite.add<SfmlSprites>(one, "sfml", Work{.driver = false});
        suite.add_figure("sprites/pictures-sfml", [] { return compare_pictures<SfmlContext, SfmlSprites>({}); });
    } else {
        suite.skip("an X display for sfml");
    }
#else
    suite.skip("sfml");
#endif
    for (const bool driver : {false, true}) {
        const Row row{driver ? "sprites/frame" : "sprites/eight-textures", 1, "frame", driver ? 15 : 0};
        suite.add<OurSprites<SdlContext>>(row, ours, Work{8, true, driver});
        suite.add<SdlSprites>(row, "sdl", Work{8, true, driver});
    }
    suite.add_figure("sprites/pictures-sdl", [] { return compare_pictures<SdlContext, SdlSprites>({8, true}); });
}

} // namespace reprise::bench
