// A bot that plays every ruleset: it picks among the legal moves that the referee lists.
#include <cctype>
#include <climits>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// Your thinking goes here. `pits` holds South's pits, then North's. So far, fuller is better.
int evaluate(const std::vector<int>& pits, const std::string& move) {
    if (std::isdigit(move[0])) return 0;  // A Mweso set-up.
    int pit = std::isupper(move[0]) ? move[0] - 'A' : pits.size() / 2 + move[0] - 'a';
    return pits[pit] + std::rand() % 4;
}

std::vector<int> read_pits(const std::string& position, int count) {
    std::vector<int> pits(count);
    std::istringstream fields(position);
    for (int& seeds : pits) (fields >> seeds).ignore();
    return pits;
}

int main() {
    int pit_count = 0;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string command;
        words >> command;
        if (command == "game") {
            std::string ruleset, seat;
            unsigned long seed;
            words >> ruleset >> seat >> seed;
            pit_count = ruleset.ends_with("mweso") ? 32 : 12;
            std::srand(seed);
            std::cout << "ready" << std::endl;
        } else if (command == "turn") {
            std::string position, best;
            int milliseconds, best_value = INT_MIN;
            words >> position >> milliseconds;
            auto pits = read_pits(position, pit_count);
            for (std::string move; words >> move;) {
                if (int value = evaluate(pits, move); value > best_value) {
                    best = move;
                    best_value = value;
                }
            }
            std::cout << best << std::endl;
        }
    }
}
