#pragma once

#include "harness/catch.hpp"
#include "harness/process.hpp"

namespace rewrite::testing {

// A scratch folder with a few programs, in which to run commands.
struct Folder : Scratch {
  Folder() {
    write_text(path / "good.ks",
               "(def main Integer () (print 42))\n(def half Float (x : Float) (div x 2.0))");
    write_text(path / "bad.ks", "(def main Integer () 1.0)");
    write_text(path / "trap.ks", "(def main Integer () (print (assert false 1)))");
  }
  Finished operator()(const std::string& command) const { return shell(command, path); }
};

}  // namespace rewrite::testing
