reprise_bench(entities LINKS reprise::sim PEERS entt)
