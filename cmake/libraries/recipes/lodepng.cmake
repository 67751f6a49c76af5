compile(lodepng.cpp)
headers(. lodepng.h)
