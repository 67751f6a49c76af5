compile(src/info.c src/internal.c src/opusfile.c src/stream.c INCLUDES include)
headers(. include/opusfile.h)
