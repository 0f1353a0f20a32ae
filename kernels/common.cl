// The support library is cut into pieces at lines that start with "//:". A piece is emitted if the
// program, or another emitted piece, mentions one of the names on that line. All of it is OpenCL C
// 1.1, and no function writes to a struct that it was passed by value, which Mesa gets wrong.

//: CLMEND_FUNCTION CLMEND_OVERLOAD
#if defined(__OPENCL_C_VERSION__) && __OPENCL_C_VERSION__ >= 120
#define CLMEND_FUNCTION static __attribute__((__always_inline__))
#else
#define CLMEND_FUNCTION __attribute__((__always_inline__))
#endif
#define CLMEND_OVERLOAD CLMEND_FUNCTION __attribute__((__overloadable__))

//: CLMEND_AT_LEAST CLMEND_AT_MOST
// Each gives the limit for NaN. The builtins are one instruction on a GPU, and the comparisons on a
// CPU.
#ifdef __NVPTX__
#define CLMEND_AT_LEAST(value, limit) fmax(value, limit)
#define CLMEND_AT_MOST(value, limit) fmin(value, limit)
#else
#define CLMEND_AT_LEAST(value, limit) ((value) > (limit) ? (value) : (limit))
#define CLMEND_AT_MOST(value, limit) ((value) < (limit) ? (value) : (limit))
#endif

//: CLMEND_JOIN
#define CLMEND_PASTE(first, second) first##second
#define CLMEND_JOIN(first, second) CLMEND_PASTE(first, second)
