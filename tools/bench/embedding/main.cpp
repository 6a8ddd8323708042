// Times the embedding API on small random expressions, under the shipped rules of arithmetic.
// usage: bench_embedding [COUNT]
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <random>
#include <string>
#include <thread>

#include "rewrite/engine.hpp"

namespace {

using rewrite::Expr;

constexpr int operators = 7;  // so an expression has 15 nodes

Expr random_expr(std::mt19937& random, int calls) {
  static const std::array names{"add", "sub", "mul", "add", "mul", "min", "max"};
  static const std::array variables{"x", "y", "z"};
  if (calls == 0) {
    if (random() % 2 == 0) return Expr::integer(static_cast<int>(random() % 4));
    return Expr::variable(variables.at(random() % variables.size()), "Integer");
  }
  const auto left = static_cast<int>(random() % calls);
  const char* name = names.at(random() % names.size());
  return Expr::call(name, {random_expr(random, left), random_expr(random, calls - 1 - left)});
}

std::size_t nodes_of(const Expr& expr) {
  std::size_t nodes = 1;
  for (const Expr& operand : expr.operands()) nodes += nodes_of(operand);
  return nodes;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

long peak_mib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

// Each expression is built, changed, walked and freed.
template <class Change>
void measure(const char* name, int count, int threads, const Change& change) {
  double least = 1e9;
  std::vector<std::size_t> nodes(threads);
  for (int run = 0; run < 3; ++run) {
    const double start = cpu_seconds();
    std::vector<std::thread> running;
    running.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
      running.emplace_back([&, thread] {
        std::mt19937 random(thread);
        std::size_t total = 0;
        for (int i = 0; i < count / threads; ++i) total += nodes_of(*change(random_expr(random, operators)));
        nodes[thread] = total;
      });
    }
    for (std::thread& each : running) each.join();
    least = std::min(least, cpu_seconds() - start);
  }
  std::printf("%-10s %7d %14.1f %11.1f %5ld\n", name, threads, least * 1e6 / count,
              static_cast<double>(nodes[0]) * threads / count, peak_mib());
}

}  // namespace

int main(int argc, char** argv) {
  const int count = argc > 1 ? std::max(std::stoi(argv[1]), 2) : 10'000;
  const std::string rules = REWRITE_RULES_DIR;
  const double start = cpu_seconds();
  const rewrite::Engine engine =
      *rewrite::Engine::load({.rules = {{rules + "/let.rules"}, {rules + "/arith.rules"}},
                              .rules_directory = rules,
                              .iterations = 3});
  std::printf("loaded in %.0f ms; %d expressions of %d nodes\n", (cpu_seconds() - start) * 1e3, count,
              2 * operators + 1);

  std::printf("%-10s %7s %14s %11s %5s\n", "call", "threads", "microseconds", "nodes left", "MiB");
  measure("check", count, 1, [&](const Expr& expr) { return engine.check(expr); });
  measure("simplify", count, 1, [&](const Expr& expr) { return engine.simplify(expr); });
  measure("simplify", count, 2, [&](const Expr& expr) { return engine.simplify(expr); });
  measure("saturate", count, 1, [&](const Expr& expr) { return engine.saturate(expr); });
}
