// Polynomials, close to minimax. The argument is in Q64, and so between -1/2 and 1/2.
// Written by `./dev coefficients`, from make_coefficients.py. Do not edit.
#include "fixed128.cl"
#pragma once

// 1 / sqrt(3/2 + t).
// Q62, within 2^-18.8 from t = -1/2 to 1/2.
long polynomial_rsqrt(long t) {
  long sum = 0x013C1160B98D486FL;
  sum = fixed_high_product(sum, t) - 0x02033329A17F49EDL;
  sum = fixed_high_product(sum, t) + 0x02CBE8D1816C0A6FL;
  sum = fixed_high_product(sum, t) - 0x04CC0E48641D4C78L;
  sum = fixed_high_product(sum, t) + 0x08B5CA44D857B982L;
  sum = fixed_high_product(sum, t) - 0x116B7ED1252DD55BL;
  sum = fixed_high_product(sum, t) + 0x34417AE018587BF8L;
  return sum;
}

// (2^t - 1) / t.
// Q62, within 2^-62.1 from t = -1/2 to 513/1024.
long polynomial_exp2(long t) {
  long sum = 0x0000000007131551L;
  sum = fixed_high_product(sum, t) + 0x000000007A7B6CADL;
  sum = fixed_high_product(sum, t) + 0x00000007933BED19L;
  sum = fixed_high_product(sum, t) + 0x0000006D493AB35AL;
  sum = fixed_high_product(sum, t) + 0x0000058B00891E25L;
  sum = fixed_high_product(sum, t) + 0x00003FF97F8DC40BL;
  sum = fixed_high_product(sum, t) + 0x0002861225F0D523L;
  sum = fixed_high_product(sum, t) + 0x0015D87FE78A3E10L;
  sum = fixed_high_product(sum, t) + 0x009D955B7DD273D6L;
  sum = fixed_high_product(sum, t) + 0x038D611AE09418DBL;
  sum = fixed_high_product(sum, t) + 0x0F5FDEFFC162C754L;
  sum = fixed_high_product(sum, t) + 0x2C5C85FDF473DE6AL;
  return sum;
}

// log2(1 + r) / r - 1, where t = 16 r.
// Q64, within 2^-65.0 from t = -9/32 to 17/64.
long polynomial_log2(long t) {
  long sum = -0x00000000025C9C97L;
  sum = fixed_high_product(sum, t) + 0x0000000029080414L;
  sum = fixed_high_product(sum, t) - 0x00000002E2A7015BL;
  sum = fixed_high_product(sum, t) + 0x00000034C2ED2BE6L;
  sum = fixed_high_product(sum, t) - 0x000003D8E13B9D7BL;
  sum = fixed_high_product(sum, t) + 0x000049DDB143AFC0L;
  sum = fixed_high_product(sum, t) - 0x0005C551D94AE068L;
  sum = fixed_high_product(sum, t) + 0x007B1C2770E8104AL;
  sum = fixed_high_product(sum, t) - 0x0B8AA3B295C17F0CL;
  sum = fixed_high_product(sum, t) + 0x71547652B82FE177L;
  return sum;
}

// sin(r pi/2) / r, where t = r^2.
// Q62, within 2^-63.4 from t = 0 to 1/4.
long polynomial_sine(long t) {
  long sum = -0x00000000B5C75031L;
  sum = fixed_high_product(sum, t) + 0x0000003D1D7A21B6L;
  sum = fixed_high_product(sum, t) - 0x00000F183A3681FBL;
  sum = fixed_high_product(sum, t) + 0x0002A0F06904B928L;
  sum = fixed_high_product(sum, t) - 0x004CB4B33989FCD5L;
  sum = fixed_high_product(sum, t) + 0x0519AF19DD6AACDCL;
  sum = fixed_high_product(sum, t) - 0x295779CC4B7CA53FL;
  sum = fixed_high_product(sum, t) + 0x6487ED5110B4611AL;
  return sum;
}

// cos(r pi/2), where t = r^2.
// Q62, within 2^-64.6 from t = 0 to 1/4.
long polynomial_cosine(long t) {
  long sum = -0x00000006C9B7659BL;
  sum = fixed_high_product(sum, t) + 0x000001F9CC6355D5L;
  sum = fixed_high_product(sum, t) - 0x000069B47B2B205EL;
  sum = fixed_high_product(sum, t) + 0x000F0FA8341D25C9L;
  sum = fixed_high_product(sum, t) - 0x0155D3C7E3C9503AL;
  sum = fixed_high_product(sum, t) + 0x103C1F081B5AAF9EL;
  sum = fixed_high_product(sum, t) - 0x4EF4F326F9177936L;
  sum = fixed_high_product(sum, t) + 0x4000000000000000L;
  return sum;
}

