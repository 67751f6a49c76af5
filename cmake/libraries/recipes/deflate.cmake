compile(lib/*.c lib/*/*.c INCLUDES .)
headers(. libdeflate.h)
