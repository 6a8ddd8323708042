#pragma once

#include <cstdio>
#include <vector>

inline long noise(long i) { return (i * 1103515245 >> 11) & 1023; }

inline std::vector<long> integers(long n) {
  std::vector<long> v(n);
  for (long i = 0; i < n; ++i) v[i] = noise(i);
  return v;
}

inline std::vector<double> floats(long n) {
  std::vector<double> v(n);
  for (long i = 0; i < n; ++i) v[i] = double(noise(i)) / 1024.0;
  return v;
}
