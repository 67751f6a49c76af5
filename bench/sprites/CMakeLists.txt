reprise_bench(sprites LINKS reprise::engine reprise::lib::sdl2 PEERS sfml)
