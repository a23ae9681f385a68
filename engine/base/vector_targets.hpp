// Which instruction sets Highway compiles the kernels for. Include it before any Highway header.
#pragma once

// Rows are held in arrays of vectors, which scalable vectors cannot be; Arm machines use NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
// AVX-512 with a vector population count.
#define HWY_WANT_AVX3_DL
