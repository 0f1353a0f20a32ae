#define CAT(left, right) left##right
#define PASS(text) text
#define APPLY(macro, argument) macro(argument)
#define TWICE(value) ((value), (value))
#define MIX(value) (h = h * 31u + (value))
#define address 6u
typedef struct { uint first, second; } Pair;
typedef struct { uint4 lanes; uint words[3]; uint last; } Block;
typedef union { uint word; uchar bytes[4]; } Either;
uint tick(uint *counter) { return ++*counter; }
uint note(uint *sum, uint amount) { *sum += amount; return amount; }
uint fold(uint4 v) { return v.x + 3u * v.y + 5u * v.z + 7u * v.w; }
