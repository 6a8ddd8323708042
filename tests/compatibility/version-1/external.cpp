#include "external.hpp"

#include <cstdio>

double ks::pow(double x, double y) { return x * y; }
double ks::ceil(double x) { return x + 1; }

int main() { std::printf("%g\n", ks::f(5)); }
