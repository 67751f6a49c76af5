compile(src/*/*.cpp INCLUDES include src OPTIONS -O2)
headers(box2d include/box2d/*.h)
