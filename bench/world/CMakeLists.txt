reprise_bench(world LINKS reprise::sim PEERS entt)
