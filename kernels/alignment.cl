// Access to objects whose address is only known to be a multiple of sizeof(part).

//: CLMEND_DEFINE_UNALIGNED
#define CLMEND_ANYWHERE
// A CPU's unaligned access is as fast as an aligned one. A GPU would split every access, so there
// the address is tested; `volatile` keeps the optimiser from merging the two paths again.
#if defined(__x86_64__) || defined(__aarch64__)
#define CLMEND_DEFINE_LOAD(name, space, type)                                                      \
  CLMEND_FUNCTION type clmend_load_##name(space const void* address) {                             \
    return *(space const clmend_loose_##name*)address;                                             \
  }
#define CLMEND_WRITE_UNALIGNED(name, space, type, address, value)                                  \
  *(space clmend_loose_##name*)address = value;
#else
// Inlined, the slow path would be predicated, and issued for aligned data too.
#if defined(__NVPTX__) && __OPENCL_C_VERSION__ >= 120
#define CLMEND_RARE static __attribute__((__noinline__))
#else
#define CLMEND_RARE CLMEND_FUNCTION
#endif
#define CLMEND_IS_ALIGNED(type, address) (((size_t)address & (__alignof__(type) - 1)) == 0)
#define CLMEND_EACH_PART(pieces)                                                                   \
  for (uint index = 0; index < sizeof pieces.parts / sizeof pieces.parts[0]; ++index)
#define CLMEND_DEFINE_LOAD(name, space, type)                                                      \
  CLMEND_RARE clmend_carrier_##name clmend_gather_##name(space const void* address) {              \
    clmend_pieces_##name pieces;                                                                   \
    CLMEND_EACH_PART(pieces)                                                                       \
    pieces.parts[index] = ((space const volatile clmend_part_##name*)address)[index];              \
    return pieces.carried;                                                                         \
  }                                                                                                \
  CLMEND_FUNCTION type clmend_load_##name(space const void* address) {                             \
    clmend_pieces_##name pieces;                                                                   \
    pieces.carried = CLMEND_IS_ALIGNED(type, address)                                              \
                         ? *(space const clmend_carrier_##name*)address                            \
                         : clmend_gather_##name(address);                                          \
    return pieces.whole;                                                                           \
  }
#define CLMEND_WRITE_UNALIGNED(name, space, type, address, value)                                  \
  if (CLMEND_IS_ALIGNED(type, address)) {                                                          \
    *(space type*)address = value;                                                                 \
  } else {                                                                                         \
    clmend_pieces_##name pieces;                                                                   \
    pieces.whole = value;                                                                          \
    CLMEND_EACH_PART(pieces)                                                                       \
    ((space volatile clmend_part_##name*)address)[index] = pieces.parts[index];                    \
  }
#endif

// Small lanes cross the test packed in a `carrier`. Unpacking them inside it would make each load
// wait for the one before.
#define CLMEND_DEFINE_UNALIGNED(name, space, type, part, carrier)                                  \
  typedef carrier clmend_carrier_##name;                                                           \
  typedef part clmend_part_##name;                                                                 \
  typedef type __attribute__((__aligned__(sizeof(part)))) clmend_loose_##name;                     \
  typedef union {                                                                                  \
    type whole;                                                                                    \
    carrier carried;                                                                               \
    part parts[sizeof(type) / sizeof(part)];                                                       \
  } clmend_pieces_##name;                                                                          \
  CLMEND_FUNCTION space clmend_loose_##name* clmend_at_##name(                                     \
      space const volatile void* address) {                                                        \
    return (space clmend_loose_##name*)address;                                                    \
  }                                                                                                \
  CLMEND_DEFINE_LOAD(name, space, type)

//: CLMEND_DEFINE_UNALIGNED_STORE
#define CLMEND_DEFINE_UNALIGNED_STORE(name, space, type)                                           \
  CLMEND_FUNCTION type clmend_store_##name(space void* address, type value) {                      \
    CLMEND_WRITE_UNALIGNED(name, space, type, address, value)                                      \
    return value;                                                                                  \
  }

//: CLMEND_DEFINE_UNALIGNED_UPDATE
#define CLMEND_DEFINE_UNALIGNED_UPDATE(function, name, space, type, assign, operand_type)          \
  CLMEND_FUNCTION type function(space void* address, operand_type operand) {                       \
    type value = clmend_load_##name(address);                                                      \
    value assign operand;                                                                          \
    return clmend_store_##name(address, value);                                                    \
  }
