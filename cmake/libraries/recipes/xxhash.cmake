compile(xxhash.c)
headers(. xxhash.h)
