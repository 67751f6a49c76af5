compile(src/format.cc INCLUDES include)
headers(fmt include/fmt/*.h)
