// A game and an outside service: an achievement, an overlay that pauses, and a leaderboard that answers late. The rules
// know only events, and `connect` joins those to the service. So a recording replays without it.
// Enter or a click rings the bell.
#include "store.hpp"

#include <reprise/reprise.hpp>

namespace rp = reprise;

/// Ring the bell as often as you can in two seconds.
struct Belfry {
    int rings = 0;
    bool ringing = false;
    int rank = 0; ///< of the last round; 0 until the leaderboard answers
};
struct Overlay {};

// What the service hears of.
struct FifthRing {};
struct RoundEnded {
    int rings = 0;
};

// What comes from the service.
struct OverlayOpened {};
struct OverlayClosed {};
struct Ranked {
    int rank = 0;
};

struct TimeRanOut {};

void ring(rp::World& world, Belfry& belfry) {
    if (!world.input().pressed(rp::actions::confirm)) return;
    if (!belfry.ringing) {
        belfry = {.ringing = true};
        world.send(TimeRanOut{}, {.after = 120});
    }
    if (++belfry.rings == 5) world.send(FifthRing{});
}

void end_round(rp::World& world, const TimeRanOut&, Belfry& belfry) {
    belfry.ringing = false;
    world.send(RoundEnded{belfry.rings});
}

std::string status_of(const Belfry& belfry) {
    const std::string rings = std::to_string(belfry.rings) + " rings";
    return belfry.rank > 0 ? rings + ", rank " + std::to_string(belfry.rank) : rings;
}

void show(rp::World& world, rp::Ui& ui) {
    const Belfry& belfry = world.get<const Belfry>();
    ui.panel([&] {
        ui.title(status_of(belfry));
        rp::prompt_label(world, ui, "Ring the bell with {confirm}, for two seconds");
        if (belfry.rings > 0 && !belfry.ringing && belfry.rank == 0) ui.label("Asking the leaderboard...");
    });
}

void draw_overlay(const rp::World&, rp::Canvas& canvas) {
    canvas.rect(canvas.visible(), {0, 0, 0, 170});
    canvas.text("Paused for the store's overlay", {160, 20}, {.align = rp::Align::center});
}

void connect(rp::Game& game, store::Client& client) {
    // Out: these hear each event of a live run once, and nothing of a replay, a rewind or `--verify`.
    game.on_live([&](const FifthRing&) { client.unlock("bell_ringer"); });
    game.on_live([&client, mailbox = game.mailbox()](const RoundEnded& round) {
        client.submit_score(round.rings, [mailbox](int rank) { mailbox.post(Ranked{rank}); });
    });

    // In: what is posted, from any thread, is the next tick's input, and so is recorded.
    client.on_overlay = [mailbox = game.mailbox()](bool open) {
        open ? mailbox.post(OverlayOpened{}) : mailbox.post(OverlayClosed{});
    };
    game.on_frame([&](const rp::World&, rp::Mailbox&) { client.run_callbacks(); });
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Services", .background = rp::Color::rgb(0x1a1c2c)}};
    game.bind(rp::actions::confirm, {rp::Control::mouse_left});
    game.state<rp::WindowTitle>();
    game.scene<Belfry>()
        .system(ring)
        .on(end_round)
        .on([](rp::World&, const Ranked& ranked, Belfry& belfry) { belfry.rank = ranked.rank; })
        .on([](rp::World& world, const OverlayOpened&) { world.push(Overlay{}); })
        .system([](const Belfry& belfry, rp::WindowTitle& title) { title.text = "Services: " + status_of(belfry); })
        .ui(show);
    game.scene<Overlay>().on([](rp::World& world, const OverlayClosed&) { world.pop(); }).draw(draw_overlay);

    store::Client client;
    connect(game, client);
    return game.run<Belfry>(argc, argv);
}
