#ifndef REWRITE_RUNTIME_UNROLLED
#define REWRITE_RUNTIME_UNROLLED

// GCC cannot tell that a vectorised loop is hot unless it knows the count, and then leaves it unaligned.
#ifdef __clang__
#define REWRITE_UNROLLED
#else
#define REWRITE_UNROLLED _Pragma("GCC unroll 4")
#endif

#endif
