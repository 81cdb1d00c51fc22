#include "inputs/puzzles.h"

#include <fstream>
#include <stdexcept>
#include <string>

namespace ninefold::inputs {

std::vector<Grid> Puzzles(std::string_view dataset, size_t count) {
  const std::string path = NINEFOLD_DATASETS "/" + std::string(dataset);
  std::ifstream file(path);
  std::vector<Grid> distinct;
  for (std::string line; std::getline(file, line);) {
    if (const auto grid = ParseGrid(line.substr(0, kCells))) distinct.push_back(*grid);
  }
  if (distinct.empty()) throw std::runtime_error("no puzzles in " + path);
  std::vector<Grid> puzzles(count);
  for (size_t i = 0; i < count; ++i) puzzles[i] = distinct[i % distinct.size()];
  return puzzles;
}

}  // namespace ninefold::inputs
