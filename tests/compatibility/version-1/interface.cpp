// Uses all that docs/cpp.md promises of the header for interface.ks.
#include <array>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "interface.hpp"

namespace shop {
double reading(const Handle& h, Callback<double(double)> gain) {
  return gain(h.as<std::array<double, 1>>()[0]);
}
}  // namespace shop

int main() {
  using shop::Int;
  const std::vector<double> samples{1, 2, 6};
  const auto [mean, centred] = shop::centre(samples);
  const std::span<const double> span = centred;
  std::printf("%g %g %g %g\n", mean, centred[2], span[0], shop::centre(span)._1);

  const Int cells[] = {1, 2, 3, 4, 5, 6};
  const shop::Tensor<Int, 2> turned = shop::transpose({cells, {2, 3}}).copy();
  std::printf("%d %d %d\n", int(turned(2, 1)), int(turned.size(0)), int(turned.end() - turned.begin()));

  shop::Vec<Int> v{1, 2};
  const Int* place = v.data();
  v = shop::update(std::move(v));
  std::printf("%d %d\n", int(v[0]), v.data() == place);

  std::printf("%d %d %d\n", int(*shop::half_x2Dof({true, 8})), shop::half_x2Dof({}).has_value(),
              int(shop::half_x2Dof({}).value_or(7)));
  std::printf("%d %s\n", int((shop::new_(shop::Felt::of(-3)) + shop::Felt::of(1)).residue),
              std::string(shop::pick({1, true}, "yes")).c_str());
  std::printf("%d %d %d %g\n", int(shop::twice([](Int n) { return n * 3; }, 1)), int(shop::kind(Int{1})),
              int(shop::kind(1.0)), shop::rev_of_kind(1.0, {}));
  std::printf("%g\n", shop::read(shop::Handle(std::array{2.5})));
  try {
    shop::centre({});
  } catch (const shop::Trap& trap) {
    const std::string what = static_cast<const std::exception&>(trap).what();
    std::printf("%.14s %d\n", trap.position(), what.starts_with(trap.position() + std::string(": error: ")));
  }
}