// atanpi(q) / q, where t = q^2.
// Q64, within 2^-63.7 from t = 0 to 1/4.
long polynomial_atanpi(long t) {
  long sum = -0x00ACF48F0C84063FL;
  sum = fixed_high_product(sum, t) + 0x01EADF8D2FE58488L;
  sum = fixed_high_product(sum, t) - 0x03046B9BE07CCC90L;
  sum = fixed_high_product(sum, t) + 0x03BC9355850EDED7L;
  sum = fixed_high_product(sum, t) - 0x0442CAFE29E21E5CL;
  sum = fixed_high_product(sum, t) + 0x04CA1CBC9A878D6DL;
  sum = fixed_high_product(sum, t) - 0x056E9E7E43E6E5FEL;
  sum = fixed_high_product(sum, t) + 0x0644AAB2C1C6F816L;
  sum = fixed_high_product(sum, t) - 0x07686E9E75279140L;
  sum = fixed_high_product(sum, t) + 0x090DDCA1EC74BFCAL;
  sum = fixed_high_product(sum, t) - 0x0BA41BAC703E2095L;
  sum = fixed_high_product(sum, t) + 0x104C26BE3AFF4A3CL;
  sum = fixed_high_product(sum, t) - 0x1B2995E7B7B5FC5DL;
  sum = fixed_high_product(sum, t) + 0x517CC1B727220A94L;
  return sum;
}

// erf(x) / x, where t = x^2.
// Q62, within 2^-63.8 from t = 0 to 1/4.
long polynomial_erf(long t) {
  long sum = -0x0000009D51607228L;
  sum = fixed_high_product(sum, t) + 0x000006DE3C7C02FDL;
  sum = fixed_high_product(sum, t) - 0x00003E97A5A50721L;
  sum = fixed_high_product(sum, t) + 0x0001F9A2B3FBAA35L;
  sum = fixed_high_product(sum, t) - 0x000E016D941FA769L;
  sum = fixed_high_product(sum, t) + 0x005596F342E11CF0L;
  sum = fixed_high_product(sum, t) - 0x01B82CE31282A865L;
  sum = fixed_high_product(sum, t) + 0x0738BC86810AE3DBL;
  sum = fixed_high_product(sum, t) - 0x1812746B0379E6C6L;
  sum = fixed_high_product(sum, t) + 0x48375D410A6DB447L;
  return sum;
}

// exp(x^2) erfc(x) / u, where u = 5 / (x + 4) and t = u - 5/8.
// Q63, within 2^-64.3 from t = -15/32 to 35/72.
long polynomial_erfc(long t) {
  long sum = 0x00005E78C57FF1F1L;
  sum = fixed_high_product(sum, t) - 0x000010907B0BF69BL;
  sum = fixed_high_product(sum, t) - 0x0001670750A3D4D1L;
  sum = fixed_high_product(sum, t) + 0x0000014503891E1CL;
  sum = fixed_high_product(sum, t) + 0x0003EC88900E1943L;
  sum = fixed_high_product(sum, t) + 0x00017095B9F796C4L;
  sum = fixed_high_product(sum, t) - 0x000A4062E2210146L;
  sum = fixed_high_product(sum, t) - 0x000AC16BC6875B02L;
  sum = fixed_high_product(sum, t) + 0x00162C204710BD5EL;
  sum = fixed_high_product(sum, t) + 0x0037AAAABE896DFAL;
  sum = fixed_high_product(sum, t) - 0x0006B4C3498AE122L;
  sum = fixed_high_product(sum, t) - 0x00CBD9E94CAF3DE6L;
  sum = fixed_high_product(sum, t) - 0x0147E66597C52FD7L;
  sum = fixed_high_product(sum, t) + 0x007E8859B682409FL;
  sum = fixed_high_product(sum, t) + 0x06B864065DC9FCF7L;
  sum = fixed_high_product(sum, t) + 0x121F119FBFEBA093L;
  sum = fixed_high_product(sum, t) + 0x20CE3C8355E5EE57L;
  sum = fixed_high_product(sum, t) + 0x2EB5F0C81CA5F3ECL;
  sum = fixed_high_product(sum, t) + 0x3781F7ADED2BCC82L;
  sum = fixed_high_product(sum, t) + 0x38B66F3A546B6C69L;
  sum = fixed_high_product(sum, t) + 0x32AC4A16D6958CECL;
  sum = fixed_high_product(sum, t) + 0x27FFDB08B249EA6AL;
  sum = fixed_high_product(sum, t) + 0x1C0EB7980E35539DL;
  return sum;
}

