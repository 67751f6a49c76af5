# The decoder alone.
compile(dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)
headers(. gif_lib.h)
