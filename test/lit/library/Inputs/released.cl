#ifndef CLMEND_HAS_CLMEND_FUNCTION
#define CLMEND_HAS_CLMEND_FUNCTION
#if defined(__OPENCL_C_VERSION__) && __OPENCL_C_VERSION__ >= 120
#define CLMEND_FUNCTION static __attribute__((__always_inline__))
#else
#define CLMEND_FUNCTION __attribute__((__always_inline__))
#endif
#define CLMEND_OVERLOAD CLMEND_FUNCTION __attribute__((__overloadable__))
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_UNALIGNED
#define CLMEND_HAS_CLMEND_DEFINE_UNALIGNED
#define CLMEND_ANYWHERE
#if defined(__x86_64__) || defined(__aarch64__)
#define CLMEND_DEFINE_LOAD(name, space, type) \
  CLMEND_FUNCTION type clmend_load_##name(space const void* address_) { \
    return *(space const clmend_loose_##name*)address_; \
  }
#define CLMEND_WRITE_UNALIGNED(name, space, type, address_, value_) \
  *(space clmend_loose_##name*)address_ = value_;
#else
#if defined(__NVPTX__) && __OPENCL_C_VERSION__ >= 120
#define CLMEND_RARE static __attribute__((__noinline__))
#else
#define CLMEND_RARE CLMEND_FUNCTION
#endif
#define CLMEND_IS_ALIGNED(type, address_) (((size_t)address_ & (__alignof__(type) - 1)) == 0)
#define CLMEND_EACH_PART(pieces) \
  for (uint index_ = 0; index_ < sizeof pieces.parts / sizeof pieces.parts[0]; ++index_)
#define CLMEND_DEFINE_LOAD(name, space, type) \
  CLMEND_RARE clmend_carrier_##name clmend_gather_##name(space const void* address_) { \
    clmend_pieces_##name pieces; \
    CLMEND_EACH_PART(pieces) \
    pieces.parts[index_] = ((space const volatile clmend_part_##name*)address_)[index_]; \
    return pieces.carried; \
  } \
  CLMEND_FUNCTION type clmend_load_##name(space const void* address_) { \
    clmend_pieces_##name pieces; \
    pieces.carried = CLMEND_IS_ALIGNED(type, address_) \
                         ? *(space const clmend_carrier_##name*)address_ \
                         : clmend_gather_##name(address_); \
    return pieces.whole; \
  }
#define CLMEND_WRITE_UNALIGNED(name, space, type, address_, value_) \
  if (CLMEND_IS_ALIGNED(type, address_)) { \
    *(space type*)address_ = value_; \
  } else { \
    clmend_pieces_##name pieces; \
    pieces.whole = value_; \
    CLMEND_EACH_PART(pieces) \
    ((space volatile clmend_part_##name*)address_)[index_] = pieces.parts[index_]; \
  }
#endif
#define CLMEND_DEFINE_UNALIGNED(name, space, type, part_, carrier) \
  typedef carrier clmend_carrier_##name; \
  typedef part_ clmend_part_##name; \
  typedef type __attribute__((__aligned__(sizeof(part_)))) clmend_loose_##name; \
  typedef union { \
    type whole; \
    carrier carried; \
    part_ parts[sizeof(type) / sizeof(part_)]; \
  } clmend_pieces_##name; \
  CLMEND_FUNCTION space clmend_loose_##name* clmend_at_##name( \
      space const volatile void* address_) { \
    return (space clmend_loose_##name*)address_; \
  } \
  CLMEND_DEFINE_LOAD(name, space, type)
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_UNALIGNED_STORE
#define CLMEND_HAS_CLMEND_DEFINE_UNALIGNED_STORE
#define CLMEND_DEFINE_UNALIGNED_STORE(name, space, type) \
  CLMEND_FUNCTION type clmend_store_##name(space void* address_, type value_) { \
    CLMEND_WRITE_UNALIGNED(name, space, type, address_, value_) \
    return value_; \
  }
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_LANE
#define CLMEND_HAS_CLMEND_DEFINE_LANE
#define CLMEND_DEFINE_LANE(type, element) \
  CLMEND_FUNCTION element clmend_lane_##type(type vector_, int index_) { \
    return ((element*)&vector_)[index_]; \
  }
#endif
#ifndef CLMEND_HAS_CLMEND_CLEAR
#define CLMEND_HAS_CLMEND_CLEAR
#define CLMEND_CLEAR(object_) clmend_clear((uchar*)&object_, sizeof object_)
CLMEND_FUNCTION void clmend_clear(uchar* bytes_, uint size_) {
  for (uint index_ = 0; index_ < size_; ++index_)
    bytes_[index_] = 0;
}
#endif
#ifndef CLMEND_HAS_CLMEND_FOR_INTEGERS
#define CLMEND_HAS_CLMEND_FOR_INTEGERS
#define CLMEND_FOR_WIDTHS(define, type) \
  define(type, u##type, u##type) define(type##2, u##type##2, u##type) \
      define(type##3, u##type##3, u##type) define(type##4, u##type##4, u##type) \
          define(type##8, u##type##8, u##type) define(type##16, u##type##16, u##type)
#define CLMEND_FOR_INTEGERS(define) \
  CLMEND_FOR_WIDTHS(define, char) \
  CLMEND_FOR_WIDTHS(define, short) CLMEND_FOR_WIDTHS(define, int) CLMEND_FOR_WIDTHS(define, long)
#endif
#ifndef CLMEND_HAS_clmend_popcount
#define CLMEND_HAS_clmend_popcount
#define CLMEND_DEFINE_POPCOUNT(type, bits, element) \
  CLMEND_OVERLOAD bits clmend_popcount(bits value_) { \
    value_ -= value_ >> 1 & (element)0x5555555555555555UL; \
    value_ = \
        (value_ & (element)0x3333333333333333UL) + (value_ >> 2 & (element)0x3333333333333333UL); \
    value_ = (value_ + (value_ >> 4)) & (element)0x0F0F0F0F0F0F0F0FUL; \
    value_ *= (element)0x0101010101010101UL; \
    return value_ >> (int)(8 * sizeof(element) - 8); \
  } \
  CLMEND_OVERLOAD type clmend_popcount(type value_) { \
    return as_##type(clmend_popcount(as_##bits(value_))); \
  }
CLMEND_FOR_INTEGERS(CLMEND_DEFINE_POPCOUNT)
#endif
#ifndef CLMEND_HAS_clmend_ctz
#define CLMEND_HAS_clmend_ctz
#define CLMEND_DEFINE_CTZ(type, bits, element) \
  CLMEND_OVERLOAD bits clmend_ctz(bits value_) { \
    const bits below_ = ~value_ & (value_ - (element)1); \
    return (element)(8 * sizeof(element)) - clz(below_); \
  } \
  CLMEND_OVERLOAD type clmend_ctz(type value_) { return as_##type(clmend_ctz(as_##bits(value_))); }
CLMEND_FOR_INTEGERS(CLMEND_DEFINE_CTZ)
#endif
#ifndef CLMEND_HAS_clmend_local_linear_id
#define CLMEND_HAS_clmend_local_linear_id
CLMEND_FUNCTION size_t clmend_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
#endif
#ifndef CLMEND_HAS_CLMEND_LIFT1
#define CLMEND_HAS_CLMEND_LIFT1
#define CLMEND_HALVES(define, name, result_, first_, second) \
  define(name, result_##2, first_##2, second##2, x, y) \
      define(name, result_##3, first_##3, second##3, xy, z) \
          define(name, result_##4, first_##4, second##4, lo, hi) \
              define(name, result_##8, first_##8, second##8, lo, hi) \
                  define(name, result_##16, first_##16, second##16, lo, hi)
#define CLMEND_UNARY(name, result_, first_, second, low, high) \
  CLMEND_OVERLOAD result_ name(first_ a_) { return (result_)(name(a_.low), name(a_.high)); }
#define CLMEND_BINARY(name, result_, first_, second, low, high) \
  CLMEND_OVERLOAD result_ name(first_ a_, second b_) { \
    return (result_)(name(a_.low, b_.low), name(a_.high, b_.high)); \
  }
#define CLMEND_TERNARY(name, result_, second, third, low, high) \
  CLMEND_OVERLOAD result_ name(result_ a_, second b_, third c_) { \
    return (result_)(name(a_.low, b_.low, c_.low), name(a_.high, b_.high, c_.high)); \
  }
#define CLMEND_LIFT1(name, result_, operand) \
  CLMEND_HALVES(CLMEND_UNARY, name, result_, operand, operand)
#define CLMEND_LIFT2(name, type) CLMEND_HALVES(CLMEND_BINARY, name, type, type, type)
#define CLMEND_LIFT3(name, type, second, third) \
  CLMEND_HALVES(CLMEND_TERNARY, name, type, second, third)
#endif
#ifndef CLMEND_HAS_clmend_byte_distances
#define CLMEND_HAS_clmend_byte_distances
CLMEND_FUNCTION uint clmend_byte_distances(uint a_, uint b_, bool is_masked_) {
  uint sum_ = 0;
  for (uint shift_ = 0; shift_ < 32; shift_ += 8)
    if (!is_masked_ || (b_ >> shift_ & 0xFF) != 0)
      sum_ += abs_diff(a_ >> shift_ & 0xFF, b_ >> shift_ & 0xFF);
  return sum_;
}
#endif
#ifndef CLMEND_HAS_clmend_amd_sad
#define CLMEND_HAS_clmend_amd_sad
CLMEND_OVERLOAD uint clmend_amd_sad(uint a_, uint b_, uint c_) {
  return c_ + clmend_byte_distances(a_, b_, false);
}
CLMEND_LIFT3(clmend_amd_sad, uint, uint, uint)
#endif
#ifndef CLMEND_HAS_CLMEND_SCRATCH
#define CLMEND_HAS_CLMEND_SCRATCH
#define CLMEND_RUN 16
#define CLMEND_SCRATCH (CLMEND_RUN * CLMEND_RUN)
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_FOLD
#define CLMEND_HAS_CLMEND_DEFINE_FOLD
#define CLMEND_REDUCE 0
#define CLMEND_SCAN_INCLUSIVE 1
#define CLMEND_SCAN_EXCLUSIVE 2
#define CLMEND_COMBINE_add(first_, second) (first_ + second)
#define CLMEND_COMBINE_min(first_, second) (second < first_ ? second : first_)
#define CLMEND_COMBINE_max(first_, second) (second > first_ ? second : first_)
#define CLMEND_DEFINE_FOLD(operation, type, identity) \
  CLMEND_FUNCTION type clmend_fold_##operation##_##type(type value_, int result_, \
                                                        __local ulong* scratch_) { \
    __local type* slots_ = (__local type*)scratch_; \
    const uint size_ = get_local_size(0) * get_local_size(1) * get_local_size(2); \
    const uint self_ = clmend_local_linear_id(); \
    type total_ = identity; \
    type before_ = identity; \
    uint first_ = 0; \
    do { \
      const uint slot_ = self_ - first_; \
      const uint count_ = min(size_ - first_, (uint)CLMEND_SCRATCH); \
      if (slot_ < count_) \
        slots_[slot_] = value_; \
      barrier(CLK_LOCAL_MEM_FENCE); \
      if (slot_ < count_ && slot_ % CLMEND_RUN == 0) \
        for (uint next_ = slot_ + 1; next_ < min(slot_ + CLMEND_RUN, count_); ++next_) \
          slots_[next_] = CLMEND_COMBINE_##operation(slots_[next_ - 1], slots_[next_]); \
      barrier(CLK_LOCAL_MEM_FENCE); \
      for (uint run_ = 0; run_ < count_; run_ += CLMEND_RUN) { \
        if (slot_ - run_ < CLMEND_RUN && slot_ < count_) \
          before_ = slot_ == run_ ? total_ : CLMEND_COMBINE_##operation(total_, slots_[slot_ - 1]); \
        const type part_ = slots_[min(run_ + CLMEND_RUN, count_) - 1]; \
        total_ = CLMEND_COMBINE_##operation(total_, part_); \
      } \
      barrier(CLK_LOCAL_MEM_FENCE); \
      first_ += CLMEND_SCRATCH; \
    } while (first_ < size_); \
    return result_ == CLMEND_REDUCE           ? total_ \
           : result_ == CLMEND_SCAN_EXCLUSIVE ? before_ \
                                             : CLMEND_COMBINE_##operation(before_, value_); \
  }
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_ATOMIC
#define CLMEND_HAS_CLMEND_DEFINE_ATOMIC
#define CLMEND_FENCE(ordered_) \
  if (ordered_) \
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define CLMEND_ORDERED(ordered_, type, operation) \
  CLMEND_FENCE(ordered_); \
  const type old_ = operation; \
  CLMEND_FENCE(ordered_);
#define CLMEND_DEFINE_ATOMIC(space, type, bits, prefix) \
  CLMEND_OVERLOAD void clmend_atomic_init(volatile space type* object_, type value_, bool ordered_) { \
    *object_ = value_; \
  } \
  CLMEND_OVERLOAD type clmend_atomic_load(const volatile space type* object_, bool ordered_) { \
    CLMEND_ORDERED(ordered_, bits, prefix##add((volatile space bits*)object_, (bits)0)) \
    return as_##type(old_); \
  } \
  CLMEND_OVERLOAD type clmend_atomic_exchange(volatile space type* object_, type value_, \
                                              bool ordered_) { \
    CLMEND_ORDERED(ordered_, bits, prefix##xchg((volatile space bits*)object_, as_##bits(value_))) \
    return as_##type(old_); \
  } \
  CLMEND_OVERLOAD void clmend_atomic_store(volatile space type* object_, type value_, \
                                           bool ordered_) { \
    clmend_atomic_exchange(object_, value_, ordered_); \
  } \
  CLMEND_OVERLOAD bool clmend_atomic_flag_test_and_set(volatile space type* flag_, bool ordered_) { \
    return clmend_atomic_exchange(flag_, (type)1, ordered_) != 0; \
  } \
  CLMEND_OVERLOAD void clmend_atomic_flag_clear(volatile space type* flag_, bool ordered_) { \
    clmend_atomic_exchange(flag_, (type)0, ordered_); \
  } \
  CLMEND_DEFINE_COMPARE(space, __private, type, bits, prefix) \
  CLMEND_DEFINE_COMPARE(space, __local, type, bits, prefix) \
  CLMEND_DEFINE_COMPARE(space, __global, type, bits, prefix)
#define CLMEND_DEFINE_COMPARE(space, other_space, type, bits, prefix) \
  CLMEND_OVERLOAD bool clmend_atomic_compare_exchange( \
      volatile space type* object_, other_space type* expected_, type value_, bool ordered_) { \
    const bits wanted_ = as_##bits(*expected_); \
    CLMEND_ORDERED(ordered_, bits, \
                   prefix##cmpxchg((volatile space bits*)object_, wanted_, as_##bits(value_))) \
    if (old_ != wanted_) \
      *expected_ = as_##type(old_); \
    return old_ == wanted_; \
  }
#define CLMEND_DEFINE_FETCH(space, type, prefix, operation) \
  CLMEND_OVERLOAD type clmend_atomic_fetch_##operation(volatile space type* object_, type value_, \
                                                       bool ordered_) { \
    CLMEND_ORDERED(ordered_, type, prefix##operation(object_, value_)) \
    return old_; \
  }
#endif
CLMEND_DEFINE_LANE(int2, int)
CLMEND_DEFINE_UNALIGNED(global_int2_by4, __global, int2, uint, int2)
CLMEND_DEFINE_UNALIGNED_STORE(global_int2_by4, __global, int2)
CLMEND_DEFINE_ATOMIC(__global, int, int, atomic_)
CLMEND_DEFINE_FETCH(__global, int, atomic_, add)
CLMEND_DEFINE_FOLD(add, int, 0)

__kernel void released(__global int *out, __global const int *in) { __local ulong clmend_scratch[CLMEND_SCRATCH];
  int table[4] ; CLMEND_CLEAR(table); *(int*)&table[0] = 1;
  out[0] = clmend_popcount(in[7]) + clmend_ctz(in[4]) + table[in[0]] + (int)clmend_local_linear_id();
  out[1] = clmend_amd_sad((uint)in[1], 3u, 0u) + clmend_lane_int2(((int2)(4, 5) + in[0]), in[1]);
  out[2] = clmend_fold_add_int(in[2], CLMEND_REDUCE, clmend_scratch);
  clmend_store_global_int2_by4((__global int2 *)(out + in[3]) , clmend_load_global_int2_by4((__global const int2 *)(in + in[5])));
  clmend_atomic_fetch_add((__global int *)(out + 2), 1, false);
}
