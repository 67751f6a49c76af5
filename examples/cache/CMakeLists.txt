reprise_example(cache)
add_test(NAME examples.cache.verifies COMMAND cache --headless --monkey --ticks 2000 --verify)
