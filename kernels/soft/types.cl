// What an emulated number is held in. The names tell a reader, and the runtime, what it stands for.
#include "../library.h"

typedef ulong clmend_double;
typedef ulong2 clmend_double2;
typedef ulong3 clmend_double3;
typedef ulong4 clmend_double4;
typedef ulong8 clmend_double8;
typedef ulong16 clmend_double16;

typedef ushort clmend_half;
typedef ushort2 clmend_half2;
typedef ushort3 clmend_half3;
typedef ushort4 clmend_half4;
typedef ushort8 clmend_half8;
typedef ushort16 clmend_half16;
