// The program for one folder of rows: bench_FOLDER [FILTER [RESULTS_FILE]]

#include "suite.hpp"

int main(int argc, char** argv) {
    reprise::bench::Suite suite;
    add_rows(suite);
    return suite.run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "") ? 0 : 1;
}
