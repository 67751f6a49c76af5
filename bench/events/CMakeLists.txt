reprise_bench(events LINKS reprise::events PEERS entt sigc)
