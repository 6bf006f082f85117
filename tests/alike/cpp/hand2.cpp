#include <iostream>
#include <string>

const int MAX_ATTEMPTS = 3;

// Returns -1 if the user never gets it right
int prompt(const std::string& word) {
  for (int n = 1; n <= MAX_ATTEMPTS; ++n) {
    int entry;
    std::cout << "Enter number of " + word + " from 1-9 (attempts " + std::to_string(n) + "/3): ";
    std::cin >> entry;
    if (entry > 0 && entry < 10) return entry;
    std::cout << "Invalid number of " + word + ". Must be 1-9. Please try Again.\n";
  }
  std::cout << "Exceeded Attempts.\n";
  return -1;
}

int main() {
  std::cout << "Table maker: you give the size, I give three tables.\n";

  int height = prompt("rows");
  if (height == -1) return 0;
  int width = prompt("columns");
  if (width == -1) return 0;

  // build all three at the same time
  std::string one, two, three;
  for (int y = 1; y <= height; ++y) {
    for (int x = 1; x <= width; ++x) {
      one += std::to_string(y) + " ";
      two += std::to_string(x) + " ";
      three += std::to_string(x * y) + " ";
    }
    one += '\n';
    two += '\n';
    three += '\n';
  }

  std::cout << '\n' << one << '\n' << two << '\n' << three;
  std::cout << "\nCongrats!\n";
}
