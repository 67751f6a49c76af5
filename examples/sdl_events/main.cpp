// Fireworks in a plain SDL loop, with the event queue and nothing else of Reprise. A click launches one more.
// usage: sdl_events [TICKS]
#include <reprise/events.hpp>

#include <SDL.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <list>

namespace rp = reprise;

constexpr int width = 640;
constexpr int height = 480;

struct LaunchRequested {
    int x = 0, y = 0; // where it is to burst
};
struct ShowContinued {};
struct FuseBurnt {};
struct Faded {};

class Rocket {
public:
    Rocket(rp::EventQueue& events, SDL_Point goal) : events_(events), goal_(goal), since_(events.now()) {
        events_.send(FuseBurnt{}, {.after = flight_ticks, .to = endpoint_});
    }

    void draw(SDL_Renderer* renderer) const {
        const auto age = static_cast<float>(events_.now() - since_);
        if (!burst_) return dot(renderer, 0, static_cast<float>(height - goal_.y) * (1 - age / flight_ticks), 1);
        for (int spark = 0; spark < 48; ++spark) {
            const float angle = static_cast<float>(spark) * 0.1309F;
            const float reach = std::sqrt(age) * static_cast<float>(6 + spark % 3 * 3);
            dot(renderer, std::cos(angle) * reach, std::sin(angle) * reach + age * age / 90, 1 - age / glow_ticks);
        }
    }

private:
    static constexpr int flight_ticks = 40;
    static constexpr int glow_ticks = 60;

    void burst(const FuseBurnt& /*burnt*/) {
        burst_ = true;
        since_ = events_.now();
        events_.send(Faded{}, {.after = glow_ticks, .from = endpoint_});
    }

    void dot(SDL_Renderer* renderer, float x, float y, float brightness) const {
        const auto shade = [&](int full) { return static_cast<Uint8>(static_cast<float>(full) * brightness); };
        SDL_SetRenderDrawColor(renderer, shade(255), shade(100 + goal_.x % 156), shade(goal_.y % 256), 255);
        const SDL_FRect square{static_cast<float>(goal_.x) + x, static_cast<float>(goal_.y) + y, 4, 4};
        SDL_RenderFillRectF(renderer, &square);
    }

    rp::EventQueue& events_;
    SDL_Point goal_;
    rp::Tick since_;
    bool burst_ = false;
    rp::Endpoint<Rocket> endpoint_{events_, *this};
    rp::Subscription fuse_ = events_.on<&Rocket::burst>(*this, {.to = endpoint_}); // only its own fuse
};

int main(int argc, char** argv) {
    const rp::Tick last_tick = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : UINT64_MAX;
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) != 0) {
        std::fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }

    rp::EventQueue events;
    std::list<Rocket> rockets;
    int bursts = 0;
    const rp::Subscription rules[] = {
        events.on<ShowContinued>([&](const ShowContinued&) {
            const auto turn = static_cast<int>(events.now() / 30 % 1000);
            events.send(LaunchRequested{100 + turn * 173 % 440, 80 + turn * 67 % 180});
            events.send(ShowContinued{}, {.after = 30});
        }),
        events.on<LaunchRequested>(
            [&](const LaunchRequested& at) { rockets.emplace_back(events, SDL_Point{at.x, at.y}); }),
        events.on<FuseBurnt>([&](const FuseBurnt&) { ++bursts; }), // every rocket's fuse
        events.on<Faded>([&](const Faded&) {
            rockets.remove_if([sender = events.sender<Rocket>()](const Rocket& rocket) { return &rocket == sender; });
        }),
    };
    events.send(ShowContinued{});

    const Uint64 start = SDL_GetTicks64();
    for (bool open = true; open && events.now() < last_tick;) {
        for (SDL_Event input; SDL_PollEvent(&input);) {
            if (input.type == SDL_QUIT) open = false;
            if (input.type == SDL_MOUSEBUTTONDOWN) events.send(LaunchRequested{input.button.x, input.button.y});
        }
        // A fixed timestep: sixty ticks per second, whatever the frame rate.
        while (events.now() < last_tick && events.now() * 1000 <= (SDL_GetTicks64() - start) * 60) events.tick();

        SDL_SetRenderDrawColor(renderer, 0, 0, 16, 255);
        SDL_RenderClear(renderer);
        for (const Rocket& rocket : rockets) rocket.draw(renderer);
        SDL_RenderPresent(renderer);
        SDL_Delay(8);
    }
    std::printf("%d rockets burst in %llu ticks\n", bursts, static_cast<unsigned long long>(events.now()));
    SDL_Quit();
}
