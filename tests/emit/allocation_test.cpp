// Counts the allocations that emitted code makes.
#include <fmt/format.h>

#include "emit/compile.hpp"

namespace rewrite::testing {
namespace {

// Each call is made with `v`, a std::vector of 1,000 Integers. Gives "allocations/most alive at once" for
// each.
std::vector<std::string> allocations(const Job& job, const std::vector<std::string>& calls) {
  std::string source = emitted(job) + R"(
    #include <cstdlib>
    #include <vector>
    int made = 0, alive = 0, most = 0;
    void* operator new(std::size_t size) { ++made; most += ++alive > most; return std::malloc(size); }
    void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
    void operator delete(void* memory) noexcept { --alive; std::free(memory); }
    void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
    int main() {
      const std::vector<ks::Int> v(1000, 3);
  )";
  for (const std::string& call : calls) {
    source += fmt::format(
        "made = alive = most = 0; ks::{}; std::printf(\"%d/%d\\n\", made, most + 100 * alive);\n", call);
  }
  return lines_of(compile_and_run(source + "}\n").output);
}

TEST_CASE("a fused pipeline that ends in a scalar allocates nothing, nor does a scalar loop") {
  const Job job = job_for(R"(
    (def pipeline Integer (v : Vec Integer)
      (~> v (map (lam (x : Integer) (mul x x))) (filter (lam (x : Integer) (gt x 2))) (take 500) sum))
    (def pairs Integer (v : Vec Integer)
      (~> (zip v (range 2000)) (flat_map (lam ((x : Integer) (i : Integer)) (range i (add i x)))) sum))
    (def gcd Integer ((a : Integer) (b : Integer))
      (loop go ((p (tuple a b))) (if (eq (get$2$2 p) 0) (get$1$2 p) (go (tuple (get$2$2 p) (mod (get$1$2 p) (get$2$2 p)))))))
  )");
  CHECK(allocations(job, {"pipeline(v)", "pairs(v)", "gcd(1071, 462)"}) ==
        std::vector<std::string>{"0/0", "0/0", "0/0"});
}

TEST_CASE("a constant table allocates nothing") {
  Job job = job_for(R"(
    (def rows (Vec (Vec Integer)) () (Vec_init (Vec_init 1 2) (Vec_init 3) (Vec_init 1 2)))
    (def lookup Integer (v : Vec Integer) (sum (map (lam (x : Integer) (index 1 (index (sub x 1) (rows)))) v))))");
  job.exports = {"lookup"};
  CHECK(allocations(job, {"lookup(v)"}) == std::vector<std::string>{"0/0"});
}

TEST_CASE("a computed table is made once") {
  const Job job = job_for(R"(
    (def mix Integer (i : Integer)
      (let (t (build 256 (lam (n : Integer) (while ((k 0 (add k 1)) (c n (mod (mul c c) 251))) (lt k 8) c))))
        (index (index (index i t) t) t))))");
  CHECK(allocations(job, {"mix(1)", "mix(2)"}) == std::vector<std::string>{"1/101", "0/0"});
}

TEST_CASE("a table is kept however it is computed, unless it is large") {
  const Job job = job_for(R"(
    (def sums Integer (i : Integer) (let (t (scan add 0 (range 1000))) (index (index i t) t)))
    (def sorted Integer (i : Integer) (index i (sort_by lt (Vec_init 3 1 2 9 7))))
    (def rows Integer (i : Integer)
      (let (t (scan (lam ((v : Vec Integer) (n : Integer)) (set n n v)) (constVec 9 0) (range 9)))
        (index i (index (index i (index i t)) t))))
    (def large Integer (i : Integer) (let (t (scan add 0 (range 2000000))) (index (index i t) t))))");
  const auto counts = allocations(
      job, {"sums(1)", "sums(2)", "sorted(1)", "sorted(2)", "rows(1)", "rows(2)", "large(1)", "large(2)"});
  for (const std::size_t second : {1, 3, 5}) CHECK(counts.at(second) == "0/0");
  CHECK(counts.at(6) == "1/1");
  CHECK(counts.at(7) == counts.at(6));
}

TEST_CASE("a loop copies a shared tensor only if it gets to a set") {
  const Job job = job_for(R"(
    (def clear Integer ((v : Vec Integer) (n : Integer)) (while ((i 0 (add i 1)) (h v (set i 0 h))) (lt i n) (sum h)))
    (def clip Integer ((v : Vec Integer) (most : Integer))
      (while ((i 0 (add i 1)) (h v (if (gt (index i h) most) (set i most h) h))) (lt i (size h)) (sum h)))
  )");
  CHECK_THAT(emitted(job), Catch::Contains(".unshare();") && Catch::Contains(".put({i}, 0"));
  CHECK(allocations(job, {"clear(v, 0)", "clear(v, 9)", "clip(v, 3)", "clip(v, 2)"}) ==
        std::vector<std::string>{"0/0", "1/1", "0/0", "1/1"});
}

TEST_CASE("set works in place through loops, tuples and calls") {
  Job job = job_for(R"(
    (def bump (Vec Integer) ((h : Vec Integer) (i : Integer)) (set i (add (index i h) 1) h))
    (def looped (Vec Integer) (v : Vec Integer)
      (while ((i 0 (add i 1)) (h v (bump h (index i h)))) (lt i 100) h))
    (def step (Tuple (Vec Integer) Integer) (s : Tuple (Vec Integer) Integer)
      (tuple (set (get$2$2 s) 0 (get$1$2 s)) (add (get$2$2 s) 1)))
    (def paired (Tuple (Vec Integer) Integer) (v : Vec Integer)
      (while ((s (tuple v 0) (step s))) (lt (get$2$2 s) 100) s))
    (def aliased (Vec Integer) (v : Vec Integer)
      (loop go ((i 0) (h v))
        (if (lt i 100) (let ((p (tuple h i)) (k (get$2$2 p))) (go (add i 1) (set k 0 h))) h)))
    (def folded (Vec Integer) (v : Vec Integer) (fold bump (constVec 10 0) v))
  )");
  job.optimise = GENERATE(false, true);
  // The one allocation is the copy of the caller's vector, or the constVec.
  CHECK(allocations(job, {"looped(v)", "paired(v)", "aliased(v)", "folded(v)"}) ==
        std::vector<std::string>(4, "1/1"));
}

TEST_CASE("a loop releases the vectors that it carries, and reuses its temporaries") {
  const Job job = job_for(R"(
    (def carried Integer (v : Vec Integer)
      (while ((n 0 (add n 1)) (w v (reverse w))) (lt n 50) (sum w)))
    (def temporary Float (v : Vec Integer)
      (sumbuild 50 (lam (r : Integer)
        (let ((w (map (lam (x : Integer) (exp (to_float (add x r)))) v)) (top (max w)))
          (sum (map (lam (x : Float) (div x top)) w))))))
  )");
  CHECK(allocations(job, {"carried(v)", "temporary(v)"}) == std::vector<std::string>{"2/2", "1/1"});
}

TEST_CASE("a steady state allocates nothing") {
  Job job = job_for(R"(
    (def halves Integer (v : Vec Integer)
      (if (lte (size v) 1) (sum v)
          (let ((half (div (size v) 2)) (a (map neg (take half v))) (b (reverse (take half v))))
            (add (halves a) (halves b)))))
    (def total Integer (v : Vec Integer)
      (if (lte (size v) 1) (sum v) (let (half (div (size v) 2)) (add (total (take half v)) (total (drop half v))))))
    (def scaled Integer (v : Vec Integer)
      (while ((n 0 (add n 1)) (w v (map (lam (x : Integer) (mul x n)) w))) (lt n 50) (sum w)))
    (def turned Integer (v : Vec Integer)
      (sum (fold (lam ((p : Vec Integer) (x : Integer)) (Vec_init (index 1 p) (add x (index 0 p)))) (Vec_init 0 1) v)))
    (def nested Integer (v : Vec Integer)
      (sum (index 0 (fold (lam ((m : Vec (Vec Integer)) (x : Integer)) (set 0 (set x (add x (index x (index 1 m))) (index 0 m)) m))
                          (Vec_init v v) v))))
  )");
  // A recursion needs a buffer for each size, and slices and small vectors need none.
  CHECK(allocations(job, {"halves(v)", "total(v)", "scaled(v)", "turned(v)", "nested(v)"}) ==
        std::vector<std::string>{"9/9", "0/0", "1/1", "0/0", "2/2"});
}

}  // namespace
}  // namespace rewrite::testing
