#include "narrow.hpp"

ks::Vec<float> ks::ramp(float slope, float start, Int n) {
  auto result = Vec<float>::filled({n});
  for (Int i = 0; i < n; ++i) result.mutable_at(i) = start + slope * float(i);
  return result;
}

bool ks::is_optimised() {
#ifdef __OPTIMIZE__
  return true;
#else
  return false;
#endif
}
