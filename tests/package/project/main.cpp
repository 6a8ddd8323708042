#include <cstdint>
#include <iostream>
#include <rewrite/rewrite.hpp>
#include <vector>

#include "areas.hpp"
#include "prices.hpp"

int main() {
  const rewrite::Job job{.program = {{"answer.ks", "(def main Integer () (print (mul 6 7)))"}},
                         .rules_directory = REWRITE_RULES_DIR};
  const std::vector<std::int64_t> prices{20, 30, 50};
  std::cout << shop::total(prices) << ' ' << geometry::cube_surface(2) << ' ' << rewrite::run(job).text
            << '\n';
}