// gamma(x) e^x / x^(x - 1/2), where t = 1 / x.
// Q61, within 2^-62.4 from t = 0 to 1/4.
long polynomial_stirling(long t) {
  long sum = 0x001D0A5746932B10L;
  sum = fixed_high_product(sum, t) - 0x0065D75101401CD1L;
  sum = fixed_high_product(sum, t) + 0x00890B46977CE8CCL;
  sum = fixed_high_product(sum, t) - 0x0055D5B165944883L;
  sum = fixed_high_product(sum, t) + 0x000BAFEF92DCC984L;
  sum = fixed_high_product(sum, t) + 0x000FAB5E52953051L;
  sum = fixed_high_product(sum, t) - 0x0000E3E47BDA8FB1L;
  sum = fixed_high_product(sum, t) - 0x000C2C4CC5FDDFD3L;
  sum = fixed_high_product(sum, t) + 0x00016EBA7B8E489AL;
  sum = fixed_high_product(sum, t) + 0x0010198400AD6C73L;
  sum = fixed_high_product(sum, t) - 0x0004B648C74ED71EL;
  sum = fixed_high_product(sum, t) - 0x00370F25F906BEBFL;
  sum = fixed_high_product(sum, t) + 0x00474CB5C6F964F8L;
  sum = fixed_high_product(sum, t) + 0x06AF310AA76257A9L;
  sum = fixed_high_product(sum, t) + 0x50364C7FD89C1659L;
  return sum;
}

// lgamma(1 + t) / t.
// Q62, within 2^-62.5 from t = -1/4 to 257/1024.
long polynomial_lgamma_one(long t) {
  long sum = 0x043E646E3007482AL;
  sum = fixed_high_product(sum, t) - 0x047FA1F4D1267C07L;
  sum = fixed_high_product(sum, t) + 0x036A16CCE1447291L;
  sum = fixed_high_product(sum, t) - 0x039B43CCDBA625A3L;
  sum = fixed_high_product(sum, t) + 0x0402A16EBB929809L;
  sum = fixed_high_product(sum, t) - 0x044759FAE13E2E01L;
  sum = fixed_high_product(sum, t) + 0x04923ED88E4585ECL;
  sum = fixed_high_product(sum, t) - 0x04EC533EC18C7CCEL;
  sum = fixed_high_product(sum, t) + 0x0555AC168F22FBFFL;
  sum = fixed_high_product(sum, t) - 0x05D231C4607EE1EBL;
  sum = fixed_high_product(sum, t) + 0x0668078B34831B42L;
  sum = fixed_high_product(sum, t) - 0x072019BD923570C3L;
  sum = fixed_high_product(sum, t) + 0x080859B58235509BL;
  sum = fixed_high_product(sum, t) - 0x09381D0EF15C8344L;
  sum = fixed_high_product(sum, t) + 0x0ADA0658805C5254L;
  sum = fixed_high_product(sum, t) - 0x0D45CE0BD52482B9L;
  sum = fixed_high_product(sum, t) + 0x1151322AC7D84846L;
  sum = fixed_high_product(sum, t) - 0x19A4D55BEAB2DC4FL;
  sum = fixed_high_product(sum, t) + 0x34A34CC4A60FA647L;
  sum = fixed_high_product(sum, t) - 0x24F119F8DF6C31E9L;
  return sum;
}

// lgamma(2 + t) / t.
// Q62, within 2^-63.3 from t = -1/4 to 257/1024.
long polynomial_lgamma_two(long t) {
  long sum = -0x00000908D3BD5BDAL;
  sum = fixed_high_product(sum, t) + 0x000013524B28B914L;
  sum = fixed_high_product(sum, t) - 0x0000278AC06F82D2L;
  sum = fixed_high_product(sum, t) + 0x000055EBD1F37D80L;
  sum = fixed_high_product(sum, t) - 0x0000BC6FE5DD62E4L;
  sum = fixed_high_product(sum, t) + 0x0001A128D3EDBA23L;
  sum = fixed_high_product(sum, t) - 0x0003A7FA92DE87E9L;
  sum = fixed_high_product(sum, t) + 0x000859B574B809DCL;
  sum = fixed_high_product(sum, t) - 0x00138AC5C2DDFEC5L;
  sum = fixed_high_product(sum, t) + 0x002F5BADD5D0084AL;
  sum = fixed_high_product(sum, t) - 0x0079013F08638124L;
  sum = fixed_high_product(sum, t) + 0x0151322AC7D822E6L;
  sum = fixed_high_product(sum, t) - 0x044F8006955D8218L;
  sum = fixed_high_product(sum, t) + 0x14A34CC4A60FA656L;
  sum = fixed_high_product(sum, t) + 0x1B0EE6072093CE17L;
  return sum;
}
