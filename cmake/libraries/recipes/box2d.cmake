compile(src/*/*.cpp INCLUDES include src)
headers(box2d include/box2d/*.h)
