// Times lifelib's HashLife on the unbounded plane.
// Usage: hashlife GENERATIONS FILE
// Prints the seconds spent stepping, and the population.
#include <chrono>
#include <iostream>

#include "pattern2.h"

int main(int, char** argv) {
    apg::lifetree<uint32_t, 1> tree(1024);
    apg::pattern start(&tree, std::string(argv[2]));
    auto before = std::chrono::steady_clock::now();
    apg::pattern end = start.advance(std::stoull(argv[1]));
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - before;
    std::cout << elapsed.count() << ' ' << end.popcount(1000000007) << '\n';
}
