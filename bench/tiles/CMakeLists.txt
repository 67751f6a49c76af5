reprise_bench(tiles LINKS reprise::engine)
