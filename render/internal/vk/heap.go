package vk

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void keepFreedMemory(void) {
	mallopt(M_TOP_PAD, 64 << 20);
	mallopt(M_TRIM_THRESHOLD, 256 << 20);
}
#else
static void keepFreedMemory(void) {}
#endif
*/
import "C"

// keepFreedMemory stops the C library from returning freed memory to the system
// at once. A software driver frees its triangle lists after every frame, and
// faulting them in again can take a quarter of the next one.
func keepFreedMemory() { C.keepFreedMemory() }
