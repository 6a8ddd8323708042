#ifndef REWRITE_RUNTIME_UNROLL
#define REWRITE_RUNTIME_UNROLL

// Each stands before a loop. Clang unrolls unasked, and warns where it is asked and cannot.
#ifdef __clang__
#define REWRITE_UNROLL_4
#define REWRITE_UNROLL_8
#else
#define REWRITE_UNROLL_4 _Pragma("GCC unroll 4")
#define REWRITE_UNROLL_8 _Pragma("GCC unroll 8")
#endif

#endif
