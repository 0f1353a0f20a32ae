// A target with inline assembly takes its own constraints, and the rest is still mended.
// RUN: clmend rewrite %s --target nvidia | FileCheck %s
// RUN: %{exits 1} clmend check %s --target rusticl | grep 'cannot run (.*inline assembly'

// CHECK: {{^}}__kernel void add(__global float *sum)
__kernel void add(__global __read_write float *sum) {
  float old;
  // CHECK: {{^}}  asm volatile("atom.global
  asm volatile("atom.global.add.f32 %0, [%1], %2;" : "=f"(old) : "l"(sum), "f"(1.0f));
}
