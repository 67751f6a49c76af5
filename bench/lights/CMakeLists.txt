reprise_bench(lights LINKS reprise::engine)
