reprise_bench(tiles LINKS reprise::engine PkgConfig::epoxy)
