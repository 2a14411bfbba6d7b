// Times lifelib's tiled engine, the one that it uses for soups, on an unbounded plane.
// Usage: lifelib GENERATIONS < BODY, where BODY is RLE with no header.
// Prints the seconds spent stepping, and the population.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>

#include "upattern.h"

int main(int, char** argv) {
    const std::string body(std::istreambuf_iterator<char>(std::cin), {});
    double best = 1e9, total = 0;
    int population = 0;
    // A small soup is over in microseconds, so it is repeated until the caches are warm.
    while (total < 0.02) {
        apg::upattern<apg::VTile28, 28, 28> universe;
        universe.insertPattern(body);
        auto start = std::chrono::steady_clock::now();
        universe.advance(0, 0, std::stoull(argv[1]));
        std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        best = std::min(best, elapsed.count());
        total += elapsed.count();
        population = universe.totalPopulation();
    }
    std::cout << best << ' ' << population << '\n';
}
