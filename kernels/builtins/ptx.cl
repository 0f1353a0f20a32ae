// The PTX instructions that have a plain meaning. A register holds unsigned bits.
#include "../library.h"

typedef uint Register;
// The type that the instruction names.
typedef int Number;

uint clmend_ptx_lop3(uint a, uint b, uint c, uint table) {
  uint result = 0;
  REPEAT(row, 8)
    result |= -(table >> row & 1) & (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

// The top bit of a selector asks for the byte's sign.
uint ptx_byte(ulong bytes, uint selector) {
  const uint byte = bytes >> (selector & 7) * 8 & 0xFF;
  return selector & 8 ? (byte >> 7) * 0xFF : byte;
}

uint clmend_ptx_prmt(uint low, uint high, uint selectors) {
  uint result = 0;
  REPEAT(byte, 4)
    result |= ptx_byte(upsample(high, low), selectors >> 4 * byte) << 8 * byte;
  return result;
}

// A mode has four sets of selectors.
uint clmend_ptx_prmt_mode(uint low, uint high, uint choice, ulong sets) {
  return clmend_ptx_prmt(low, high, sets >> (choice & 3) * 16);
}

uint clmend_ptx_shf_l(uint low, uint high, uint count) {
  return upsample(high, low) << count >> 32;
}

uint clmend_ptx_shf_r(uint low, uint high, uint count) { return upsample(high, low) >> count; }

// Unlike OpenCL's, these shifts do not wrap their counts.
Register clmend_ptx_shl_Register(Register bits, uint count) {
  return count < 8 * sizeof bits ? bits << count : 0;
}

Register clmend_ptx_shr_Number(Register bits, uint count) {
  const uint last = 8 * sizeof bits - 1;
  return (Number)bits >> min(count, last) >> (count > last);
}

Register clmend_ptx_bfe_Number(Register bits, uint start, uint length) {
  length &= 0xFF;
  bits = clmend_ptx_shr_Number(bits, start & 0xFF);
  const uint unwanted = sub_sat((uint)(8 * sizeof bits), length);
  return length ? (Number)(bits << unwanted) >> unwanted : 0;
}

Register clmend_ptx_bfi_Register(Register field, Register bits, uint start, uint length) {
  const Register mask = ~clmend_ptx_shl_Register(~(Register)0, length & 0xFF);
  return bitselect(bits, clmend_ptx_shl_Register(field, start & 0xFF),
                   clmend_ptx_shl_Register(mask, start & 0xFF));
}

Register clmend_ptx_add_Register(Register a, Register b, uint carry, __private uint* carry_out) {
  const Register sum = a + b;
  *carry_out = (sum < a) | (sum + carry < sum);
  return sum + carry;
}

Register clmend_ptx_sub_Register(Register a, Register b, uint borrow, __private uint* borrow_out) {
  const Register difference = a - b;
  *borrow_out = (a < b) | (difference < borrow);
  return difference - borrow;
}
