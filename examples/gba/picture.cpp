#include "picture.hpp"

#include "hardware.hpp"

namespace gba {
namespace {

using hardware::at;

constexpr int cell_size = 16;

/// The characters that the art is drawn in, and their colours as 0xRRGGBB. The first is transparent.
constexpr char characters[] = ".kgGdrRbwWscyp";
constexpr std::uint32_t colours[] = {0x000000, 0x202038, 0x68a850, 0x98d060, 0x387048, 0xa07858, 0xd0b088,
                                     0x604840, 0x4880c8, 0xf0f0e0, 0xf8c898, 0xd04048, 0xf8d848, 0xe88878};

/// Images of 16 x 16 side by side, with a space between.
using Sheet = const char* const[cell_size];

/// The map's characters, in the order of `ground_art`. Any other is grass.
constexpr char grounds[] = ".,T~#=";

constexpr Sheet ground_art = {
    "gggggggggggggggg gggggggggggggggg gggggkkkkkkggggg wwwwwwwwwwwwwwww rrrrbRrrrrrrbRrr kbWWWWWWWWWWWWbk",
    "gggggggggggggggg gggggggggggggggg gggkkdGGgddkkggg wwwwwwwwwwwwwwww rrrrbRrrrrrrbRrr kbRRRRRRRRRRRRbk",
    "ggggggggggGggggg ggggWggggggggggg ggkdGGGggggddkgg wwWWWwwwwwwwwwww rrrbbRrrrrrbbrrr kbRRRRRRRRRRRRbk",
    "gggggggggGgGgggg gggWyWgggggggggg gkdGGgggdggdddkg wWwwwWwwwwwwwwww bbbbbbbrrbbbbbbb kbbbbbbbbbbbbbbk",
    "gggggggggggggggg ggggWggggggggggg gkdGgggggggdddkg wwwwwwwwwwwwwwww RRRRRrbbbbRRRRrb kbWWWWWWWWWWWWbk",
    "gggggggggggggggg ggggdggggggggggg kdggggdggggddddk wwwwwwwwwwwwwwww rrrrrrrbRRrrrrrb kbRRRRRRRRRRRRbk",
    "gggggggggggggggg gggggggggggggggg kdgggggggdddkddk wwwwwwwwwwwwwwww rrrrrrrbRrrrrrrb kbRRRRRRRRRRRRbk",
    "gggggggggggggggg gggggggggggpgggg kddgdgggddddddkk wwwwwwwwwwwwwwww rrrrrrrbRrrrrrrb kbbbbbbbbbbbbbbk",
    "gggggggggggggggg ggggggggggpypggg kdddddddddddkddk wwwwwwwwwwwwwwww rrrrrrbbRrrrrrrb kbWWWWWWWWWWWWbk",
    "gggGgggggggggggg gggggggggggpgggg gkddddkdddddddkg wwwwwwwwwwWWWwww rrrrrbbbrrrrrrbb kbRRRRRRRRRRRRbk",
    "ggGgGggggggggggg gggggggggggdgggg ggkkddddddkdkkgg wwwwwwwwwWwwwWww bbbbbbbbbbrrbbbb kbRRRRRRRRRRRRbk",
    "gggggggggggggggg gggggygggggggggg ggggkkkkkkkkgggg wwwwwwwwwwwwwwww RRrbbRRRRrbbbbRR kbbbbbbbbbbbbbbk",
    "gggggggggggggggg gggggdgggggggggg ggggggkrbkgggggg wwwwwwwwwwwwwwww rrrrbRrrrrrrbRRr kbWWWWWWWWWWWWbk",
    "ggggggggggggdggg gggggggggggggggg ggggddkrbkddgggg wwwwwwwwwwwwwwww rrrrbRrrrrrrbRrr kbRRRRRRRRRRRRbk",
    "gggggggggggggggg gggggggggggggggg gggddkrrbbkddggg wwwwwwwwwwwwwwww rrrrbRrrrrrrbRrr kbRRRRRRRRRRRRbk",
    "gggggggggggggggg gggggggggggggggg ggggddddddddgggg wwwwwwwwwwwwwwww rrrrbRrrrrrrbRrr kbbbbbbbbbbbbbbk",
};

enum Figure { hero_front, hero_back, hero_side, hero_stride, gem, figure_count };

constexpr Sheet figure_art = {
    ".....kkkkkk..... .....kkkkkk..... .....kkkkkk..... .....kkkkkk..... ................",
    "....kcccccck.... ....kcccccck.... ....kcccccck.... ....kcccccck.... ................",
    "...kcccccccck... ...kcccccccck... ...kcccccccck... ...kcccccccck... ................",
    "..kcckkkkkkcck.. ..kcccccccccck.. ..kccccckkkkk... ..kccccckkkkk... .....kkkkkk.....",
    "..kcksssssskck.. ..kcccccccccck.. ..kccccksssssk.. ..kccccksssssk.. ....kWWyyypk....",
    "..kcksksskskck.. ..kcccccccccck.. ..kccccksskssk.. ..kccccksskssk.. ...kWyyyyyppk...",
    "..kcksksskskck.. ..kcccccccccck.. ..kccccksskssk.. ..kccccksskssk.. ...kkkkkkkkkk...",
    "...kksssssskk... ...kkcccccckk... ...kkcckssssk... ...kkcckssssk... ...kyWyyyyppk...",
    "....kkyyyykk.... ....kkyyyykk.... ....kkyyyykk.... ....kkyyyykk.... ....kyWyyppk....",
    "...kcccyyccck... ...kcccccccck... ....kycccccck... ....kycccccck... .....kyyppk.....",
    "..kskcccccckkk.. ..kskcccccckkk.. ....kcccskcck... ....kcccskcck... ......kypk......",
    "...kkccccccksk.. ...kkccccccksk.. ....kccckccck... ....kccckccck... .......kk.......",
    "....kcccccckk... ....kcccccckk... ....kccccccck... ....kccccccck... ................",
    "....kbbkkbbk.... ....kbbkkbbk.... .....kkbbkkk.... ...kbbkkkkbbk... .....dddddd.....",
    "....kbbk.kk..... ....kbbk.kk..... ......kbbbk..... ...kbbk..kbbbk.. ................",
    ".....kk......... .....kk......... .......kkk...... ....kk....kkk... ................",
};

/// The index of `character` in `text`, or 0 if it is not there.
int index_in(const char* text, char character) {
    for (int index = 0; text[index] != '\0'; ++index) {
        if (text[index] == character) return index;
    }
    return 0;
}

/// An image is four tiles of 8 x 8, and a tile's row is a word of eight colours.
void load_sheet(Sheet& sheet, int count, std::uintptr_t address) {
    volatile std::uint32_t* out = at<std::uint32_t>(address);
    for (int tile = 0; tile < 4 * count; ++tile) {
        for (int y = 0; y < 8; ++y) {
            const char* pixels = sheet[tile / 2 % 2 * 8 + y] + tile / 4 * (cell_size + 1) + tile % 2 * 8;
            std::uint32_t row = 0;
            for (int x = 0; x < 8; ++x) row |= std::uint32_t(index_in(characters, pixels[x])) << 4 * x;
            *out++ = row;
        }
    }
}

void place(int sprite, Figure figure, int x, int y, bool mirrored = false) {
    volatile std::uint16_t* attributes = at(hardware::sprites) + 4 * sprite;
    attributes[0] = std::uint16_t(y & 0xff);
    attributes[1] = std::uint16_t(0x4000 | mirrored << 12 | (x & 0x1ff)); // 16 x 16
    attributes[2] = std::uint16_t(4 * figure);
}

void hide(int sprite) { at(hardware::sprites)[4 * sprite] = 0x200; }

void draw_hero(const Hero& hero, reprise::Tick now) {
    const bool moving = hero.motion != Hero::Motion::standing;
    const int elapsed = moving ? int(now - hero.began) : hero.duration;
    int progress = 256 * elapsed / hero.duration;
    if (hero.motion == Hero::Motion::falling) progress = progress * progress / 256;
    const auto between = [&](int from, int to) { return cell_size * from + cell_size * (to - from) * progress / 256; };
    const int x = between(hero.from.x, hero.to.x);
    const int y = between(hero.from.y, hero.to.y) - 3;

    const bool other_foot = moving && (now & 8) != 0;
    if (hero.facing == Direction::left || hero.facing == Direction::right) {
        place(0, other_foot ? hero_stride : hero_side, x, y, hero.facing == Direction::left);
    } else {
        place(0, hero.facing == Direction::up ? hero_back : hero_front, x, y, other_foot);
    }
}

} // namespace

void load_picture() {
    for (std::size_t index = 0; index < sizeof colours / sizeof *colours; ++index) {
        const std::uint32_t colour = colours[index];
        const auto bgr = std::uint16_t((colour >> 19 & 31) | (colour >> 11 & 31) << 5 | (colour >> 3 & 31) << 10);
        at(hardware::background_palette)[index] = bgr;
        at(hardware::sprite_palette)[index] = bgr;
    }
    load_sheet(ground_art, sizeof grounds - 1, hardware::background_tiles);
    load_sheet(figure_art, figure_count, hardware::sprite_tiles);

    for (int y = 0; y < 2 * map_height; ++y) {
        for (int x = 0; x < 2 * map_width; ++x) {
            char ground = map[y / 2][x / 2];
            if (ground == 'v' && y % 2 == 1) ground = '#'; // an edge is grass above and rock below
            at(hardware::background_map)[32 * y + x] = std::uint16_t(4 * index_in(grounds, ground) + y % 2 * 2 + x % 2);
        }
    }
    for (int sprite = 0; sprite < 128; ++sprite) hide(sprite);
    *at(hardware::background_control) = 31 << 8; // the map's address, in units of 2 KB
    *at(hardware::display_control) = 0x1140;     // one tiled background, and sprites
}

void draw(const Game& game) {
    draw_hero(game.hero, game.events.now());
    int sprite = 0;
    for (int y = 0; y < map_height; ++y) {
        for (int x = 0; x < map_width; ++x) {
            if (map[y][x] != '*') continue;
            ++sprite;
            game.terrain.has_gem({x, y}) ? place(sprite, gem, cell_size * x, cell_size * y) : hide(sprite);
        }
    }
}

} // namespace gba
